// The tools, the review and the set-up form.

import { evaluationOf } from "../state/evaluations.js";
import { nextStop, other, positionAt, positionsOf } from "../state/line.js";
import { awaitsPlayer, hasEnded, retrySwapsSides, shownGame, state } from "../state/state.js";
import { stepText, summaryOf, VERDICTS } from "../words/explain.js";
import { placeOf } from "../words/words.js";
import { element, enable, fit, setChoice, setText, show } from "./dom.js";

/** @import {Draft, Line, Reviewed, Study} from "../types.js" */

export function renderTools() {
  const { match, study, draft, shared, saved } = state;
  const isOpen = saved.settings.tools && !study && !draft;
  show("toggle-tools", !study);
  element("toggle-tools").setAttribute("aria-expanded", String(isOpen));
  show("tools", isOpen);
  enable("undo", nextStop(match, -1) !== null);
  enable("redo", nextStop(match, 1) !== null);
  enable("hint", awaitsPlayer());
  enable("review", match.moves.length);
  enable("best-line", !hasEnded());
  if (isOpen) renderMoves("moves", match, []);
  show("shared", shared);
  setText("link-label", shared?.copied ? "Link copied" : "Copy this link");
  /** @type {HTMLInputElement} */ (element("link")).value = shared?.link ?? "";

  for (const id of ["study", "stepper", "study-step"]) show(id, study);
  show("pause", study?.playing);
  show("try-again", study && (study.verdicts[study.cursor - 1]?.verdict ?? "best") !== "best");
  if (study) renderStudy(study);
  for (const id of ["setup", "setup-result"]) show(id, draft);
  if (draft) renderSetup(draft);
}

/** @param {Study} study */
function renderStudy(study) {
  setText("study-title", study.kind === "line" ? "Best line" : "Review");
  const side = other(positionAt(study).turn);
  setText("try-again", retrySwapsSides() ? `Try this move as ${side}` : "Try this move again");
  setText("study-step", stepText(shownGame(), study));
  setText("study-summary", summaryOf(shownGame(), study));
  for (const id of ["step-start", "step-back"]) enable(id, study.cursor > 0);
  for (const id of ["step-on", "step-end"]) enable(id, study.cursor < study.moves.length);
  for (const id of ["play-on", "study-line"]) enable(id, !hasEnded());
  renderChart(study);
  renderMoves("study-moves", study, study.verdicts);
}

/**
 * One bar for each position: up where X can force a win and down where O can, longer if sooner.
 * @param {Study} study
 */
function renderChart(study) {
  const positions = positionsOf(study);
  const bars = fit(element("bars"), positions.length, () => document.createElement("div"));
  const phases = /** @type {string[]} */ ([]);
  let previous = "";
  positions.forEach((position, count) => {
    const { score, winner } = evaluationOf(position) ?? {};
    const leader = winner ?? (score ? (score > 0 ? position.turn : other(position.turn)) : null);
    const height = winner ? 1 : Math.abs(score ?? 0) / shownGame().win_scores[0];
    bars[count].dataset.leader = leader ?? "";
    bars[count].dataset.current = String(count === study.cursor);
    bars[count].style.setProperty("--height", String(height));
    const phase = leader ? `${leader} wins` : "a draw";
    if (phase !== previous) phases.push(`${phase} from ${count ? `move ${count}` : "the start"}`);
    previous = phase;
  });
  element("chart").setAttribute("aria-label", `With perfect play: ${phases.join(", ")}.`);
}

/**
 * @param {string} id
 * @param {Line} line
 * @param {Reviewed[]} verdicts
 */
function renderMoves(id, line, verdicts) {
  fit(element(id), line.moves.length, moveItem).forEach((item, index) => {
    const button = /** @type {HTMLElement} */ (item.firstElementChild);
    const verdict = verdicts[index]?.verdict;
    const isUndone = !verdict && index >= line.cursor;
    const place = placeOf(shownGame(), line.moves[index]);
    setText(button.children[0], `${index + 1}. ${positionAt(line, index).turn} at ${place} `);
    setText(button.children[1], verdict ? VERDICTS[verdict] : isUndone ? "undone" : "");
    button.dataset.verdict = verdict ?? "best";
    button.classList.toggle("undone", isUndone);
    button.setAttribute("aria-current", String(index + 1 === line.cursor));
  });
}

/** @param {number} index */
function moveItem(index) {
  const item = document.createElement("li");
  const button = item.appendChild(document.createElement("button"));
  button.type = "button";
  button.value = String(index + 1);
  button.append(document.createElement("span"), document.createElement("b"));
  return item;
}

/** @param {Draft} draft */
function renderSetup(draft) {
  const field = /** @type {HTMLTextAreaElement} */ (element("pasted"));
  if (field.value !== draft.pasted) field.value = draft.pasted;
  setChoice("side", draft.turn ?? "");
  setText("setup-result", draft.message);
}
