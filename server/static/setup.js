// Setting up a position. The server reads it, and says whether a game can reach it.

import { announce } from "./announcer.js";
import * as api from "./api.js";
import { remember } from "./evaluations.js";
import { withSign } from "./line.js";
import { matchOn } from "./links.js";
import { enter } from "./play.js";
import { shownGame, shownPosition, state, update, updateSettings } from "./state.js";
import { pause, runTask } from "./tasks.js";
import { capitalised, contentOf, placeOf, resultOf } from "./words.js";

/** @import {Draft, Evaluation, Mark} from "./types.js" */
/** @import {Wait} from "./tasks.js" */

const TYPING_MS = 300;

/** @type {Record<string, string>} */
const NEXT_SIGN = { ".": "X", X: "O", O: "." };

export function startSetup() {
  const { game, board } = shownPosition();
  const draft = { game, board, turn: null, pasted: "", message: "" };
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
  update({ draft: { ...state.draft, ...changes } });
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
  const asked = [{ board: draft.pasted || draft.board, turn: draft.turn }];
  let [result] = await wait(api.evaluateMany(draft.game, asked));
  if (result instanceof api.Refusal && result.code === "bad_board") {
    // A pasted board of another shape picks its own game.
    const [reshaped] = await wait(api.evaluateMany(null, asked));
    if (!(reshaped instanceof api.Refusal) || reshaped.code !== "bad_board") result = reshaped;
  }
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
