// Playing a match: the player's actions, and the computer's replies.

import { writeAddress } from "../outside/address.js";
import { announce } from "../outside/announcer.js";
import * as api from "../outside/api.js";
import { evaluationOf, lookUp, remember } from "../state/evaluations.js";
import {
  isComputersTurn,
  isEmpty,
  newMatch,
  nextStop,
  other,
  positionAt,
  positionsOf,
  withMove,
} from "../state/line.js";
import {
  awaitsPlayer,
  creditedPlayer,
  gameNamed,
  hasEnded,
  lastMove,
  scoredEvaluation,
  shownEvaluation,
  shownGame,
  shownLine,
  shownPosition,
  state,
  update,
  updateSettings,
} from "../state/state.js";
import { refutationsIn, sentenceOn } from "../words/explain.js";
import {
  capitalised,
  NUDGE,
  nameOf,
  placeOf,
  resultOf,
  titleOf,
  turnOf,
  whereText,
} from "../words/words.js";
import { countOnce, needsEasierLevel } from "./tally.js";
import { pause, runTask } from "./tasks.js";

/** @import {Match, Settings} from "../types.js" */
/** @import {Wait} from "./tasks.js" */

const THINKING_MS = 450;

/** What has happened but is still unspoken. It waits for the reply, to make one message. */
let news = /** @type {string[]} */ ([]);

/**
 * Put a match on the board, and carry on with it.
 * @param {Match} match
 * @param {string[]} messages
 * @param {boolean} isNewStep Whether Back should return to the board as it was.
 */
export function enter(match, messages, isNewStep = true) {
  news = messages;
  update({ match, study: null, draft: null, hint: false, shared: null, problem: null });
  writeAddress(match, isNewStep);
  runTask(carryOn);
}

export function startNewGame(isNewStep = true) {
  const game = gameNamed(state.saved.settings.game);
  update({ pending: false });
  enter(newMatch(game, state.saved.settings), [`New game: ${titleOf(game)}.`], isNewStep);
}

/** @param {number} square */
export function play(square) {
  const { board, turn } = shownPosition();
  if (hasEnded()) return announce("The game is over. Press N for a new one.");
  if (!awaitsPlayer()) return state.study ? announce("It is the computer’s turn here.") : undefined;
  if (board[square] !== ".") {
    return announce(`${capitalised(placeOf(shownGame(), square))} is taken by ${board[square]}.`);
  }
  const { moves, cursor } = shownLine();
  enter(withMove({ ...state.match, moves, cursor }, square), [...news, moveText(turn, square)]);
  // The result is known already, and must count even if the player moves on before the answer.
  const move = lastMove();
  if (move?.plies === 1) countOnce({ win: turn, loss: other(turn), draw: null }[move.outcome]);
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
  update({ hint: true, pointed: null, study: state.study && { ...state.study, playing: false } });
  runTask(carryOn);
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  const { match, study, draft } = state;
  const isUntouched = !study && !draft && isEmpty(shownPosition());
  // Another game is shown at once, too, if the player has nothing on this board to lose.
  const isIdle = !draft && (hasEnded() || (isEmpty(match.start) && nextStop(match, -1) === null));
  updateSettings(changes);
  if (!["game", "opponent", "mark", "starter"].some((name) => name in changes)) {
    const isBusy = draft || (study ? study.playing : !awaitsPlayer());
    if (changes.evaluation && !isBusy) runTask(carryOn);
  } else if (isUntouched || ("game" in changes && isIdle)) startNewGame(!isUntouched);
  else {
    update({ pending: true });
    announce("This applies from the next game.");
  }
}

/**
 * Fetch what the board now needs, let the computer reply, and say what happened.
 * @param {Wait} wait
 */
export async function carryOn(wait) {
  if (!state.study) await advanceMatch(wait);
  const position = shownEvaluation();
  if (position?.moves.length && (scoredEvaluation() || state.hint)) {
    await wait(lookUp(refutationsIn(position)));
    update();
    if (state.hint) announce(`Hint: ${sentenceOn(shownGame(), position, position.moves[0])}`);
  }
}

/** @param {Wait} wait */
async function advanceMatch(wait) {
  const thinking = pause(THINKING_MS);
  await evaluateMatch(wait);

  const position = positionAt(state.match);
  if (isComputersTurn(state.match) && !hasEnded()) {
    await wait(thinking);
    const reply = await wait(api.move(position, state.saved.settings.level));
    const match = withMove(state.match, reply.move.square);
    remember(positionAt(match), reply.position);
    news.push(moveText(position.turn, reply.move.square));
    update({ match });
    writeAddress(match, false);
  }

  const now = shownEvaluation();
  if (now?.over) countOnce(now.winner);
  if (news.length && now) {
    const { player } = state.match;
    news.push(now.over ? resultOf(now, creditedPlayer(), shownGame()) : turnOf(now.turn, player));
    if (now.over && needsEasierLevel()) news.push(NUDGE);
    announce(news.splice(0).join(" "));
  }
}

/**
 * Marks appear before the server has answered, so quick friends may play past the end. This takes
 * such moves back.
 * @param {Wait} wait
 */
export async function evaluateMatch(wait) {
  await wait(lookUp(positionsOf(state.match)));
  const { match } = state;
  const end = positionsOf(match).findIndex((position) => evaluationOf(position)?.over);
  if (end < 0 || end === match.moves.length) return update();
  news = news.slice(0, end - match.moves.length);
  const cursor = Math.min(match.cursor, end);
  update({ match: { ...match, moves: match.moves.slice(0, end), cursor } });
  writeAddress(state.match, false);
}

/**
 * @param {Match["player"]} mark
 * @param {number} square
 */
const moveText = (mark, square) =>
  `${nameOf(mark, state.match.player)} played ${placeOf(shownGame(), square)}.`;
