// Reading a position that is being set up, and whether a game can reach it.

import * as api from "../outside/api.js";
import { gameNamed, games } from "../state/games.js";
import { orderFor } from "../state/line.js";
import { state } from "../state/state.js";
import { countedFromOne, prospectsIn } from "../words/words.js";
import { record, speakNews } from "./record.js";
import { pause } from "./tasks.js";

/** @import {Draft, Evaluation, Game} from "../types.js" */
/** @import {Wait} from "./tasks.js" */

const TYPING_MS = 300;

/**
 * Show how the draft reads.
 * @param {Wait} wait
 * @returns {Promise<Evaluation | null>} Null if it is refused.
 */
export async function checkDraft(wait) {
  const { draft } = state;
  if (!draft) return null;
  if (draft.pasted) await wait(pause(TYPING_MS));
  const result = await wait(reading(draft));
  const position = result instanceof api.Refusal ? null : result;
  const { game, board, order } = position ?? draft;
  const message =
    result instanceof api.Refusal
      ? countedFromOne(result.message)
      : prospectsIn(gameNamed(game), result);
  record({ draft: { ...draft, game, board, order, message } });
  speakNews(message);
  return position;
}

/**
 * A pasted board stays in the game that the set-up began in if it can, and else finds one its shape.
 * @param {Draft} draft
 */
async function reading({ game, home, board, turn, order, pasted }) {
  /** @type {(id: string) => Promise<Evaluation | api.Refusal>} */
  const inGame = async (id) => {
    // An order can be made only for a board that has been read, and any game of its shape reads it.
    const mustRead = pasted && gameNamed(id).most_marks;
    const read = mustRead ? await inGame(api.DEFAULT_GAME) : { board: pasted || board };
    if (read instanceof api.Refusal) return read;
    const position = { game: id, board: read.board, turn, order: pasted ? [] : order };
    const asked = api.evaluateMany(id, [{ ...position, order: orderFor(position) }]);
    return asked.then(([only]) => only, api.refusalOnly);
  };
  const fits = (/** @type {Evaluation | api.Refusal} */ result) =>
    !(result instanceof api.Refusal && result.code === "bad_board");
  const result = await inGame(pasted ? home : game);
  if (fits(result)) return result;

  const shapeOf = (/** @type {Game} */ { rows, cols }) => `${rows}x${cols}`;
  const shapes = [gameNamed(home), ...games].map(shapeOf);
  const others = games.filter((each, n) => shapes.indexOf(shapeOf(each)) === n + 1);
  return (await Promise.all(others.map(({ id }) => inGame(id)))).find(fits) ?? result;
}
