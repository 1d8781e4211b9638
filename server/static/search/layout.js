// Which nodes are in sight, and where. A level holds nine boards, so opening one may close others.

/** @import {Node} from "./tree.js" */

const WIDEST = 9;
const NARROWEST = 6;
const LEVELS_AT_FIRST = 4;

/**
 * The nodes in sight, each before its children.
 * @param {Node} node
 * @param {Set<Node>} open
 * @returns {Node[]}
 */
export const inSight = (node, open) => [
  node,
  ...(open.has(node) ? node.children.flatMap((child) => inSight(child, open)) : []),
];

/**
 * The start of the best line, and as much else as lets each branch stand above its own boards.
 * @param {Node} root
 */
export function openAtFirst(root) {
  /** @type {Set<Node>} */
  const open = new Set();
  const waiting = [root];
  let tips = 1;
  for (let node = waiting.shift(); node; node = waiting.shift()) {
    const more = Math.max(0, node.children.length - 1);
    if (node.depth + 1 >= LEVELS_AT_FIRST || (tips + more > WIDEST && !node.isOnBestLine)) continue;
    open.add(node);
    tips += more;
    for (const child of node.children) waiting[child.isOnBestLine ? "unshift" : "push"](child);
  }
  return open;
}

/**
 * Open a path from the root. Where a level overflows, what was opened longest ago closes.
 * @param {Node[]} path
 * @param {Set<Node>} before
 */
export function withOpen(path, before) {
  const open = new Set([...[...before].filter((node) => !path.includes(node)), ...path]);
  for (const node of open) {
    const sight = inSight(path[0], open);
    const width = sight.filter(({ depth }) => depth === node.depth + 1).length;
    if (width > WIDEST || !sight.includes(node)) open.delete(node);
  }
  return open;
}

/**
 * Each node's column: a parent is centred over its children, as far as its level has room.
 * @param {Node[]} nodes In sight.
 */
export function arrange(nodes) {
  const shownBelow = (/** @type {Node} */ node) => nodes.filter(({ parent }) => parent === node);
  const tips = nodes.filter((node) => !shownBelow(node).length);
  const columns = Math.min(WIDEST, Math.max(NARROWEST, tips.length));
  /** @type {Map<Node, number>} */
  const places = new Map();
  /** @param {Node} node */
  const ideal = (node) => {
    const below = shownBelow(node).map((child) => places.get(child) ?? 0);
    if (!below.length) return ((tips.indexOf(node) + 0.5) / tips.length) * columns - 0.5;
    return (below[0] + below[below.length - 1]) / 2;
  };

  const levels = Math.max(...nodes.map(({ depth }) => depth)) + 1;
  for (let depth = levels - 1; depth >= 0; depth--) {
    const level = nodes.filter((node) => node.depth === depth);
    let left = -1;
    level.forEach((node, index) => {
      left = Math.min(Math.max(ideal(node), left + 1), columns - level.length + index);
      places.set(node, left);
    });
  }
  return { places, columns, levels };
}
