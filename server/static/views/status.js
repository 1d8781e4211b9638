// The words round the board: status, tally and problems.

import { queryOf } from "../outside/address.js";
import { gameNamed, isSearchable } from "../state/games.js";
import {
  awaitsComputer,
  creditedPlayer,
  drawingSquares,
  isLoading,
  shownEnding,
  shownGame,
  shownPosition,
} from "../state/shown.js";
import { state } from "../state/state.js";
import { canUndoReset, currentTally, whyUncounted } from "../state/tally.js";
import { titleOfStudy } from "../words/lessons.js";
import { AGES, repetitionText, THE_RULE, vanishingText } from "../words/vanishing.js";
import { resultOf, titleOf, turnOf } from "../words/words.js";
import { element, linkTo, setText, show } from "./dom.js";

export function statusText() {
  const { draft, study, match, problem } = state;
  if (draft) return "Setting up a position";
  if (study) {
    const where = study.cursor ? `move ${study.cursor} of ${study.moves.length}` : "the start";
    return `${titleOfStudy(study)}: ${isLoading() ? "loading…" : where}`;
  }
  const ending = shownEnding();
  if (ending) return resultOf(ending, creditedPlayer(), shownGame());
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
  const { match, study, draft } = state;
  setText("status", statusText());
  show("actions", !draft);
  show("review-game", !study && shownEnding() && match.moves.length);
  show("uncounted", !study && !draft && whyUncounted());
  setText("uncounted", whyUncounted());
  renderTally();
  const { game, board, turn, order } = shownPosition();
  show("vanishing", order);
  const next = shownEnding() ? "" : vanishingText(shownGame(), shownPosition());
  const warning = repetitionText(shownGame(), drawingSquares());
  setText("vanishing", draft ? AGES : `${next || THE_RULE} ${warning}`.trim());
  element("vanishing").className = warning ? "callout" : "note";

  const query = new URLSearchParams({ game, board, turn: turn ?? "", back: queryOf(match) });
  if (order?.length) query.set("order", String(order));
  for (const id of ["search", "developers"]) linkTo(id, query);
  show("search", isSearchable(shownGame()) && !shownEnding());
}

function renderTally() {
  const { player, start } = state.match;
  const against = player ? "against the computer" : "between friends";
  setText("tally-title", `Tally: ${titleOf(gameNamed(start.game))}, ${against}`);
  const names = player ? ["You", "Draws", "Computer"] : ["X", "Draws", "O"];
  const counts = currentTally();
  [...element("tally").children].forEach(({ children: [name, count] }, column) => {
    setText(name, names[column]);
    setText(count, String(counts[column]));
  });
  show("reset-tally", counts.some(Boolean) || !canUndoReset());
  show("undo-reset", canUndoReset());
}
