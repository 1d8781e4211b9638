// Stepping through a review or a best line, while the match waits.

import { announce } from "../outside/announcer.js";
import { goBackToMatch } from "../outside/history.js";
import { endingAt, positionAt } from "../state/line.js";
import {
  isLoading,
  matchAfter,
  retrySwapsSides,
  shownEnding,
  shownGame,
  shownLine,
} from "../state/shown.js";
import { state } from "../state/state.js";
import { stepText } from "../words/lessons.js";
import { vanishingText } from "../words/vanishing.js";
import { BACK_TO_THE_GAME } from "../words/words.js";
import { go } from "../work/carry-on.js";
import { enter } from "./play.js";

/** @param {number | null} origin By default the last move that changed the result, or the end. */
export function review(origin = null) {
  const { start, moves, cursor } = state.match;
  if (!moves.length) return announce("There is no move to review yet.");
  const line = { start, moves, cursor: origin ?? cursor };
  go({ study: { ...line, kind: "review", origin, verdicts: null, playing: false } });
}

export function showBestLine() {
  if (shownEnding()) return announce("The game is over here.");
  const { start, moves, cursor } = shownLine();
  const line = { start, moves: moves.slice(0, cursor), cursor };
  go({ study: { ...line, kind: "line", origin: cursor, verdicts: null, playing: false } });
}

/** @param {number} wanted Also stops a line that is playing. */
export function stepTo(wanted) {
  if (!state.study || isLoading()) return;
  const cursor = Math.max(0, Math.min(wanted, state.study.moves.length));
  const study = { ...state.study, cursor, playing: false };
  go({ study }, [
    stepText(shownGame(), study),
    endingAt(study) ? "" : vanishingText(shownGame(), positionAt(study)),
  ]);
}

/** Go back to just before the shown move, with the player on the side that made it. */
export function tryAgain() {
  if (!state.study?.cursor) return;
  const match = matchAfter(state.study.cursor - 1);
  const news = [`Try move ${state.study.cursor} again.`];
  if (!retrySwapsSides()) return enter(match, news);
  enter(
    { ...match, player: positionAt(match).turn, uncounted: match.uncounted ?? "swapped" },
    news,
  );
}

export function playOn() {
  if (!state.study || shownEnding()) return;
  enter(matchAfter(state.study.cursor), ["Playing on."]);
}

/** Close a study or a set-up. */
export function backToMatch() {
  if (!goBackToMatch()) enter(state.match, [BACK_TO_THE_GAME], false);
}
