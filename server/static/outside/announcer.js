// The live region.

import { element } from "../views/dom.js";

const REPEAT_GAP_MS = 150;

let timer = 0;

/**
 * Have a screen reader say something. Quick calls collapse, so say everything in one.
 * @param {string} message
 */
export function announce(message) {
  const region = element("announcer");
  clearTimeout(timer);
  if (region.textContent !== message) {
    region.textContent = message;
    return;
  }
  // Unchanged text is not spoken, so the region stands empty for a moment first.
  region.textContent = "";
  timer = setTimeout(() => announce(message), REPEAT_GAP_MS);
}
