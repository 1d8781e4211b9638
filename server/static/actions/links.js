// Opening the game that the address holds, and handing it to others.

import { hasLinkedPosition, linkedLine, queryOf, rememberedMatch } from "../outside/address.js";
import { announce } from "../outside/announcer.js";
import * as api from "../outside/api.js";
import { evaluationOf, lookUp } from "../state/evaluations.js";
import { matchFrom, positionAt } from "../state/line.js";
import { isReady, shownLine, state, update, updateSettings } from "../state/state.js";
import { whereText } from "../words/words.js";
import { enter, startNewGame } from "./play.js";
import { countedIdOf } from "./tally.js";
import { runTask } from "./tasks.js";

/** @import {Line, Match} from "../types.js" */

/** On loading, and on Back and Forward. */
export function openAddress() {
  runTask(async (wait) => {
    if (!state.games.length) update({ games: await wait(api.games()) });
    if (!state.games.length) throw new Error("The server has no table that it can read.");

    const remembered = rememberedMatch();
    const game = state.games.find(({ id }) => id === remembered?.start.game);
    if (remembered && game) {
      // Back to another game chooses it again. A reload keeps the choice for the next game.
      if (isReady() && game.id !== state.match.start.game) updateSettings({ game: game.id });
      return enter(remembered, isReady() ? [whereText(remembered)] : [], false);
    }

    const line = await wait(linkedLine().catch(api.refusalOnly));
    if (line instanceof api.Refusal) {
      startNewGame(false);
      const message = `That link does not work, so here is a new game. ${line.message}`;
      return update({ problem: { message } });
    }
    if (line) {
      await wait(lookUp([positionAt(line)]));
      updateSettings({ game: line.start.game });
    }
    if (line && hasLinkedPosition()) enter(matchOn(line), [], false);
    else startNewGame(false);
  });
}

/**
 * A match on a position from outside. The player takes the side to move, so that it stays put.
 * @param {Line} line
 * @returns {Match}
 */
export function matchOn(line) {
  const { opponent, mark } = state.saved.settings;
  const player = opponent === "friend" ? null : (evaluationOf(positionAt(line))?.turn ?? mark);
  const match = { ...matchFrom(line.start, player), ...line };
  return { ...match, id: countedIdOf(match) ?? match.id };
}

export async function share() {
  const link = new URL(queryOf(shownLine()), location.href).href;
  // There is no clipboard on plain HTTP from another machine, so the link is shown as well.
  const written = navigator.clipboard?.writeText(link).then(() => true);
  const copied = Boolean(await written?.catch(() => false));
  update({ shared: { link, copied } });
  announce(copied ? "Link copied." : "The link is in the field after this button.");
}
