// The live region.

import { element } from "../views/dom.js";

let isPadded = false;

/**
 * Have a screen reader say something. Quick calls collapse, so say everything in one.
 * @param {string} message
 */
export function announce(message) {
  // A message like the last one must be spoken too. Browsers report only text that changed, so it
  // goes in a new element; and Orca drops a report that equals the last, so the padding alternates.
  isPadded = !isPadded;
  const paragraph = document.createElement("p");
  paragraph.textContent = isPadded ? `${message}\u00a0` : message;
  element("announcer").replaceChildren(paragraph);
}
