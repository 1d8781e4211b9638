// Counting finished games: one tally for each game and kind of opponent.

import { queryOf } from "../outside/address.js";
import { state, updateSaved } from "../state/state.js";

/** @import {Mark, Match} from "../types.js" */

const GAMES_REMEMBERED = 200;
const MOVES_THAT_IDENTIFY = 3; // Shorter openings recur in games that are not the same.
const WINLESS_BEFORE_NUDGE = 3;

/** @param {Match} match */
const keyOf = (match) => `${match.start.game} ${match.player ? "computer" : "friend"}`;

/** The wins of the player (or of X), the draws, and the other side's wins. */
export const currentTally = () => state.saved.tallies[keyOf(state.match)] ?? [0, 0, 0];

/** @param {Mark | null} winner */
export function countOnce(winner) {
  const { match, saved } = state;
  if (!match.played || saved.counted.some(({ id }) => id === match.id)) return;
  const column = winner === null ? 1 : winner === (match.player ?? "X") ? 0 : 2;
  const tally = currentTally().map((count, index) => count + Number(index === column));
  updateSaved({
    tallies: { ...saved.tallies, [keyOf(match)]: tally },
    counted: [...saved.counted, { id: match.id, tally: keyOf(match), query: queryOf(match) }].slice(
      -GAMES_REMEMBERED,
    ),
    winless: !match.player ? saved.winless : column === 0 ? 0 : saved.winless + 1,
  });
}

export function resetTally() {
  updateSaved({ tallies: { ...state.saved.tallies, [keyOf(state.match)]: [0, 0, 0] }, winless: 0 });
}

/**
 * The id of the counted game that a link leads back into, if there is one.
 * @param {Match} match
 */
export function countedIdOf(match) {
  if (match.cursor < MOVES_THAT_IDENTIFY) return undefined;
  const opening = `${queryOf(match)},`;
  return state.saved.counted.find(
    ({ tally, query }) => tally === keyOf(match) && `${query},`.startsWith(opening),
  )?.id;
}

export function needsEasierLevel() {
  const { settings, winless } = state.saved;
  const isHard = settings.level === "unbeatable" || settings.level === "ruthless";
  return state.match.player !== null && isHard && winless >= WINLESS_BEFORE_NUDGE;
}
