// The game page: state flows into the views, and the controls change the state.

import { focusSquare, renderBoard } from "./board-view.js";
import { connectControls } from "./controls.js";
import { element, show } from "./dom.js";
import { openAddress } from "./links.js";
import { renderSettings } from "./settings-view.js";
import { isReady, onUpdate, state, update } from "./state.js";
import { renderProblem, renderStatus } from "./status-view.js";
import { onChangeElsewhere } from "./storage.js";
import { renderTools } from "./tools-view.js";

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
