// The settings and the help, both of which follow the game.

import { needsEasierLevel } from "../actions/tally.js";
import { isEmpty, newMatch } from "../state/line.js";
import { gameNamed, shownGame, state } from "../state/state.js";
import {
  capitalised,
  levelText,
  NUDGE,
  rulesOf,
  scoringOf,
  titleOf,
  truthAbout,
} from "../words/words.js";
import { element, fit, setChoice, setText, show } from "./dom.js";

/** @import {Game} from "../types.js" */

/** @param {Game} game */
export const hasNumberKeys = (game) => game.rows === 3 && game.cols === 3;

export function renderSettings() {
  const { games, match } = state;
  const { settings } = state.saved;
  const game = shownGame();
  const chosen = gameNamed(settings.game);
  const option = (/** @type {number} */ n) => new Option(titleOf(games[n]), games[n].id);
  fit(element("game-choice"), games.length, option);
  for (const [name, value] of Object.entries({ ...settings, game: chosen.id })) {
    setChoice(name, value);
  }
  setText("game-truth", truthAbout(chosen));

  const isSolo = settings.opponent === "computer";
  show("mark-choice", isSolo);
  setText("starter-player", isSolo ? "You" : "X starts");
  setText("starter-opponent", isSolo ? "Computer" : "O starts");
  const next = newMatch(chosen, settings);
  const startsAlike = !isEmpty(match.start) || next.start.turn === match.start.turn;
  const differs = chosen.id !== match.start.game || next.player !== match.player || !startsAlike;
  show("pending", state.pending && differs);
  show("keys-choice", hasNumberKeys(game));

  show("opponent", match.player && !state.study && !state.draft);
  setText("opponent", `Level: ${capitalised(settings.level)}`);
  show("levels", isSolo || match.player);
  setText("level-text", levelText(settings.level, game));
  show("nudge", needsEasierLevel());
  setText("nudge", NUDGE);

  setText("help-rules", rulesOf(game));
  setText("help-score", scoringOf(game));
  show("help-digits", hasNumberKeys(game));
}
