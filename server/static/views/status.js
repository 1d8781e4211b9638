// The words round the board: status, tally, explanations and problems.

import { currentTally } from "../actions/tally.js";
import { queryOf } from "../outside/address.js";
import {
  awaitsComputer,
  creditedPlayer,
  hasEnded,
  scoredEvaluation,
  shownEvaluation,
  shownGame,
  shownLine,
  shownPosition,
  state,
} from "../state/state.js";
import { sentenceOn } from "../words/explain.js";
import { capitalised, resultOf, signed, titleOf, turnOf } from "../words/words.js";
import { element, fit, setText, show } from "./dom.js";

export function statusText() {
  const { draft, study, match, problem } = state;
  const position = shownEvaluation();
  if (draft) return "Setting up a position";
  if (study) {
    const title = study.kind === "line" ? "Best line" : "Review";
    return `${title}: ${study.cursor ? `move ${study.cursor} of ${study.moves.length}` : "the start"}`;
  }
  if (position?.over) return resultOf(position, creditedPlayer(), shownGame());
  if (hasEnded()) return "The game is over…";
  if (!awaitsComputer()) return turnOf(shownPosition().turn, match.player);
  return problem?.retry ? "The computer could not move." : "The computer is thinking…";
}

export function renderProblem() {
  show("problem", state.problem);
  show("retry", state.problem?.retry);
  show("dismiss", !state.problem?.retry);
  setText("problem-text", state.problem?.message.replaceAll("`", "") ?? "");
}

export function renderStatus() {
  setText("game-title", titleOf(shownGame()));
  setText("status", statusText());
  show("actions", !state.draft);
  show("review-game", !state.study && shownEvaluation()?.over && state.match.moves.length);
  renderTally();
  renderExplanations();
  const query = new URLSearchParams({ game: shownGame().id, board: shownPosition().board });
  query.set("turn", shownPosition().turn ?? "");
  query.set("back", queryOf(shownLine()));
  element("developers").setAttribute("href", `developers?${query}`);
}

function renderTally() {
  const names = state.match.player ? ["You", "Draws", "Computer"] : ["X", "Draws", "O"];
  [...element("tally").children].forEach(({ children: [name, count] }, column) => {
    setText(name, names[column]);
    setText(count, String(currentTally()[column]));
  });
}

function renderExplanations() {
  const game = shownGame();
  const [now, second] = game.win_scores;
  const isOn = state.saved.settings.evaluation && !state.draft;
  show("evaluation", isOn);
  setText("legend-win", signed(game.misere ? second : now));
  setText(
    "legend-win-text",
    `wins ${game.misere ? "after the reply" : "now"}; smaller scores win later`,
  );
  setText("legend-loss", signed(game.misere ? -now : -second));
  setText(
    "legend-loss-text",
    `loses ${game.misere ? "now" : "to the reply"}; scores nearer 0 lose later`,
  );

  const scored = scoredEvaluation();
  const items = fit(element("sentences"), scored?.moves.length ?? 0, () =>
    document.createElement("li"),
  );
  scored?.moves.forEach((move, index) => {
    items[index].id = `why-${move.square}`;
    setText(items[index], capitalised(sentenceOn(game, scored, move)));
  });

  show("sentence", isOn || state.hint);
  setText("sentence", pointedSentence());
}

function pointedSentence() {
  const position = shownEvaluation();
  const pointed = scoredEvaluation()?.moves.find((move) => move.square === state.pointed);
  if (position && pointed) return capitalised(sentenceOn(shownGame(), position, pointed));
  if (!position?.moves.length || !(state.hint || scoredEvaluation())) return "";
  const opening = state.hint ? "Hint" : `Best for ${position.turn}`;
  return `${opening}: ${sentenceOn(shownGame(), position, position.moves[0])}`;
}
