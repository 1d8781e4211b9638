// Changing the settings. A change never costs the player a game in progress.

import { announce } from "../outside/announcer.js";
import { choicesIn, isEmpty, nextStop } from "../state/line.js";
import { matchEnding, settingsWait } from "../state/shown.js";
import { gameNamed, state, updateSettings } from "../state/state.js";
import { carryOn } from "../work/carry-on.js";
import { startNewGame } from "./play.js";
import { chooseGame } from "./setup.js";

/** @import {Settings} from "../types.js" */

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  const before = choicesIn(state.saved.settings);
  updateSettings(changes);
  if (changes.game && state.draft) return chooseGame(gameNamed(changes.game));
  if (changes.evaluation && !state.draft) return carryOn();
  if (choicesIn(state.saved.settings) === before) return;

  const { match, draft } = state;
  const playerHasMoved = !isEmpty(match.start) || nextStop(match, -1) !== null;
  if (!draft && !playerHasMoved) startNewGame(false);
  else if (changes.game && matchEnding()) startNewGame();
  else if (settingsWait()) announce("This applies from the next game.");
}
