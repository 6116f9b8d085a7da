// The selected shape's handles, the panel of the chosen one, and undo and save.

import { hasCommandsLeft, onState, refresh, send } from "./connection.js";
import { byId, fill, find, make, numberField, onPress, putAt, setText, setUsable } from "./dom.js";
import { arrows, track } from "./gestures.js";

const viewport = byId("viewport");
const layer = byId("handles");
const list = find("#vertex", HTMLSelectElement);

/** @type {Handle[]} */
let handles = [];
/** An index into `handles`. */
let chosen = 0;
/** Moves with the same number are undone together. Another tab, or this one reloaded, must not repeat it. */
let gesture = Math.floor(Math.random() * 2 ** 30);
/** @type {Place} Where the last drag was sent to. */
let target = [0, 0];

/** @param {number} index */
function choose(index) {
  chosen = index;
  refresh();
}

/**
 * @param {number} vertex
 * @param {Place} step
 */
function dragBy(vertex, step) {
  target = [target[0] + step[0], target[1] + step[1]];
  send({ do: "drag", vertex, x: target[0], y: target[1], gesture });
}

/** @param {number} index */
function makeHandle(index) {
  const button = make("button", "handle");
  let hasTarget = false;
  button.addEventListener("focus", () => choose(index));
  button.addEventListener("blur", () => (hasTarget = false));
  button.addEventListener("pointerdown", (press) => {
    const { vertex, at } = handles[index];
    if (press.button !== 0 || !at) return;
    press.stopPropagation();
    choose(index);
    ++gesture;
    target = at;
    track(button, press, (step) => dragBy(vertex, step));
  });
  button.addEventListener("keydown", (event) => {
    const { vertex, at } = handles[index];
    const arrow = arrows[event.key];
    if (!arrow || !at || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) ++gesture;
    // Keys may come faster than the handle follows.
    if (!hasTarget || !hasCommandsLeft()) target = at;
    hasTarget = true;
    const pixels = event.shiftKey ? 20 : 2;
    dragBy(vertex, [(pixels * arrow[0]) / viewport.clientWidth, (pixels * arrow[1]) / viewport.clientHeight]);
  });
  return button;
}

/** @param {[number, number][]} edges */
function showCage(edges) {
  let [seen, hidden] = ["", ""];
  for (const [from, to] of edges.map((ends) => ends.map((end) => handles[end]))) {
    if (!from.at || !to.at) continue;
    const line = `M${from.at}L${to.at}`;
    if (from.hidden || to.hidden) hidden += line;
    else seen += line;
  }
  find("#seen-edges", SVGElement).setAttribute("d", seen);
  find("#hidden-edges", SVGElement).setAttribute("d", hidden);
}

function showHandles() {
  fill(layer, handles.map((handle) => handle.vertex), () => handles.map((_, index) => makeHandle(index)));
  layer.querySelectorAll("button").forEach((button, index) => {
    const handle = handles[index];
    putAt(button, handle.at);
    button.title = handle.source;
    button.tabIndex = index === chosen ? 0 : -1;
    button.classList.toggle("chosen", index === chosen);
    button.classList.toggle("behind", handle.hidden);
    button.classList.toggle("moved", handle.moved);
    button.classList.toggle("computed", handle.obstacle !== "");
  });
}

const showCoordinate = ["x", "y", "z"].map((name, axis) =>
  numberField(find(`#${name}`, HTMLInputElement), (value) => {
    if (handles[chosen]) send({ do: "place", vertex: handles[chosen].vertex, axis, value, gesture: ++gesture });
  }));

/** @param {Picked} selection */
function showChosen(selection) {
  const sources = handles.map((handle) => handle.source);
  fill(list, sources, () => sources.map((source) => new Option(source)));
  list.selectedIndex = chosen;
  const { position, obstacle } = handles[chosen];
  position.forEach((value, axis) => showCoordinate[axis](value));
  byId("obstacle").hidden = obstacle === "";
  setText(byId("obstacle"), obstacle && `This vertex can be moved, but not saved. ${obstacle}`);
  byId("partial").hidden = !selection.partial;
  byId("undraggable").hidden = selection.draggable;
}

/** @param {Scene} scene */
function showEdits({ savable, unsavable, canUndo, canRedo }) {
  const counts = [savable > 0 && `${savable} unsaved`, unsavable > 0 && `${unsavable} cannot be saved`];
  setText(byId("unsaved"), counts.filter(Boolean).join(", "));
  setUsable(byId("undo"), canUndo);
  setUsable(byId("redo"), canRedo);
  setUsable(byId("save"), savable > 0);
  byId("vertices").hidden = handles.length === 0 && !canUndo && !canRedo;
}

list.addEventListener("change", () => choose(list.selectedIndex));
onPress(byId("undo"), () => send({ do: "undo" }));
onPress(byId("redo"), () => send({ do: "redo" }));
onPress(byId("save"), () => send({ do: "save" }));

viewport.addEventListener("keydown", (event) => {
  if ((event.key !== "[" && event.key !== "]") || event.metaKey || handles.length === 0) return;
  // The first press only takes the focus to the chosen handle.
  const step = event.target === viewport && handles[chosen].at ? 0 : event.key === "]" ? 1 : -1;
  choose((chosen + step + handles.length) % handles.length);
  (handles[chosen].at ? layer.querySelectorAll("button")[chosen] : viewport).focus();
});

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key !== "s" && key !== "y" && key !== "z") return;
  event.preventDefault();
  // A number that is being typed counts.
  if (event.target instanceof HTMLInputElement) {
    event.target.blur();
    event.target.focus();
  }
  send({ do: key === "s" ? "save" : key === "y" || event.shiftKey ? "redo" : "undo" });
});

onState(({ scene }) => {
  if (!scene) return;
  const selection = scene.selection;
  handles = selection ? selection.handles : [];
  if (chosen >= handles.length) chosen = 0;
  showHandles();
  showCage(selection ? selection.edges : []);
  byId("vertex-fields").hidden = handles.length === 0;
  if (selection && handles.length > 0) showChosen(selection);
  showEdits(scene);
});
