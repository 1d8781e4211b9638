// Stepping through a review or a best line, while the match waits.

import { announce } from "./announcer.js";
import * as api from "./api.js";
import { lookUp } from "./evaluations.js";
import { stepText, summaryOf } from "./explain.js";
import { positionAt, positionsOf } from "./line.js";
import { carryOn, enter } from "./play.js";
import { hasEnded, shownGame, shownLine, state, update } from "./state.js";
import { pause, runTask } from "./tasks.js";

/** @import {Line, Study} from "./types.js" */
/** @import {Wait} from "./tasks.js" */

const STEP_MS = 700;

/** @param {number} [cursor] By default the last move that changed the result, or else the end. */
export function review(cursor) {
  if (!state.match.moves.length) return;
  runTask(async (wait) => {
    const study = await studyOf("review", state.match, wait);
    const turningPoint = study.verdicts.map(({ verdict }) => verdict).lastIndexOf("blunder") + 1;
    open({ ...study, cursor: cursor ?? (turningPoint || study.moves.length) });
    await carryOn(wait);
  });
}

export function showBestLine() {
  if (hasEnded()) return;
  runTask(async (wait) => {
    const { start, moves, cursor } = shownLine();
    const ahead = await wait(api.line(positionAt(shownLine())));
    const line = { start, moves: [...moves.slice(0, cursor), ...ahead], cursor };
    const study = await studyOf("line", line, wait);
    open({ ...study, from: cursor });
    // The announcement was the summary alone: a word on each step would drown it.
    for (let count = cursor + 1; count <= line.moves.length; count++) {
      await wait(pause(STEP_MS));
      update({ study: { ...study, from: cursor, cursor: count } });
    }
  });
}

/** @param {number} cursor */
export function stepTo(cursor) {
  if (!state.study) return;
  const study = { ...state.study, cursor: Math.max(0, Math.min(cursor, state.study.moves.length)) };
  update({ study, hint: false });
  announce(stepText(shownGame(), study));
  runTask(carryOn);
}

export function playOn() {
  if (!state.study || hasEnded()) return;
  const { moves, cursor } = state.study;
  enter({ ...state.match, moves: moves.slice(0, cursor), cursor }, ["Playing on."]);
}

export function backToMatch() {
  enter(state.match, ["Back to the game."], false);
}

/**
 * @param {Study["kind"]} kind
 * @param {Line} line
 * @param {Wait} wait
 * @returns {Promise<Study>}
 */
async function studyOf(kind, { start, moves, cursor }, wait) {
  const line = { start, moves, cursor };
  const asked = Promise.all([api.review(start, moves.join(",")), lookUp(positionsOf(line))]);
  const [verdicts] = await wait(asked);
  return { ...line, kind, verdicts, from: 0 };
}

/** @param {Study} study */
function open(study) {
  update({ study, hint: false, problem: null });
  announce(summaryOf(shownGame(), study));
}
