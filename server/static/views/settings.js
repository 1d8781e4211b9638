// The settings and the help, both of which follow the game.

import { gameNamed, games } from "../state/games.js";
import { settingsWait, shownGame } from "../state/shown.js";
import { state } from "../state/state.js";
import { needsEasierLevel } from "../state/tally.js";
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

/** In the list of games, the entry that says how to get more. */
export const LARGER = "larger";

/** @param {Game} game */
export const hasNumberKeys = (game) => game.rows === 3 && game.cols === 3;

export function renderSettings() {
  const { match } = state;
  const { settings } = state.saved;
  const game = shownGame();
  const chosen = gameNamed(state.draft?.game ?? settings.game);
  const options = games.map((each) => [titleOf(each), each.id]);
  if (!games.some(({ id }) => id === "5x5k4"))
    options.push(["Larger boards: tictable build 5x5k4", LARGER]);
  fit(element("game-choice"), options.length, (n) => new Option(...options[n]));
  show("larger", state.offersLarger);
  for (const [name, value] of Object.entries({ ...settings, game: chosen.id })) {
    setChoice(name, value);
  }
  setText("game-truth", truthAbout(gameNamed(match.start.game)));

  const isSolo = settings.opponent === "computer";
  show("mark-choice", isSolo);
  setText("starter-player", isSolo ? "You" : "X starts");
  setText("starter-opponent", isSolo ? "Computer" : "O starts");
  show("pending", !state.draft && settingsWait());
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
