// Setting up a position. The server reads it, and says whether a game can reach it.

import { announce } from "../outside/announcer.js";
import * as api from "../outside/api.js";
import { remember } from "../state/evaluations.js";
import { withSign } from "../state/line.js";
import {
  gameNamed,
  hasEnded,
  shownGame,
  shownPosition,
  state,
  update,
  updateSettings,
} from "../state/state.js";
import { capitalised, contentOf, placeOf, resultOf } from "../words/words.js";
import { matchOn } from "./links.js";
import { enter } from "./play.js";
import { pause, runTask } from "./tasks.js";

/** @import {Draft, Evaluation, Game, Mark} from "../types.js" */
/** @import {Wait} from "./tasks.js" */

const TYPING_MS = 300;

/** @type {Record<string, string>} */
const NEXT_SIGN = { ".": "X", X: "O", O: "." };

export function startSetup() {
  const { game, board, turn } = shownPosition();
  // The side is fixed only where the server would otherwise take it for X.
  const isTied = board.split("X").length === board.split("O").length;
  const side = isTied && turn === "O" && !hasEnded() ? turn : null;
  const draft = { game, home: game, board, turn: side, pasted: "", message: "" };
  update({ draft, study: null, hint: false, problem: null });
  edit({});
}

/** @param {number} square */
export function cycle(square) {
  const { board } = shownPosition();
  const sign = NEXT_SIGN[board[square]];
  const change = `${capitalised(placeOf(shownGame(), square))}: ${contentOf(sign)}. `;
  edit({ board: withSign(board, square, sign), pasted: "" }, change);
}

export function clear() {
  edit({ board: shownPosition().board.replace(/[XO]/g, "."), pasted: "" }, "Cleared. ");
}

/** @param {Mark | null} turn */
export const chooseSide = (turn) => edit({ turn });

/** @param {string} pasted */
export const paste = (pasted) => edit({ pasted }, "", TYPING_MS);

export function finishSetup() {
  runTask(async (wait) => {
    const position = await check(wait, "");
    if (!position) return;
    const start = { game: position.game, board: position.board, turn: position.turn };
    remember(start, position);
    updateSettings({ game: start.game });
    enter(matchOn({ start, moves: [], cursor: 0 }), ["The position is set up."]);
  });
}

/** @param {Partial<Draft>} changes */
function edit(changes, news = "", delay = 0) {
  if (!state.draft) return;
  update({ draft: { ...state.draft, ...changes, message: "Checking…" } });
  runTask(async (wait) => {
    await wait(pause(delay));
    await check(wait, news);
  });
}

/**
 * Show what the server makes of the draft.
 * @param {Wait} wait
 * @param {string} news
 * @returns {Promise<Evaluation | null>} Null if it is refused.
 */
async function check(wait, news) {
  const { draft } = state;
  if (!draft) return null;
  const result = await wait(reading(draft));
  if (result instanceof api.Refusal) {
    update({ draft: { ...draft, message: result.message } });
    announce(news + result.message);
    return null;
  }
  const { game, board, turn, outcome } = result;
  const fate = { win: "wins", draw: "draws", loss: "loses" }[outcome ?? "draw"];
  const message = result.over
    ? `This game is over. ${resultOf(result, null, shownGame())}`
    : `${turn} is to move, and ${fate} with perfect play.`;
  update({ draft: { ...draft, game, board, message } });
  announce(news + message);
  return result;
}

/**
 * A pasted board stays in the game that the set-up began in if it can, and else finds one its shape.
 * @param {Draft} draft
 */
async function reading({ game, home, board, turn, pasted }) {
  const inGame = async (/** @type {string} */ id) =>
    (await api.evaluateMany(id, [{ board: pasted || board, turn }]))[0];
  const fits = (/** @type {Evaluation | api.Refusal} */ result) =>
    !(result instanceof api.Refusal && result.code === "bad_board");
  const result = await inGame(pasted ? home : game);
  if (fits(result)) return result;

  const shapeOf = (/** @type {Game} */ { rows, cols }) => `${rows}x${cols}`;
  const shapes = [gameNamed(home), ...state.games].map(shapeOf);
  const others = state.games.filter((each, n) => shapes.indexOf(shapeOf(each)) === n + 1);
  return (await Promise.all(others.map(({ id }) => inGame(id)))).find(fits) ?? result;
}
