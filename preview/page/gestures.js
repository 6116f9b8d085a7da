// What the camera and the handles share of the pointer and the arrow keys.

import { byId } from "./dom.js";

const viewport = byId("viewport");
/** A press that strays fewer pixels than this is a click. */
const slack = 3;

/** @type {Record<string, Place | undefined>} */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {MouseEvent} event
 * @returns {Place}
 */
export function placeOf(event) {
  const box = viewport.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

/**
 * Follows a pointer from its press to its release.
 * @param {HTMLElement} element
 * @param {PointerEvent} press
 * @param {(step: Place) => void} onDrag Gets the way since its last call.
 * @param {(wasClick: boolean) => void} onEnd
 */
export function track(element, press, onDrag, onEnd) {
  const end = new AbortController();
  let last = placeOf(press);
  let dragging = false;
  const finish = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press.pointerId) return;
    end.abort();
    viewport.classList.remove("dragging");
    onEnd(!dragging && event.type === "pointerup");
  };
  const move = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press.pointerId) return;
    if (!dragging && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slack) return;
    dragging = true;
    viewport.classList.add("dragging");
    const now = placeOf(event);
    onDrag([now[0] - last[0], now[1] - last[1]]);
    last = now;
  };
  element.setPointerCapture(press.pointerId);
  // On the window, since a new reading may take the element away.
  addEventListener("pointermove", move, { signal: end.signal });
  addEventListener("pointerup", finish, { signal: end.signal });
  addEventListener("pointercancel", finish, { signal: end.signal });
}
