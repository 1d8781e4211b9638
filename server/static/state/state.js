// The page's whole state. Controllers change it through `update`; views only read it.

import { load, save } from "../outside/storage.js";
import { evaluationOf, judgedMove } from "./evaluations.js";
import { isComputersTurn, matchFrom, positionAt } from "./line.js";

/** @import {Game, Saved, Settings, State} from "../types.js" */

/** @type {State} */
export const state = {
  games: [],
  saved: load(),
  match: matchFrom({ game: "", board: "", turn: null }, null),
  study: null,
  draft: null,
  hint: false,
  pending: false,
  pointed: null,
  shared: null,
  problem: null,
};

let listener = () => {};

/** @param {() => void} render */
export function onUpdate(render) {
  listener = render;
}

/** @param {Partial<State>} changes None, if only an evaluation has arrived. */
export function update(changes = {}) {
  Object.assign(state, changes);
  listener();
}

/** @param {Partial<Saved>} changes */
export function updateSaved(changes) {
  update({ saved: { ...state.saved, ...changes } });
  save(state.saved);
}

/** @param {Partial<Settings>} changes */
export function updateSettings(changes) {
  updateSaved({ settings: { ...state.saved.settings, ...changes } });
}

/**
 * @param {string} id
 * @returns {Game} That game, or the server's first if it has no such table.
 */
export const gameNamed = (id) => state.games.find((game) => game.id === id) ?? state.games[0];

/** Whether the first game has been put on the board. */
export const isReady = () => state.match.start.game !== "";
export const shownLine = () => state.study ?? state.match;
export const shownPosition = () => state.draft ?? positionAt(shownLine());
export const shownGame = () => gameNamed(shownPosition().game);
export const shownEvaluation = () => (state.draft ? undefined : evaluationOf(shownPosition()));

/** The move that led to the shown position, if the position before it has been evaluated. */
export const lastMove = () => judgedMove(shownLine(), shownLine().cursor - 1);

/** Whether the shown game is over, going by the move before it while the answer is on its way. */
export const hasEnded = () => shownEvaluation()?.over ?? lastMove()?.plies === 1;

/** The mark that results call "you". Nobody here won a game that came finished from a link. */
export const creditedPlayer = () => (state.match.played ? state.match.player : null);

/** Whether trying a study's shown move again would seat the player on the computer's side. */
export const retrySwapsSides = () =>
  state.study !== null &&
  isComputersTurn({ ...state.match, ...state.study }, state.study.cursor - 1);

export const awaitsComputer = () => isComputersTurn({ ...state.match, ...shownLine() });
export const awaitsPlayer = () => !state.draft && !hasEnded() && !awaitsComputer();

/** The evaluation whose scores are on the board. Those of the computer's turn would only flicker. */
export function scoredEvaluation() {
  const wanted = state.saved.settings.evaluation && (state.study || awaitsPlayer());
  return wanted ? shownEvaluation() : undefined;
}
