// Plain functions on a line of moves. They write marks by turns, and judge nothing.

/** @import {Game, Line, Mark, Match, Position, Settings} from "../types.js" */

/**
 * @param {Mark | null} mark
 * @returns {Mark}
 */
export const other = (mark) => (mark === "X" ? "O" : "X");

/**
 * @param {string} board
 * @param {number} square
 * @param {string} sign
 */
export const withSign = (board, square, sign) =>
  board.slice(0, square) + sign + board.slice(square + 1);

/**
 * @param {Position} position
 * @param {number} square
 * @returns {Position}
 */
export function after({ game, board, turn }, square) {
  return { game, board: withSign(board, square, turn ?? "."), turn: other(turn) };
}

/** @param {Line} line */
export function positionAt(line, count = line.cursor) {
  return line.moves.slice(0, count).reduce(after, line.start);
}

/**
 * The start, and the position after each move.
 * @param {Line} line
 */
export function positionsOf(line) {
  return [line.start, ...line.moves.map((_, index) => positionAt(line, index + 1))];
}

/**
 * @param {Match} match
 * @param {number} square
 * @returns {Match}
 */
export function withMove(match, square) {
  const moves = [...match.moves.slice(0, match.cursor), square];
  return { ...match, moves, cursor: moves.length, played: true };
}

/** @param {Match} match */
export function isComputersTurn(match, count = match.cursor) {
  return match.player !== null && positionAt(match, count).turn !== match.player;
}

/**
 * Where undo (-1) or redo (+1) leads: the nearest turn of the player's, or the line's end.
 * @param {Match} match
 * @param {-1 | 1} direction
 */
export function nextStop(match, direction) {
  const end = match.moves.length;
  for (let count = match.cursor + direction; count >= 0 && count <= end; count += direction) {
    if (count === end || !isComputersTurn(match, count)) return count;
  }
  return null;
}

/** @param {Position} position */
export const isEmpty = ({ board }) => !/[XO]/.test(board);

/**
 * @param {Position} start
 * @param {Mark | null} player
 * @returns {Match}
 */
export function matchFrom(start, player) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, start, moves: [], cursor: 0, player, played: false };
}

/**
 * @param {Game} game
 * @param {Settings} settings
 */
export function newMatch(game, { opponent, mark, starter }) {
  const player = opponent === "computer" ? mark : null;
  const turn = starter === "player" ? (player ?? "X") : other(player ?? "X");
  return matchFrom({ game: game.id, board: ".".repeat(game.rows * game.cols), turn }, player);
}
