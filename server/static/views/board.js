// Drawing the board. Its buttons change in place, so the focus survives every move.

import { evaluationOf } from "../state/evaluations.js";
import { nextToVanish } from "../state/line.js";
import {
  drawingSquares,
  isPlayable,
  looksBack,
  scoredEvaluation,
  shownEnding,
  shownGame,
  shownLine,
  shownPosition,
  suggestedSquare,
} from "../state/shown.js";
import { state } from "../state/state.js";
import { explain, refutationsIn } from "../words/explain.js";
import { ageText } from "../words/vanishing.js";
import { capitalised, contentOf, placeOf, signed, titleOf } from "../words/words.js";
import { element, setAttribute, setText } from "./dom.js";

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

/** Scroll just far enough to show the board, with the words above and below it. */
export function revealBoard() {
  for (const id of ["setup-result", "study-step", "board", "status"]) {
    element(id).scrollIntoView({ block: "nearest" });
  }
}

export function renderBoard() {
  const game = shownGame();
  if (shape !== `${game.rows}x${game.cols}`) build(game);
  setAttribute(element("board"), "aria-label", `Board: ${titleOf(game)}`);

  const position = shownPosition();
  const { board, order = [] } = position;
  const ending = shownEnding();
  const suggested = suggestedSquare();
  const vanishing = ending ? null : nextToVanish(position);
  const drawing = drawingSquares();
  const { moves, cursor } = shownLine();
  const scored = scoredEvaluation();
  // A description is spoken each time that it changes, so it waits until it is complete.
  const isExplained = scored && refutationsIn(scored).every(evaluationOf);
  const line = ending?.line ?? [];
  // Where every move is as good as the next, a frame round each would be only noise.
  element("board").classList.toggle("all-equal", scored?.moves.at(-1)?.score === scored?.score);
  squares.forEach((button, square) => {
    const move = scored?.moves.find((each) => each.square === square);
    const traits = {
      best: move !== undefined && move.score === scored?.score,
      trap: move?.outcome === "draw" && move.traps > 0,
      last: !state.draft && moves[cursor - 1] === square,
      "in-line": line.includes(square),
      suggested: square === suggested,
      vanishing: square === vanishing,
      repeats: drawing.includes(square),
    };
    const classes = Object.entries(traits).flatMap(([name, holds]) => (holds ? [name] : []));
    button.className = ["square", move?.outcome ?? "", ...classes].join(" ");
    button.dataset.mark = board[square];
    const note = traits.repeats ? "draw" : String(order.indexOf(square) + 1 || "");
    setAttribute(/** @type {Element} */ (button.querySelector(".corner")), "data-note", note);
    setText(/** @type {Element} */ (button.lastElementChild), move ? signed(move.score) : "");

    const name = [
      `${capitalised(placeOf(game, square))}: ${contentOf(board[square])}`,
      !ending && ageText(position, square),
      traits.repeats && "draws by repetition",
      move && `score ${signed(move.score)}${looksBack() ? ` for ${scored?.turn}` : ""}`,
      traits.best && "best",
      traits.trap && "sets a trap",
      traits.suggested && "suggested",
      traits.last && "last move",
      traits["in-line"] && (game.misere ? "losing line" : "winning line"),
    ];
    setAttribute(button, "aria-label", name.filter(Boolean).join(", "));
    // The name has said where the square is, so this says only what a move there does.
    const description =
      isExplained && move ? `${capitalised(explain(game, scored, move))}.` : undefined;
    setAttribute(button, "aria-description", description);
    setAttribute(button, "aria-disabled", String(!state.draft && !isPlayable(square)));
  });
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
