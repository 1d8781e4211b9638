// What the search is doing, and why, in sentences.

import { other } from "../state/line.js";
import { capitalised, placeOf, readingOf, resultOf, signed } from "../words/words.js";
import { state } from "./state.js";

/** @import {Mark} from "../types.js" */
/** @import {Node} from "./tree.js" */

/** @param {number} number */
export const counted = (number) => number.toLocaleString("en");

/** @param {number} value */
export const valueText = (value) => signed(value).replace("Infinity", "∞");

/** @param {{alpha: number, beta: number}} window */
export const windowText = ({ alpha, beta }) => `α ${valueText(alpha)}, β ${valueText(beta)}`;

const isPruning = () => state.choices.method === "alpha-beta";

/** @param {Node} node */
export const maximiserOf = (node) => /** @type {Mark} */ (node.path[0].position.turn);

/** @param {Node} node */
export const moverIn = (node) => (node.isMax ? maximiserOf(node) : other(maximiserOf(node)));

/** @param {Node} node */
const moveTo = (node) => placeOf(state.table.game, node.square);

/**
 * A value as one side would put it: "a draw", or "a loss on move 4".
 * @param {number} value
 * @param {boolean} isForMaximiser
 */
function resultText(value, isForMaximiser) {
  if (value === 0) return "a draw";
  const result = value > 0 === isForMaximiser ? "a win" : "a loss";
  const move = state.table.game.win_scores.indexOf(Math.abs(value)) + 1;
  return state.choices.scoring === "depth" ? `${result} on move ${move}` : result;
}

/**
 * What the side that chooses this node has in hand, which is why its remaining moves are pruned.
 * @param {Node} node
 */
export function inHand(node) {
  const { alpha, beta } = node.windowAt(0);
  return `${other(moverIn(node))} already has ${resultText(node.isMax ? beta : alpha, !node.isMax)} elsewhere`;
}

/** @param {Node} node One with pruned moves. */
function cutOffText(node) {
  const mover = moverIn(node);
  const { length } = node.pruned;
  const rest = length > 1 ? `other ${length} moves are` : "other move is";
  return `${inHand(node)}, so it has no reason to come here, where ${mover} can be sure of ${resultText(node.value, node.isMax)}. ${mover}’s ${rest} pruned.`;
}

/** @param {Node} node */
function worthText(node) {
  const certainty = node.certainty.replace("exact", isPruning() ? "exactly" : "");
  return `${certainty} ${valueText(node.value)} for ${maximiserOf(node)}`.trim();
}

/** @param {Node} node */
const endText = (node) => resultOf(node.position, null, state.table.game);

/** @param {Node} node */
const aimText = (node) =>
  `${moverIn(node)} is to move, and wants the ${node.isMax ? "highest" : "lowest"} value.`;

/**
 * What the parent makes of a node's value.
 * @param {Node} node
 */
function effectText(node) {
  const { parent, leaves } = node;
  if (!parent) return `The search is over, after ${counted(node.visitsBy(leaves))} positions.`;
  if (parent.children.length === 1) return "";
  const best = parent.bestAt(leaves);
  if (best !== node) return `${moverIn(parent)} keeps its earlier ${valueText(best?.value ?? 0)}.`;
  const bound = parent.isMax ? "alpha" : "beta";
  const narrows = parent.windowAt(leaves)[bound] !== parent.windowAt(leaves - 1)[bound];
  const change = `, so ${parent.isMax ? "α rises" : "β falls"} to ${valueText(node.value)}`;
  return `That is ${moverIn(parent)}’s best there so far${isPruning() && narrows ? change : ""}.`;
}

/**
 * @param {Node} root
 * @param {number} step
 */
export function stepText(root, step) {
  const node = root.nodeAt(step);
  const tries = node.parent
    ? `${moverIn(node.parent)} tries ${moveTo(node)}.`
    : "The search begins.";
  if (node.position.over) {
    return `${tries} ${endText(node)} That scores ${valueText(node.value)} for ${maximiserOf(node)}. ${effectText(node)}`;
  }
  if (step === node.arrives) {
    return `${tries} ${aimText(node)}${isPruning() ? ` The window is ${windowText(node.windowAt(0))}.` : ""}`;
  }
  const tried = node.children.length > 1 ? "has tried every move" : "has no other move";
  const why = node.pruned.length ? `Cut-off! ${cutOffText(node)}` : `${moverIn(node)} ${tried}.`;
  const which = node.parent ? `${moverIn(node.parent)} at ${moveTo(node)}` : "The position";
  return `${why} ${which} is worth ${worthText(node)}. ${effectText(node)}`;
}

/**
 * How a node stands at a step.
 * @param {Node} node
 * @param {number} step
 */
export function nodeText(node, step) {
  const { parent } = node;
  const name = parent ? `${moverIn(parent)} at ${moveTo(node)}.` : "The start.";
  if (step < node.arrives) return `${name} Not reached yet.`;
  if (parent && !node.searched) return `${name} Pruned: ${cutOffText(parent)}`;
  const isDone = step >= node.leaves;
  const best = node.bestAt(step);
  const soFar = best ? `Best so far: ${valueText(best.value)} for ${maximiserOf(node)}.` : "";
  return [
    name,
    node.position.over ? endText(node) : `${moverIn(node)} is to move.`,
    isDone ? `Worth ${worthText(node)}.` : `Being searched. ${soFar}`,
    isDone && node.certainty !== "exact" && "That is a bound, as moves below it were pruned.",
    isPruning() && `Window: ${windowText(node.windowAt(isDone ? 0 : step))}.`,
    step >= node.path[0].leaves && node.isOnBestLine && "On the best line.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Node} node */
export const boardText = (node) => readingOf(state.table.game, node.position.board);

/**
 * The best moves, if they draw and only some of them set a trap.
 * @param {Node} root
 */
export function unequalDraws({ position }) {
  const draws = position.moves.filter((move) => !move.score && !position.score);
  return new Set(draws.map((move) => move.traps > 0)).size > 1 ? draws : [];
}

/** @param {Node} root */
export function overviewText(root) {
  const move = capitalised(moveTo(root.bestAt(Infinity) ?? root));
  const more = unequalDraws(root).length ? " Yet some draws are better: see below the tree." : "";
  return `${move} gets ${moverIn(root)} ${resultText(root.value, true)}, and no move gets more. Press Next to see how the search finds that out.${more}`;
}
