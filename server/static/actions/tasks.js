// Work that waits for the network. Starting a task cancels the one before it, which is what keeps
// a late reply off a board that has moved on.

import { state, update } from "../state/state.js";

let latest = 0;

class Cancelled extends Error {}

/**
 * @typedef {<T>(promise: Promise<T>) => Promise<T>} Wait
 *   Awaits a promise, and ends the task there if another has started in the meantime.
 */

/**
 * Run a task. If it fails, the page says why and offers to run it again.
 * @param {(wait: Wait) => Promise<void>} task
 */
export async function runTask(task) {
  const own = ++latest;
  if (state.problem?.retry) update({ problem: null });
  /** @type {Wait} */
  const wait = async (promise) => {
    const result = await promise;
    if (own !== latest) throw new Cancelled();
    return result;
  };
  try {
    await task(wait);
  } catch (error) {
    if (own !== latest) return;
    const retry = () => runTask(task);
    update({ problem: { message: error instanceof Error ? error.message : String(error), retry } });
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
