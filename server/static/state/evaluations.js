// Evaluations, remembered by position. An answer is filed under its own question,
// so one that arrives late or out of order can do no harm.

import * as api from "../outside/api.js";

/** @import {Evaluation, Position} from "../types.js" */

/** @type {Map<string, Evaluation>} */
const known = new Map();

/** @param {Position} position */
const keyOf = ({ game, board, turn, order }) => `${game} ${board} ${turn} ${order}`;

/** @param {Position} position */
export const evaluationOf = (position) => known.get(keyOf(position));

/**
 * @param {Position} position
 * @param {Evaluation} evaluation
 */
export function remember(position, evaluation) {
  known.set(keyOf(position), evaluation);
}

/**
 * Fetch what is not yet known, in one request.
 * @param {Position[]} positions All of one game.
 */
export async function lookUp(positions) {
  const missing = positions.filter((position) => !evaluationOf(position));
  if (missing.length === 0) return;
  const results =
    missing.length === 1
      ? [await api.evaluate(missing[0])]
      : await api.evaluateMany(missing[0].game, missing);
  results.forEach((result, index) => {
    remember(missing[index], result);
  });
}
