// Says what made the selected object, and where it was hit.

import { onState, send } from "./connection.js";
import { byId, fill, onPress, putAt, setText, shortened } from "./dom.js";
import { remarksOf } from "./remarks.js";

/** @param {Vector} vector */
function vectorText(vector) {
  const noise = 1e-7 * Math.hypot(...vector);
  return `<${vector.map((term) => (Math.abs(term) < noise ? "0" : shortened(term, 5))).join(", ")}>`;
}

function deselect() {
  byId("viewport").focus();
  send({ do: "deselect" });
}

onPress(byId("deselect"), deselect);
byId("viewport").addEventListener("keydown", (event) => {
  if (event.key === "Escape") deselect();
});

onState(({ scene }) => {
  const selection = scene && scene.selection;
  byId("no-selection").hidden = selection !== null;
  byId("selection").hidden = byId("deselect").hidden = selection === null;
  putAt(byId("hit"), selection && selection.at);
  if (!selection) return;
  fill(byId("origin"), selection.origin, () => remarksOf(selection.origin));
  setText(byId("point"), vectorText(selection.point));
  setText(byId("normal"), vectorText(selection.normal));
});
