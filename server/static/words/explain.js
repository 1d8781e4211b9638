// Why a move is good or bad, in a sentence. Every fact in it comes from the server.

import { evaluationOf, judgedMove } from "../state/evaluations.js";
import { after, other, positionAt } from "../state/line.js";
import { capitalised, placeOf } from "./words.js";

/** @import {Evaluation, Game, Move, Position, Study} from "../types.js" */

export const VERDICTS = {
  best: "Best",
  blunder: "Blunder",
  slow_win: "Slower win",
  fast_loss: "Quicker loss",
  weak_draw: "Missed a trap",
};

/** @type {Record<string, string>} */
const DEEDS = { blocks: "blocks", threatens: "makes a threat", forks: "forks" };

/**
 * The positions whose best move `explain` would like to name.
 * @param {Evaluation} position
 * @returns {Position[]}
 */
export function refutationsIn(position) {
  const losing = position.moves.filter((move) => move.outcome === "loss" && move.plies > 1);
  return losing.map((move) => after(position, move.square));
}

/**
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 * @returns {string} What the move does, such as "blocks, but loses in 4 moves".
 */
export function explain(game, position, move) {
  if (move.plies === 1) {
    const ends = { win: "wins now", draw: "fills the board and draws" };
    return move.outcome === "loss" ? "completes a line and loses now" : ends[move.outcome];
  }
  const deeds = move.tags.map((tag) => DEEDS[tag]).join(" and ");
  if (move.outcome === "loss") {
    const reply = evaluationOf(after(position, move.square))?.moves[0];
    const to = reply ? `, to ${other(position.turn)} at ${placeOf(game, reply.square)}` : "";
    return `${deeds && `${deeds}, but `}loses in ${move.plies} moves${to}`;
  }
  const opening = deeds && `${deeds}, and `;
  if (move.outcome === "win") return `${opening}wins in ${move.plies} moves`;
  if (!move.traps) return `${opening}draws, whatever the reply`;
  return `${opening}draws, while ${move.traps} of ${position.moves.length - 1} replies would lose`;
}

/**
 * @param {Game} game
 * @param {Evaluation} position
 * @param {Move} move
 */
export const sentenceOn = (game, position, move) =>
  `${placeOf(game, move.square)} ${explain(game, position, move)}.`;

/**
 * A study's move, with what would have been better if anything.
 * @param {Study} study
 * @param {number} index
 */
export function lessonAt(study, index) {
  const before = evaluationOf(positionAt(study, index));
  const played = judgedMove(study, index);
  if (!before || !played) return null;
  const better = before.moves.find((move) => move.square === study.verdicts[index].better);
  return { before, played, better };
}

/**
 * @param {Game} game
 * @param {Study} study
 */
export function stepText(game, study) {
  const lesson = study.cursor ? lessonAt(study, study.cursor - 1) : null;
  if (!lesson) return "The position at the start.";
  const { before, played, better } = lesson;
  const what = `Move ${study.cursor}: ${before.turn} at ${placeOf(game, played.square)} ${explain(game, before, played)}.`;
  return better ? `${what} Better: ${sentenceOn(game, before, better)}` : what;
}

/**
 * Where the result changed.
 * @param {Game} game
 * @param {Study} study
 */
export function summaryOf(game, study) {
  if (study.kind === "line") {
    const winner = evaluationOf(positionAt(study, study.moves.length))?.winner;
    return `With perfect play from here, ${winner ? `${winner} wins` : "it is a draw"}.`;
  }
  const blunders = study.verdicts.flatMap(({ verdict }, index) =>
    verdict === "blunder" ? [index] : [],
  );
  const last = blunders.at(-1);
  const lesson = last === undefined ? null : lessonAt(study, last);
  if (last === undefined || !lesson?.better) return "No move changed the result.";
  const when = blunders.length > 1 ? `${blunders.length} times, last at` : "at";
  return `The result changed ${when} move ${last + 1}, where ${lesson.before.turn} turned a ${lesson.before.outcome} into a ${lesson.played.outcome}. ${capitalised(placeOf(game, lesson.better.square))} was better.`;
}
