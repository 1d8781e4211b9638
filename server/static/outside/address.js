// A line of moves as an address.

import { remember } from "../state/evaluations.js";
import { isEmpty, lineFrom } from "../state/line.js";
import * as api from "./api.js";

/** @import {Line} from "../types.js" */

/** @param {Line} line */
export function queryOf({ start, moves, cursor }) {
  const parts = [`game=${start.game}`];
  if (!isEmpty(start)) parts.push(`board=${start.board}`);
  if (start.turn && (start.turn === "O" || !isEmpty(start))) parts.push(`turn=${start.turn}`);
  if (start.order?.length) parts.push(`order=${start.order}`);
  if (cursor) parts.push(`moves=${moves.slice(0, cursor).join(",")}`);
  return `?${parts.join("&")}`;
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
  const [game, board, turn, order, moves] = ["game", "board", "turn", "order", "moves"].map(
    (name) => given.get(name) || null,
  );
  if (!game && !hasLinkedPosition()) return null;
  const [, rows = 3, cols = 3] = /^\s*(\d)\D(\d)/.exec(game ?? "") ?? [];
  const empty = { game, board: ".".repeat(+rows * +cols), turn };
  // Like any parameter that means nothing in the game, an order is otherwise ignored.
  const hasOrder = board && order && (await api.evaluate(empty)).order;
  const first = await api.evaluate({
    ...empty,
    board: board ?? empty.board,
    order: hasOrder ? order : null,
  });
  const line = lineFrom(first);
  remember(line.start, first);
  const squares = moves
    ? (await api.review(line.start, moves)).moves.map((move) => move.square)
    : [];
  return { ...line, moves: squares, cursor: squares.length };
}
