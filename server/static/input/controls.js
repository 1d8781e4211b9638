// Connecting the pointer and the keyboard to the actions.

import { share } from "../actions/links.js";
import { changeSettings, play, retrace, showHint, startNewGame } from "../actions/play.js";
import { chooseSide, clear, cycle, finishSetup, paste, startSetup } from "../actions/setup.js";
import { backToMatch, playOn, review, showBestLine, stepTo, tryAgain } from "../actions/study.js";
import { resetTally } from "../actions/tally.js";
import { announce } from "../outside/announcer.js";
import {
  shownGame,
  shownLine,
  shownPosition,
  state,
  update,
  updateSettings,
} from "../state/state.js";
import { focusSquare, retrySquare, setTabStop, squareAt } from "../views/board.js";
import { element } from "../views/dom.js";
import { hasNumberKeys } from "../views/settings.js";
import { statusText } from "../views/status.js";
import { readingOf } from "../words/words.js";
import { squareAfterKey, squareOfDigit } from "./keyboard.js";

/** @import {Mark} from "../types.js" */

/** @param {-1 | 1} direction */
function step(direction) {
  if (state.study) stepTo(shownLine().cursor + direction);
  else retrace(direction);
}

/** @param {number} square */
function press(square) {
  if (state.draft) return cycle(square);
  if (square === retrySquare()) tryAgain();
  play(square);
}

/** @type {Record<string, () => void>} By the button's id. */
const BUTTONS = {
  "new-game": () => startNewGame(),
  "toggle-tools": () => updateSettings({ tools: !state.saved.settings.tools }),
  "reset-tally": () => {
    resetTally();
    announce("The tally is reset.");
  },
  retry: () => state.problem?.retry?.(),
  dismiss: () => update({ problem: null }),
  undo: () => step(-1),
  redo: () => step(1),
  hint: showHint,
  share,
  review: () => review(),
  "review-game": () => review(),
  "best-line": showBestLine,
  "study-line": showBestLine,
  "step-start": () => stepTo(0),
  "step-back": () => step(-1),
  "step-on": () => step(1),
  "step-end": () => stepTo(Infinity),
  pause: () => stepTo(shownLine().cursor),
  "try-again": tryAgain,
  "apply-now": () => startNewGame(),
  "play-on": playOn,
  "close-study": backToMatch,
  "start-setup": startSetup,
  "clear-setup": clear,
  "finish-setup": finishSetup,
  "cancel-setup": backToMatch,
};

/** @type {Record<string, () => void>} */
const LETTERS = {
  b: () => announce(`${readingOf(shownGame(), shownPosition().board)} ${statusText()}`),
  e: () => {
    const evaluation = !state.saved.settings.evaluation;
    changeSettings({ evaluation });
    announce(`Evaluation ${evaluation ? "on" : "off"}.`);
  },
  h: showHint,
  n: BUTTONS["new-game"],
  r: BUTTONS.redo,
  u: BUTTONS.undo,
};

export function connectControls() {
  let lastClicked = "";
  for (const [id, action] of Object.entries(BUTTONS)) {
    element(id).addEventListener("click", ({ detail }) => {
      // The second half of a double click may land on a button that the first half revealed.
      if (detail > 1 && id !== lastClicked) return;
      lastClicked = id;
      action();
    });
  }
  for (const [id, goTo] of Object.entries({ moves: review, "study-moves": stepTo })) {
    element(id).addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button) goTo(Number(button.value));
    });
  }
  element("game").addEventListener("change", onChoice);
  for (const id of ["table", "tools", "study"]) element(id).addEventListener("keydown", onKey);
  element("pasted").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) paste(target.value);
  });

  const board = element("board");
  board.addEventListener("click", ({ target, detail }) => {
    const square = squareAt(target);
    if (square === null) return;
    focusSquare(square); // Safari does not focus a button that is clicked.
    // The second half of a double click would only talk over the first.
    if (detail < 2 || state.draft || shownPosition().board[square] === ".") press(square);
  });
  board.addEventListener("focusin", ({ target }) => {
    setTabStop(squareAt(target) ?? 0);
    pointAt(target);
  });
  board.addEventListener("pointermove", ({ target }) => pointAt(target));
  board.addEventListener("pointerleave", () => pointAt(document.activeElement));
}

/** @param {EventTarget | null} target */
function pointAt(target) {
  const pointed = squareAt(target);
  if (pointed !== state.pointed) update({ pointed });
}

/** @param {Event} event */
function onChoice({ target }) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (target.name === "side") chooseSide(/** @type {Mark} */ (target.value) || null);
  else
    changeSettings({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target === element("link")) return;
  const focused = squareAt(event.target);
  const neighbour = focused === null ? null : squareAfterKey(event, shownGame(), focused);
  if (neighbour !== null) {
    event.preventDefault();
    return focusSquare(neighbour);
  }
  if (event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;

  const square = hasNumberKeys(shownGame())
    ? squareOfDigit(event, state.saved.settings.keys)
    : null;
  const letter = event.key.toLowerCase();
  if (square !== null) {
    focusSquare(square);
    press(square);
  } else if (letter in LETTERS && (!state.draft || letter === "b")) LETTERS[letter]();
  else return;
  event.preventDefault();
}
