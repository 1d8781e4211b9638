// What stands round the tree: the step, the counts, and the draws that differ.

import { other } from "../state/line.js";
import { element, enable, fit, setChoice, setText, show } from "../views/dom.js";
import { capitalised, placeOf, signed } from "../words/words.js";
import { pictureOf } from "./picture.js";
import { shownStep, state } from "./state.js";
import { counted, moverIn, nodeText, overviewText, stepText, unequalDraws } from "./words.js";

export function sentence() {
  const { root, step, chosen, isAsking } = state;
  if (isAsking) return nodeText(chosen, shownStep());
  return step ? stepText(root, step) : overviewText(root);
}

export function renderStep() {
  const { root, step, chosen, isPlaying } = state;
  const visited = `${counted(root.visitsBy(step))} of ${counted(root.visitsBy(root.leaves))} visited`;
  const progress = `Step ${counted(step)} of ${counted(root.leaves)} · ${visited}`;
  setText("progress", step ? progress : "The finished search");
  setText("sentence", sentence());
  setText("play", isPlaying ? "Pause" : "Play");
  for (const id of ["restart", "previous"]) enable(id, step > 0);
  for (const id of ["next", "skip", "end"]) enable(id, step < root.leaves);

  const { game, board, turn } = chosen.position;
  show("onward", state.isAsking && turn);
  const query = new URLSearchParams({ game, board, turn: turn ?? "" });
  linkTo("play-here", query);
  linkTo("search-here", new URLSearchParams([...query, ...Object.entries(state.choices)]));
}

/**
 * @param {string} id
 * @param {URLSearchParams | string} query
 */
export function linkTo(id, query) {
  /** @type {HTMLAnchorElement} */ (element(id)).search = String(query);
}

/** These change only with the position and the choices. */
export function renderFindings() {
  const { choices, totals, searcher, root, table } = state;
  for (const [name, value] of Object.entries(choices)) setChoice(name, value);
  setText(
    "summary",
    `${moverIn(root)} is to move${table.game.misere ? ", and three in a row loses" : ""}. From here minimax visits ${counted(totals.minimax)} positions, and alpha–beta ${counted(totals.chosen)}.`,
  );
  const counts = { ...totals, different: searcher.different, distinct: searcher.distinct };
  for (const [name, count] of Object.entries(counts)) {
    const row = element(`count-${name}`);
    setText(/** @type {Element} */ (row.lastElementChild), counted(count));
    row.style.setProperty("--share", String(count / totals.minimax));
  }
  show("count-chosen", choices.ordering !== "reading" || choices.scoring !== "depth");
  renderDraws();
}

function renderDraws() {
  const { table, root } = state;
  const draws = unequalDraws(root);
  const better = draws.filter((move) => move.traps);
  show("draws", draws.length);
  const opponent = other(root.position.turn);
  setText(
    "draws-text",
    `To the search, these ${draws.length} moves are all worth 0, because it supposes that ${opponent} never slips. But look one move on, at ${opponent}’s score for each reply. After ${better.length} of them, ${opponent} can go wrong at once. Such a draw sets a trap and risks nothing, so it is the better one.`,
  );
  fit(element("draws-list"), draws.length, () => document.createElement("li")).forEach(
    (item, n) => {
      const { square, traps } = draws[n];
      const after = table.after(root.position, square);
      const labels = after.moves.map((reply) => ({
        square: reply.square,
        text: signed(reply.score),
        kind: reply.outcome,
      }));
      const { length } = after.moves;
      const fate = traps
        ? `${traps} of ${length} replies lose${traps === 1 ? "s" : ""}`
        : "no reply loses";
      const caption = document.createElement("p");
      caption.append(`${capitalised(placeOf(table.game, square))}: `);
      caption.appendChild(document.createElement("b")).textContent = fate;
      item.className = traps ? "better" : "";
      item.replaceChildren(pictureOf(after.board, square, labels), caption);
    },
  );
}
