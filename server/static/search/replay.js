// Minimax and alpha–beta, replayed over the table's positions, with a record of what they do.
//
// Every value is for the side to move at the start, which takes the highest. Its opponent takes the
// lowest. The same position in the same window is always searched the same way, so its record is
// shared. That is why half a million visits can be counted at once.

import { withSign } from "../state/line.js";

/** @import {Evaluation, Move, Table} from "../types.js" */

/**
 * @typedef {object} Choices
 * @property {"alpha-beta" | "minimax"} method
 * @property {keyof typeof ORDERINGS} ordering
 * @property {keyof typeof SCORINGS} scoring
 */

/**
 * @typedef {object} Searched What the search does in one position.
 * @property {number} alpha On arrival, the most that the maximiser is sure of elsewhere.
 * @property {number} beta On arrival, the least that the minimiser is sure of elsewhere.
 * @property {number} value What it returns.
 * @property {number} floor The true value is known to be at least this,
 * @property {number} ceiling and at most this.
 * @property {number} visits How many positions it visits, this one included.
 * @property {number} steps One for a finished game. Otherwise one to arrive and one to leave.
 * @property {{square: number, position: Evaluation, searched: Searched | null}[]} branches
 *   In the order tried. One that is pruned is not searched.
 */

const CENTRE_FIRST = [4, 0, 2, 6, 8, 1, 3, 5, 7];

/** Sort keys, from a move and its worth to its maker. Ties stay in reading order. */
const ORDERINGS = {
  reading: () => 0,
  centre: (/** @type {Move} */ move) => CENTRE_FIRST.indexOf(move.square),
  best: (/** @type {Move} */ _, /** @type {number} */ worth) => -worth,
  worst: (/** @type {Move} */ _, /** @type {number} */ worth) => worth,
};

/** From the table's scores to the search's. */
export const SCORINGS = { depth: (/** @type {number} */ score) => score, flat: Math.sign };

/**
 * @param {Table} table
 * @param {Evaluation} start An unfinished position.
 */
export function searcher(table, start) {
  /** Every position that can follow, by its board. */
  const positions = new Map([[start.board, start]]);
  /** @type {Map<Evaluation, {move: Move, position: Evaluation}[]>} */
  const children = new Map();
  for (const position of positions.values()) {
    const moves = [...position.moves].sort((a, b) => a.square - b.square);
    const next = moves.map((move) => {
      const board = withSign(position.board, move.square, position.turn ?? "");
      if (!positions.has(board)) positions.set(board, table.after(position, move.square));
      return { move, position: /** @type {Evaluation} */ (positions.get(board)) };
    });
    children.set(position, next);
  }
  const keys = new Set([...positions.values()].map((position) => table.key(position)));

  /** @param {Choices} choices */
  function replay({ method, ordering, scoring }) {
    const scored = SCORINGS[scoring];
    const keyOf = (/** @type {Move} */ move) => ORDERINGS[ordering](move, scored(move.score));
    /** @type {Map<string, Searched>} */
    const records = new Map();

    /**
     * @param {Evaluation} position
     * @param {number} depth
     * @param {number} alpha
     * @param {number} beta
     * @returns {Searched}
     */
    function search(position, depth, alpha, beta) {
      const key = `${position.board} ${alpha} ${beta}`;
      const known = records.get(key);
      if (known) return known;
      if (position.over) {
        const win = scored(table.game.win_scores[depth - 1]);
        const value = !position.winner ? 0 : position.winner === start.turn ? win : -win;
        return {
          alpha,
          beta,
          value,
          floor: value,
          ceiling: value,
          visits: 1,
          steps: 1,
          branches: [],
        };
      }

      const isMax = position.turn === start.turn;
      const pick = isMax ? Math.max : Math.min;
      const worst = isMax ? -Infinity : Infinity;
      /** @type {Searched} */
      const own = {
        alpha,
        beta,
        value: worst,
        floor: worst,
        ceiling: worst,
        visits: 1,
        steps: 2,
        branches: [],
      };
      const inOrder = [...(children.get(position) ?? [])].sort(
        (a, b) => keyOf(a.move) - keyOf(b.move),
      );
      for (const child of inOrder) {
        const searched = alpha < beta ? search(child.position, depth + 1, alpha, beta) : null;
        own.branches.push({ square: child.move.square, position: child.position, searched });
        own.floor = pick(own.floor, searched?.floor ?? -Infinity);
        own.ceiling = pick(own.ceiling, searched?.ceiling ?? Infinity);
        if (!searched) continue;
        own.value = pick(own.value, searched.value);
        own.visits += searched.visits;
        own.steps += searched.steps;
        if (method === "minimax") continue;
        if (isMax) alpha = Math.max(alpha, own.value);
        else beta = Math.min(beta, own.value);
      }
      records.set(key, own);
      return own;
    }

    return search(start, 0, -Infinity, Infinity);
  }

  return { replay, different: positions.size, distinct: keys.size };
}
