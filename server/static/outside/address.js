// The game in the address bar and in the browser's history.

import { remember } from "../state/evaluations.js";
import { isEmpty } from "../state/line.js";
import * as api from "./api.js";

/** @import {Line, Match} from "../types.js" */

const VERSION = 1;

/** @param {Line} line */
export function queryOf({ start, moves, cursor }) {
  const parts = [`game=${start.game}`];
  if (!isEmpty(start)) parts.push(`board=${start.board}`);
  if (start.turn && (start.turn === "O" || !isEmpty(start))) parts.push(`turn=${start.turn}`);
  if (cursor) parts.push(`moves=${moves.slice(0, cursor).join(",")}`);
  return `?${parts.join("&")}`;
}

/**
 * @param {Match} match
 * @param {boolean} isNewStep Whether Back should return to what was there before.
 */
export function writeAddress(match, isNewStep) {
  const query = queryOf(match);
  const method = isNewStep && query !== location.search ? "pushState" : "replaceState";
  try {
    history[method]({ version: VERSION, match }, "", query);
  } catch {
    // Some browsers limit how often the address may change. The next move will catch up.
  }
}

/** @returns {Match | null} What this history entry held, with its seating and its redo moves. */
export function rememberedMatch() {
  return history.state?.version === VERSION ? history.state.match : null;
}

/** Whether the address says more than which game to play. */
export function hasLinkedPosition() {
  const given = new URLSearchParams(location.search);
  return ["board", "turn", "moves"].some((name) => given.get(name));
}

/**
 * The line in the address, as the server reads it. Rejects with a Refusal if it is bad.
 * @returns {Promise<Line | null>} Null if the address holds nothing.
 */
export async function linkedLine() {
  const given = new URLSearchParams(location.search);
  const [game, board, turn, moves] = ["game", "board", "turn", "moves"].map(
    (name) => given.get(name) || null,
  );
  if (!game && !hasLinkedPosition()) return null;
  const [, rows = 3, cols = 3] = /^\s*(\d)\D(\d)/.exec(game ?? "") ?? [];
  const first = await api.evaluate({ game, board: board ?? ".".repeat(+rows * +cols), turn });
  const start = { game: first.game, board: first.board, turn: first.turn };
  remember(start, first);
  const squares = moves ? (await api.review(start, moves)).map((move) => move.square) : [];
  return { start, moves: squares, cursor: squares.length };
}
