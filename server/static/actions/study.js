// Stepping through a review or a best line, while the match waits.

import { announce } from "../outside/announcer.js";
import * as api from "../outside/api.js";
import { lookUp } from "../state/evaluations.js";
import { positionAt, positionsOf } from "../state/line.js";
import { hasEnded, shownGame, shownLine, state, update } from "../state/state.js";
import { stepText, summaryOf } from "../words/explain.js";
import { placeOf } from "../words/words.js";
import { carryOn, enter, evaluateMatch } from "./play.js";
import { pause, runTask } from "./tasks.js";

/** @import {Line, Study} from "../types.js" */
/** @import {Wait} from "./tasks.js" */

const STEP_MS = 700;

/** @param {number} [cursor] By default the last move that changed the result, or else the end. */
export function review(cursor) {
  if (!state.match.moves.length) return;
  runTask(async (wait) => {
    await evaluateMatch(wait);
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
    const study = { ...(await studyOf("line", line, wait)), playing: true };
    // All the moves in one message, since a word on each step would cut off the one before.
    const steps = ahead.map(
      (square, n) => `${positionAt(line, cursor + n).turn} at ${placeOf(shownGame(), square)}.`,
    );
    open(study, steps);
    for (let count = cursor + 1; count <= line.moves.length; count++) {
      await wait(Promise.all([pause(STEP_MS), carryOn(wait)]));
      update({ study: { ...study, cursor: count, playing: count < line.moves.length } });
    }
  });
}

/** @param {number} wanted Also stops a line that is playing. */
export function stepTo(wanted) {
  if (!state.study) return;
  const cursor = Math.max(0, Math.min(wanted, state.study.moves.length));
  const study = { ...state.study, cursor, playing: false };
  update({ study, hint: false });
  announce(stepText(shownGame(), study));
  runTask(carryOn);
}

/** Go back to just before the shown move, with the player on the side that made it. */
export function tryAgain() {
  if (!state.study?.cursor) return;
  const cursor = state.study.cursor - 1;
  const player = state.match.player && positionAt(state.study, cursor).turn;
  const moves = state.study.moves.slice(0, cursor);
  enter({ ...state.match, player, moves, cursor }, [`Try move ${cursor + 1} again.`]);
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
  return { ...line, kind, verdicts, playing: false };
}

/**
 * @param {Study} study
 * @param {string[]} more To be said after its summary.
 */
function open(study, more = []) {
  update({ study, hint: false, problem: null });
  announce([summaryOf(shownGame(), study), ...more].join(" "));
}
