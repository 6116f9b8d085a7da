// Starts the page, and shows how the scene is doing. Each imported part looks after its own elements.

import "./camera.js";
import "./inputs.js";
import "./picture.js";
import "./selection.js";
import "./vertices.js";
import { follow, isStopped, onState, send } from "./connection.js";
import { byId, fill, find, make, onPress, setText } from "./dom.js";
import { notify, sentence } from "./notice.js";
import { remarksOf } from "./remarks.js";

const panels = find("#panels", HTMLFieldSetElement);
const mostWarnings = 50;
/** @type {number | null} */
let lastNotice = null;
let file = "";

/** @param {State} state */
function statusOf(state) {
  if (state.activity === "reading") return "Reading…";
  if (state.error) return state.picture > 0 ? "Error; this is the last good picture" : "Error";
  const stage = state.stage ? ` ${state.stage}` : "";
  if (state.activity === "rendering") return `Rendering${stage}… ${Math.floor(100 * state.progress)}%`;
  return `${state.width} × ${state.height} in ${state.seconds.toFixed(2)} s`;
}

/** @param {Diagnostic | null} error */
function showError(error) {
  byId("error").hidden = error === null;
  fill(byId("error"), error, () => remarksOf(error || []));
}

/** @param {Diagnostic[]} warnings */
function showWarnings(warnings) {
  byId("warnings").hidden = byId("show-warnings").hidden = warnings.length === 0;
  setText(byId("show-warnings"), warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  fill(byId("warning-list"), warnings, () => {
    const shown = warnings.slice(0, mostWarnings).map((warning) => make("div", "", ...remarksOf(warning)));
    const rest = warnings.length - shown.length;
    return rest > 0 ? [...shown, make("p", "quiet", `and ${rest} more`)] : shown;
  });
}

/** @param {string[]} losses */
function showLosses(losses) {
  byId("losses").hidden = losses.length === 0;
  fill(byId("loss-list"), losses, () => losses.map((loss) => make("p", "", sentence(loss), ".")));
}

onPress(byId("dismiss"), () => (isStopped() ? showLosses([]) : send({ do: "dismiss" })));
byId("show-warnings").addEventListener("click", () => byId("warnings").focus());

onState((state) => {
  if (isStopped()) return;
  file = state.file;
  document.body.dataset.version = String(state.version);
  document.title = `${state.file} – sdlrender`;
  setText(byId("file"), state.file);
  setText(byId("status"), statusOf(state));
  find("#progress", HTMLProgressElement).value = state.activity === "rendering" ? state.progress : 0;
  panels.disabled = state.scene === null;
  showError(state.error);
  showWarnings(state.warnings);
  showLosses(state.losses);
  byId("sandboxed").hidden = state.maySave;
  if (lastNotice !== null && lastNotice !== state.notice.number) notify(state.notice.text);
  lastNotice = state.notice.number;
});

follow((refusal) => {
  const advice = `To go on, run sdlrender ${file || "SCENE"} --watch again, and open the address that it prints.`;
  const lines = refusal ? [refusal] : ["sdlrender has stopped.", advice];
  panels.disabled = true;
  setText(byId("status"), "Not connected");
  showError(lines.map((message) => ({ message, file: "", line: 0, column: 0, excerpt: "", caret: 0 })));
});
