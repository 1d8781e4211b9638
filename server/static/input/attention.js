// Taking the eye and the focus to the board, when a control elsewhere acts on it.

import { focusSquare, revealBoard } from "../views/board.js";
import { withoutStrayPresses } from "./pointer.js";

const HANDOVER_MS = 100;

/** @param {() => void} action */
export function onBoard(action) {
  withoutStrayPresses(() => {
    action();
    revealBoard();
  });
}

/**
 * For a control that its own action hides. If the focus moves as the control goes, Orca says nothing
 * and keeps the keys for itself. So after a key the focus moves first, and the action follows in a
 * moment, or at the next key.
 * @param {UIEvent} event
 * @param {() => void} action
 */
export function handOver({ detail }, action) {
  withoutStrayPresses(focusSquare);
  const isByKeyboard = detail === 0;
  if (!isByKeyboard) return onBoard(action);
  const timer = setTimeout(act, HANDOVER_MS);
  addEventListener("keydown", act, true);

  function act() {
    clearTimeout(timer);
    removeEventListener("keydown", act, true);
    onBoard(action);
  }
}
