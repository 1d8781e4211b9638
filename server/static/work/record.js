// Changing the visit, and saying what has happened.

import { announce } from "../outside/announcer.js";
import { writeVisit } from "../outside/history.js";
import { state, update } from "../state/state.js";
import { countIfEnded } from "../state/tally.js";

/** @import {State} from "../types.js" */

/**
 * Every change to the match, the study or the draft goes through here, so none is lost.
 * @param {Partial<State>} changes
 * @param {boolean} isNewStep Whether Back should return to the match as it was before.
 */
export function record(changes, isNewStep = false) {
  update({ problem: state.problem?.retry ? null : state.problem, ...changes });
  writeVisit(state, isNewStep);
  countIfEnded();
}

/** @param {...string} more To be said after the news that is waiting. */
export function speakNews(...more) {
  const message = [...state.news, ...more].filter(Boolean).join(" ");
  update({ news: [] });
  if (message) announce(message);
}
