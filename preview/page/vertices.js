// The selected shape's handles, the panel of the chosen one, and undo and save.

import { hasCommandsLeft, onState, refresh, send } from "./connection.js";
import {
  byId, fill, find, finishTyping, isTyping, make, NumberField, onPress, putAt, setText, setUsable, shortened,
} from "./dom.js";
import { arrows, track } from "./gestures.js";

const viewport = byId("viewport");
const layer = byId("handles");
const list = find("#vertex", HTMLSelectElement);

/** @type {Handle[]} */
let handles = [];
/** An index into `handles`. */
let chosen = 0;
/** The number of the selection that the handles belong to. */
let selected = 0;
/** Moves with the same number are undone together. Another tab, or this one reloaded, must not repeat it. */
let gesture = Math.floor(Math.random() * 2 ** 30);
/** @type {Place} Where the last drag was sent to. */
let target = [0, 0];

/** @param {number} index */
function choose(index) {
  finishTyping();
  chosen = index;
  refresh();
}

/**
 * @param {number} vertex
 * @param {Place} step
 */
function dragBy(vertex, step) {
  target = [target[0] + step[0], target[1] + step[1]];
  send({ do: "drag", selection: selected, vertex, x: target[0], y: target[1], gesture });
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
    track(button, press, (step) => dragBy(vertex, step), (wasClick) => wasClick || send({ do: "release" }));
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
  button.addEventListener("keyup", (event) => arrows[event.key] && send({ do: "release" }));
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

const coordinates = ["x", "y", "z"].map((name, axis) =>
  new NumberField(find(`#${name}`, HTMLInputElement), (value) => {
    send({ do: "place", selection: selected, vertex: handles[chosen].vertex, axis, value, gesture: ++gesture });
  }));

/** @param {number} value A mesh file's has single precision. */
function coordinateText(value) {
  return shortened(value, Math.fround(value) === value ? 7 : 15);
}

/** @param {Picked} selection */
function showChosen(selection) {
  const sources = handles.map((handle) => handle.source);
  fill(list, sources, () => sources.map((source) => new Option(source)));
  list.selectedIndex = chosen;
  const { position, obstacle } = handles[chosen];
  position.forEach((value, axis) => coordinates[axis].show(coordinateText(value)));
  byId("obstacle").hidden = obstacle === "";
  setText(byId("obstacle"), obstacle && `This vertex can be moved, but not saved. ${obstacle}`);
  byId("partial").hidden = !selection.partial;
  byId("centred").hidden = !selection.centred;
  byId("undraggable").hidden = selection.draggable;
}

/**
 * @param {Scene} scene
 * @param {boolean} maySave
 */
function showEdits({ savable, unsavable, canUndo, canRedo }, maySave) {
  // A move may be on its way, and a click must not be lost for coming before it.
  const isChanging = isTyping() || hasCommandsLeft();
  const counts = [savable > 0 && `${savable} unsaved`, unsavable > 0 && `${unsavable} cannot be saved`];
  setText(byId("unsaved"), counts.filter(Boolean).join(", "));
  setUsable(byId("undo"), canUndo || isChanging);
  setUsable(byId("redo"), canRedo);
  setUsable(byId("save"), maySave && (savable > 0 || isChanging));
  byId("vertices").hidden = handles.length === 0 && !canUndo && !canRedo;
}

byId("coordinates").addEventListener("input", refresh);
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
  const focused = event.target instanceof Element ? event.target : document.body;
  // Text that is being typed has an undo of its own, and a slider has nothing to do with vertices.
  const isAboutVertices = !isTyping() && !focused.closest(".slider");
  if (key !== "s" && !(isAboutVertices && (key === "y" || key === "z"))) return;
  event.preventDefault();
  finishTyping();
  send({ do: key === "s" ? "save" : key === "y" || event.shiftKey ? "redo" : "undo" });
});

/**
 * Keeps to the chosen vertex, wherever it now is in the list. What was typed for it goes to no other.
 * @param {Picked | null} selection
 */
function takeHandles(selection) {
  const wanted = selection && selection.number === selected && handles[chosen] ? handles[chosen].vertex : null;
  handles = selection ? selection.handles : [];
  selected = selection ? selection.number : 0;
  const index = handles.findIndex((handle) => handle.vertex === wanted);
  chosen = Math.max(index, 0);
  if (index < 0) coordinates.forEach((field) => field.abandon());
}

onState(({ scene, maySave }) => {
  if (!scene) return;
  const selection = scene.selection;
  takeHandles(selection);
  showHandles();
  showCage(selection ? selection.edges : []);
  byId("vertex-fields").hidden = handles.length === 0;
  if (selection && handles.length > 0) showChosen(selection);
  showEdits(scene, maySave);
});
