// Playing a match.

import { announce } from "../outside/announcer.js";
import { gameNamed } from "../state/games.js";
import {
  endingAt,
  matchFrom,
  newMatch,
  nextStop,
  nextToVanish,
  positionAt,
  withMove,
} from "../state/line.js";
import {
  awaitsPlayer,
  matchAfter,
  shownEnding,
  shownGame,
  shownLine,
  shownPosition,
} from "../state/shown.js";
import { state, updateSettings } from "../state/state.js";
import { capitalised, moveText, placeOf, titleOf, whereText } from "../words/words.js";
import { go } from "../work/carry-on.js";

/** @import {Line, Match} from "../types.js" */

/**
 * Put a match on the board, as a step that Back can undo.
 * @param {Match} match
 * @param {string[]} news
 */
export function enter(match, news, isNewStep = true) {
  go({ match, study: null, draft: null }, news, isNewStep);
}

export function startNewGame(isNewStep = true) {
  const game = gameNamed(state.saved.settings.game);
  enter(newMatch(game, state.saved.settings), [`New game: ${titleOf(game)}.`], isNewStep);
}

/**
 * A match on a position from outside, whose game becomes the chosen one. The player takes the side
 * to move, so that the position stays put.
 * @param {Line} line
 * @returns {Match}
 */
export function matchOn(line) {
  updateSettings({ game: line.start.game });
  const { settings } = state.saved;
  const position = positionAt(line);
  const isOver = endingAt(line);
  const mark = isOver ? settings.mark : position.turn;
  const match = matchFrom(line, settings.opponent === "friend" ? null : mark, settings);
  return isOver ? { ...match, uncounted: "elsewhere" } : match;
}

/** @param {number} square */
export function play(square) {
  const refusal = whyNot(square);
  if (refusal) return announce(refusal);
  const match = withMove(matchAfter(shownLine().cursor), square);
  enter(match, [...state.news, moveText(shownGame(), match)]);
}

/** @param {number} square */
function whyNot(square) {
  const place = capitalised(placeOf(shownGame(), square));
  const sign = shownPosition().board[square];
  if (shownEnding()) return "The game is over. Press N for a new one.";
  if (square === nextToVanish(shownPosition()))
    return `${place} is taken by ${sign} until that has vanished.`;
  if (sign !== ".") return `${place} is taken by ${sign}.`;
  return awaitsPlayer() ? "" : `${place} was not played: it is the computer’s turn.`;
}

/** @param {-1 | 1} direction Undo or redo. */
export function retrace(direction) {
  const cursor = nextStop(state.match, direction);
  const action = direction < 0 ? "undo" : "redo";
  if (cursor === null) return announce(`Nothing to ${action}.`);
  const match = { ...state.match, cursor };
  enter(match, [`${capitalised(action)}.`, whereText(match)]);
}

export function showHint() {
  if (!awaitsPlayer()) return announce("There is no move for you to make here.");
  go({ hint: true, pointed: null, study: state.study && { ...state.study, playing: false } });
}
