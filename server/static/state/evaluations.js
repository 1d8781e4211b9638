// The server's evaluations, remembered by position. An answer is filed under its own question,
// so one that arrives late or out of order can do no harm.

import * as api from "../outside/api.js";
import { positionAt } from "./line.js";

/** @import {Evaluation, Line, Position} from "../types.js" */

/** @type {Map<string, Evaluation>} */
const known = new Map();

/** @param {Position} position */
const keyOf = ({ game, board, turn }) => `${game} ${board} ${turn}`;

/** @param {Position} position */
export const evaluationOf = (position) => known.get(keyOf(position));

/**
 * A line's move as the server judged it, if the position before it has been evaluated.
 * @param {Line} line
 * @param {number} index
 */
export function judgedMove(line, index) {
  const before = index >= 0 ? evaluationOf(positionAt(line, index)) : undefined;
  return before?.moves.find((move) => move.square === line.moves[index]);
}

/**
 * @param {Position} position
 * @param {Evaluation} evaluation
 */
export function remember(position, evaluation) {
  known.set(keyOf(position), evaluation);
}

/**
 * Fetch what is not yet known, in one request. Impossible ones stay unknown.
 * @param {Position[]} positions All of one game.
 */
export async function lookUp(positions) {
  const missing = positions.filter((position) => !evaluationOf(position));
  if (missing.length === 0) return;
  const results =
    missing.length === 1
      ? [await api.evaluate(missing[0]).catch(api.refusalOnly)]
      : await api.evaluateMany(missing[0].game, missing);
  results.forEach((result, index) => {
    if (!(result instanceof api.Refusal)) remember(missing[index], result);
    else if (result.code !== "impossible_position") throw result;
  });
}
