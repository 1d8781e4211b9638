// Plain functions on a line of moves. They write marks by turns, and see when the game has ended.

/** @import {Ending, Game, Line, Mark, Match, Position, Settings} from "../types.js" */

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

/**
 * How the game has ended, by the lines that the server lists for it. The page must know this at
 * once: were it to ask, play could go on past a win while the answer is on its way.
 * @param {Game} game
 * @param {Position} position
 * @returns {Ending | null} Null if it goes on.
 */
export function endingOf({ lines, misere }, { board }) {
  for (const mark of /** @type {Mark[]} */ (["X", "O"])) {
    const filled = lines.filter((line) => line.every((square) => board[square] === mark));
    if (filled.length) return { winner: misere ? other(mark) : mark, line: filled.flat() };
  }
  return board.includes(".") ? null : { winner: null, line: [] };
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

/** @param {Game} game */
export const isSearchable = ({ rows, cols }) => rows * cols === 9;

/** @param {Game} game */
export const emptyBoard = ({ rows, cols }) => ".".repeat(rows * cols);

/**
 * What the settings say about a match, in a form that can be compared.
 * @param {Settings} settings
 */
export const choicesIn = ({ game, opponent, mark, starter }) =>
  [game, opponent, mark, starter].join(" ");

/**
 * @param {Line} line
 * @param {Mark | null} player
 * @param {Settings} settings
 * @returns {Match}
 */
export function matchFrom(line, player, settings) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { ...line, id, player, played: false, chosen: choicesIn(settings) };
}

/**
 * @param {Position} start
 * @returns {Line}
 */
export const lineFrom = ({ game, board, turn }) => ({
  start: { game, board, turn },
  moves: [],
  cursor: 0,
});

/**
 * @param {Game} game
 * @param {Settings} settings
 */
export function newMatch(game, settings) {
  const player = settings.opponent === "computer" ? settings.mark : null;
  const turn = settings.starter === "player" ? (player ?? "X") : other(player ?? "X");
  return matchFrom(lineFrom({ game: game.id, board: emptyBoard(game), turn }), player, settings);
}
