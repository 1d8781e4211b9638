// Why a move is good or bad, in a sentence. Every fact in it comes from the table.

import { evaluationOf } from "../state/evaluations.js";
import { after, freeSquares, other } from "../state/line.js";
import { drawingSquares } from "../state/shown.js";
import { placeOf } from "./words.js";

/** @import {Evaluation, Game, Move, Position} from "../types.js" */

/** @type {Record<string, string>} */
const DEEDS = { blocks: "blocks", threatens: "makes a threat", forks: "forks" };

/**
 * The positions whose best move `explain` would like to name.
 * @param {Evaluation} position
 * @returns {Position[]}
 */
export function refutationsIn(position) {
  const losing = position.moves.filter((move) => move.outcome === "loss" && move.plies !== 1);
  return losing.map((move) => after(position, move.square));
}

/**
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 * @returns {string} What the move does, such as "blocks, but loses in 4 moves".
 */
export function explain(game, position, move) {
  if (move.plies === 1) {
    const ends = { win: "wins now", draw: "fills the board and draws" };
    return move.outcome === "loss" ? "completes a line and loses now" : ends[move.outcome];
  }
  const result = resultOf(game, position, move);
  // Here the tags count the win that was already there as a threat of this move's.
  if (position.moves[0].tags.includes("wins")) {
    const block = move.tags.includes("blocks") ? "blocks, but " : "";
    return `${block}passes up a win, ${move.outcome === "win" ? "though it still" : "and"} ${result}`;
  }
  const deeds = move.tags.map((tag) => DEEDS[tag]).join(" and ");
  return deeds ? `${deeds}, ${move.outcome === "loss" ? "but" : "and"} ${result}` : result;
}

/**
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 */
function resultOf(game, position, move) {
  if (move.outcome === "win") return `wins in ${move.plies} moves`;
  if (move.outcome === "loss") {
    const reply = evaluationOf(after(position, move.square))?.moves[0];
    const to = reply ? `, to ${other(position.turn)} at ${placeOf(game, reply.square)}` : "";
    return `loses in ${move.plies} moves${to}`;
  }
  if (!move.traps) return "draws, with no trap";
  const replies = freeSquares(after(position, move.square)).length;
  return `draws, while ${move.traps} of ${replies} replies would lose`;
}

/**
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 */
export const sentenceOn = (game, position, move) =>
  `${placeOf(game, move.square)} ${explain(game, position, move)}.`;

/**
 * As `sentenceOn`, for a move that could be made now.
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 */
export const adviceOn = (game, position, move) =>
  drawingSquares().includes(move.square)
    ? `${placeOf(game, move.square)} draws by repetition.`
    : sentenceOn(game, position, move);
