// Work that waits for the network. Starting a task cancels the one before it, which is what keeps
// a late reply off a board that has moved on.

import { Outage } from "../outside/requests.js";
import { state, update } from "../state/state.js";

const RETRY_MS = 1500;

let latest = 0;

class Cancelled extends Error {}

/**
 * @typedef {<T>(promise: Promise<T>) => Promise<T>} Wait
 *   Awaits a promise, and ends the task there if another has started in the meantime.
 */

/**
 * Run a task. If it fails, the page says why. While the server is away, it keeps trying.
 * @param {(wait: Wait) => Promise<void>} task
 */
export async function runTask(task) {
  const own = ++latest;
  /** @type {Wait} */
  const wait = async (promise) => {
    const result = await promise;
    if (own !== latest) throw new Cancelled();
    return result;
  };
  try {
    await task(wait);
    if (own === latest && state.problem?.retry) update({ problem: null });
  } catch (error) {
    if (own !== latest) return;
    const isOutage = error instanceof Outage;
    const cause = error instanceof Error ? error.message : String(error);
    const message = isOutage ? `${cause} The page will carry on when it is back.` : cause;
    const retry = () => runTask(task);
    update({ problem: { message, retry } });
    if (isOutage) setTimeout(() => own === latest && retry(), RETRY_MS);
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
