// The game page: state flows into the views, and the controls change the state.

import { openAddress } from "./actions/links.js";
import { connectControls } from "./input/controls.js";
import { onChangeElsewhere } from "./outside/storage.js";
import { isReady, onUpdate, state, update } from "./state/state.js";
import { focusSquare, renderBoard } from "./views/board.js";
import { element, show } from "./views/dom.js";
import { renderSettings } from "./views/settings.js";
import { renderProblem, renderStatus } from "./views/status.js";
import { renderTools } from "./views/tools.js";

function render() {
  const focused = document.activeElement;
  renderProblem();
  if (!isReady()) return;
  show("game", true);
  renderBoard();
  renderStatus();
  renderTools();
  renderSettings();

  // The control that had the focus may just have gone, and must not take the focus with it.
  const isGone = focused !== document.body && !focused?.getClientRects().length;
  if (isGone) focusSquare();
  if (isGone && (state.study || state.draft))
    element("status").scrollIntoView({ block: "nearest" });
}

onUpdate(render);
connectControls();
onChangeElsewhere((saved) => update({ saved: { ...saved, settings: state.saved.settings } }));
addEventListener("popstate", openAddress);
openAddress();
