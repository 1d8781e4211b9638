// What there is to say only where marks vanish.

import { nextToVanish } from "../state/line.js";
import { capitalised, placeOf } from "./words.js";

/** @import {Game, Position} from "../types.js" */

export const THE_RULE = "A side keeps only its three newest marks.";
export const AGES = "Of each side’s marks, the one that you set last is the newest.";

/**
 * A mark's age among its own side's.
 * @param {Position} position
 * @param {number} square
 */
export function ageText(position, square) {
  const { board, order = [] } = position;
  const own = order.filter((each) => board[each] === board[square]);
  if (square === nextToVanish(position)) return "vanishes next";
  if (own.length < 2) return "";
  return square === own[0] ? "its oldest" : square === own.at(-1) ? "its newest" : "its middle one";
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function vanishingText(game, position) {
  const square = nextToVanish(position);
  return square === null
    ? ""
    : `${position.board[square]} at ${placeOf(game, square)} vanishes next.`;
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function orderText(game, { board, order = [] }) {
  const marks = order.map((square) => `${board[square]} at ${placeOf(game, square)}`);
  return order.length > 2 ? `Oldest first: ${marks.join("; ")}.` : "";
}

/**
 * @param {Game} game
 * @param {number[]} squares
 */
export function repetitionText(game, squares) {
  const places = squares.map((square) => placeOf(game, square)).join(", or ");
  return (
    places &&
    `${capitalised(places)} would bring up a position for the third time, and end the game as a draw.`
  );
}
