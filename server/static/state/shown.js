// What follows from the state: what is on the board, and what may be done there.

import { evaluationOf } from "./evaluations.js";
import { choicesIn, endingOf, isComputersTurn, isEmpty, newMatch, positionAt } from "./line.js";
import { gameNamed, state } from "./state.js";

export const shownLine = () => state.study ?? state.match;
export const shownPosition = () => state.draft ?? positionAt(shownLine());
export const shownGame = () => gameNamed(shownPosition().game);
export const shownEnding = () => (state.draft ? null : endingOf(shownGame(), shownPosition()));
export const matchEnding = () =>
  endingOf(gameNamed(state.match.start.game), positionAt(state.match));

export const isLoading = () => state.study?.verdicts === null;
export const awaitsComputer = () => isComputersTurn({ ...state.match, ...shownLine() });
export const awaitsPlayer = () => !state.draft && !shownEnding() && !awaitsComputer();

/** The mark that results call "you". Nobody here won a game that came finished from a link. */
export const creditedPlayer = () => (state.match.played ? state.match.player : null);

/** Whether scores and words are about the move just made, as in a study, and not the next one. */
export const looksBack = () => Boolean(state.study?.cursor && !state.hint);

/** The position whose moves the scores, the sentences and the hint are about. */
export const subject = () => positionAt(shownLine(), shownLine().cursor - Number(looksBack()));

/** The evaluation whose scores are on the board. Those of the computer's turn would only flicker. */
export function scoredEvaluation() {
  const wanted = state.saved.settings.evaluation && (state.study || awaitsPlayer());
  return wanted ? evaluationOf(subject()) : undefined;
}

/** A study's verdict on the move just made. */
export const shownVerdict = () => state.study?.verdicts?.[state.study.cursor - 1];

/** The hint, or in a study the move that would have been better. */
export const suggestedSquare = () =>
  state.hint ? evaluationOf(subject())?.moves[0]?.square : shownVerdict()?.better;

/** Whether trying a study's shown move again would seat the player on the computer's side. */
export const retrySwapsSides = () =>
  state.study !== null &&
  isComputersTurn({ ...state.match, ...state.study }, Math.max(0, state.study.cursor - 1));

/**
 * Whether a press on a square plays it in place of a study's shown move. That is so where the
 * board offers it as another choice for that move, unless the player would lose their side.
 * @param {number} square
 */
export function replacesShownMove(square) {
  const isOffered = square === suggestedSquare() || scoredEvaluation() !== undefined;
  const wouldLoseSide = retrySwapsSides() && (state.match.played || square !== suggestedSquare());
  return looksBack() && shownPosition().board[square] === "." && isOffered && !wouldLoseSide;
}

/** Whether the settings have changed since the match began, and would now give another. */
export function settingsWait() {
  const { match, saved } = state;
  const next = newMatch(gameNamed(saved.settings.game), saved.settings);
  const startsAlike = !isEmpty(match.start) || next.start.turn === match.start.turn;
  const isAlike = next.start.game === match.start.game && next.player === match.player;
  return !(isAlike && startsAlike) && match.chosen !== choicesIn(saved.settings);
}
