// Drawing the board. Its buttons change in place, so the focus survives every move.

import {
  awaitsPlayer,
  retrySwapsSides,
  scoredEvaluation,
  shownEvaluation,
  shownGame,
  shownLine,
  shownPosition,
  state,
} from "../state/state.js";
import { lessonAt } from "../words/explain.js";
import { capitalised, contentOf, placeOf, signed, titleOf } from "../words/words.js";
import { element, setText } from "./dom.js";

/** @import {Game} from "../types.js" */

/** @type {HTMLButtonElement[]} */
let squares = [];
let shape = "";

/** @param {EventTarget | null} target */
export function squareAt(target) {
  const square = squares.findIndex((button) => target instanceof Node && button.contains(target));
  return square < 0 ? null : square;
}

/** @param {number} square Becomes the board's one tab stop. */
export function setTabStop(square) {
  squares.forEach((button, index) => {
    button.tabIndex = index === square ? 0 : -1;
  });
}

/** @param {number} square By default the one that had the focus last. */
export function focusSquare(square = squares.findIndex((button) => button.tabIndex === 0)) {
  squares[square]?.focus();
}

export function renderBoard() {
  const game = shownGame();
  if (shape !== `${game.rows}x${game.cols}`) build(game);
  element("board").setAttribute("aria-label", `Board: ${titleOf(game)}`);

  const { board } = shownPosition();
  const { moves, cursor } = shownLine();
  const scored = scoredEvaluation();
  const suggested = suggestedSquare();
  const retry = retrySquare();
  const line = shownEvaluation()?.line ?? [];
  // Where every move is as good as the next, a frame round each would be only noise.
  element("board").classList.toggle("all-equal", scored?.moves.at(-1)?.score === scored?.score);
  const isPlayable = awaitsPlayer();
  squares.forEach((button, square) => {
    const move = scored?.moves.find((each) => each.square === square);
    const traits = {
      best: move !== undefined && move.score === scored?.score,
      trap: move?.outcome === "draw" && move.traps > 0,
      last: !state.draft && moves[cursor - 1] === square,
      "in-line": line.includes(square),
      suggested: square === suggested,
    };
    const classes = Object.entries(traits).flatMap(([name, holds]) => (holds ? [name] : []));
    button.className = ["square", move?.outcome ?? "", ...classes].join(" ");
    button.dataset.mark = board[square];
    setText(/** @type {Element} */ (button.lastElementChild), move ? signed(move.score) : "");

    const name = [
      `${capitalised(placeOf(game, square))}: ${contentOf(board[square])}`,
      move && `score ${signed(move.score)}`,
      traits.best && "best",
      traits.trap && "sets a trap",
      traits.suggested && "suggested",
      traits.last && "last move",
      traits["in-line"] && (game.misere ? "losing line" : "winning line"),
    ];
    button.setAttribute("aria-label", name.filter(Boolean).join(", "));
    button.setAttribute(
      "aria-disabled",
      String(!state.draft && !((isPlayable || square === retry) && board[square] === ".")),
    );
    if (move) button.setAttribute("aria-describedby", `why-${square}`);
    else button.removeAttribute("aria-describedby");
  });
}

/** The better square of a review, if a press on it may take the move back and play it instead. */
export function retrySquare() {
  const wouldLoseSeat = state.match.played && retrySwapsSides();
  return state.study && !state.hint && !wouldLoseSeat ? suggestedSquare() : null;
}

/** The hint, or in a review the move that would have been better. */
function suggestedSquare() {
  if (state.hint) return shownEvaluation()?.moves[0]?.square;
  if (scoredEvaluation()) return null; // The scores are the other side's, and would contradict it.
  return state.study?.cursor ? lessonAt(state.study, state.study.cursor - 1)?.better?.square : null;
}

/** @param {Game} game */
function build({ rows, cols }) {
  const board = element("board");
  const { content } = /** @type {HTMLTemplateElement} */ (element("square"));
  const lines = Array.from({ length: rows }, () => {
    const row = document.createElement("div");
    row.setAttribute("role", "row");
    row.append(...Array.from({ length: cols }, () => content.cloneNode(true)));
    return row;
  });
  shape = `${rows}x${cols}`;
  squares = lines.flatMap((row) => [...row.querySelectorAll("button")]);
  setTabStop(0);
  board.style.setProperty("--rows", String(rows));
  board.style.setProperty("--cols", String(cols));
  board.replaceChildren(...lines);
}
