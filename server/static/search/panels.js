// What stands round the tree: the step, the counts, and the draws that differ.

import { other } from "../state/line.js";
import { element, enable, linkTo, setChoice, setText, show } from "../views/dom.js";
import { capitalised, placeOf, signed } from "../words/words.js";
import { pictureOf } from "./picture.js";
import { SCORINGS } from "./replay.js";
import { shownStep, state } from "./state.js";
import { counted, moverIn, nodeText, overviewText, stepText, unequalDraws } from "./words.js";

/** @import {Move} from "../types.js" */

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
  enable("restart", step !== 1);
  enable("previous", step > 1);
  for (const id of ["next", "skip", "end"]) enable(id, step < root.leaves);

  const { game, board, turn } = chosen.position;
  show("onward", state.isAsking && turn);
  show("progress", !(state.isAsking && turn));
  const query = new URLSearchParams({ game, board, turn: turn ?? "" });
  linkTo("play-here", query);
  linkTo("search-here", new URLSearchParams([...query, ...Object.entries(state.choices)]));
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
  for (const link of document.querySelectorAll("a.lesson")) keepChoicesIn(link);
  renderDraws();
}

/** @param {Element} link To another position, which is to be searched in the same way. */
function keepChoicesIn(link) {
  if (!(link instanceof HTMLAnchorElement)) return;
  const query = new URLSearchParams(link.search);
  const own = new URLSearchParams(location.search);
  for (const name of [...Object.keys(state.choices), "back"]) {
    if (own.has(name)) query.set(name, own.get(name) ?? "");
    else query.delete(name);
  }
  link.search = String(query);
}

function renderDraws() {
  const { root } = state;
  const draws = unequalDraws(root);
  const [mover, opponent] = [moverIn(root), other(moverIn(root))];
  show("draws", draws.length);
  setText(
    "draws-text",
    `To the search, these ${draws.length} moves are all worth 0, because it supposes that ${opponent} never slips. But here is what each reply would be worth to ${mover}. After ${draws.filter((move) => move.traps).length} of the moves, ${opponent} can go wrong at once. Such a draw sets a trap and risks nothing, so it is the better one.`,
  );
  element("draws-list").replaceChildren(...draws.map(drawItem));
}

/** @param {Move} move */
function drawItem({ square, traps, tags }) {
  const { table, root, choices } = state;
  const { board, turn, moves: replies } = table.after(root.position, square);
  const labels = replies.map((reply) => {
    // Counted from the top of the tree, the end is one move further off than from the reply.
    const score = reply.score && table.game.win_scores[reply.plies ?? 0];
    const text = signed(SCORINGS[choices.scoring](score));
    return { square: reply.square, text, kind: reply.outcome };
  });
  const holding = replies.filter((reply) => !reply.score);
  const places = holding.map((reply) => placeOf(table.game, reply.square)).join("; or ");
  const threat = tags.includes("threatens") ? "It threatens a line. " : "";

  const item = document.createElement("li");
  item.className = traps ? "better" : "";
  item.append(pictureOf(board, square, labels));
  const lose = `${traps} of ${replies.length} replies lose${traps === 1 ? "s" : ""}`;
  for (const [name, text] of [
    ["span", `${capitalised(placeOf(table.game, square))}: `],
    ["b", traps ? lose : "no reply loses"],
    ["span", traps ? ` ${threat}${turn} must play ${places}.` : ""],
  ]) {
    item.appendChild(document.createElement(name)).textContent = text;
  }
  return item;
}
