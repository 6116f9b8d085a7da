// The integrator, `clock`, and a slider for each of the scene's number defaults.

import { hasCommandsLeft, onState, send } from "./connection.js";
import { byId, find, numberField, onPress, setUsable } from "./dom.js";

/** @typedef {{ from: number, to: number, step: number }} Scale */

class Slider {
  /**
   * @param {string} name
   * @param {(value: number | null) => void} onValue Gets null for the scene's own value.
   */
  constructor(name, onValue) {
    const template = find("#slider", HTMLTemplateElement).content;
    this.element = find(".slider", HTMLElement, document.importNode(template, true));
    this.range = find("[type=range]", HTMLInputElement, this.element);
    this.reset = find("button", HTMLButtonElement, this.element);
    const field = find("[type=number]", HTMLInputElement, this.element);
    const label = find(".name", HTMLElement, this.element);
    label.textContent = label.title = name;
    this.range.setAttribute("aria-label", name);
    field.setAttribute("aria-label", `Value of ${name}`);
    this.reset.setAttribute("aria-label", `Reset ${name}`);
    this.reset.title = "Back to the scene's value";

    this.showNumber = numberField(field, onValue);
    this.range.addEventListener("input", () => {
      this.showNumber(this.range.valueAsNumber);
      onValue(this.range.valueAsNumber);
    });
    onPress(this.reset, () => onValue(null));
    /** Typed numbers widen the scale. It never narrows, which would move it under the pointer. */
    this.reach = { from: Infinity, to: -Infinity };
  }

  /**
   * @param {number} value
   * @param {boolean} changed
   * @param {Scale} scale
   */
  show(value, changed, { from, to, step }) {
    setUsable(this.reset, changed);
    if (hasCommandsLeft()) return;
    this.reach = { from: Math.min(this.reach.from, from, value), to: Math.max(this.reach.to, to, value) };
    this.range.step = String(step);
    this.range.min = (step * Math.floor(this.reach.from / step + 1e-9)).toPrecision(12);
    this.range.max = String(this.reach.to);
    this.range.value = String(value);
    this.showNumber(value);
  }
}

/**
 * A power of ten that cuts a span into 100 to 1000 steps.
 * @param {number} span
 */
function stepFor(span) {
  return Number(`1e${Math.floor(Math.log10(span)) - 2}`);
}

/**
 * From 0 to twice the default.
 * @param {NumberDefault} number
 * @returns {Scale}
 */
function scaleOf({ written, whole }) {
  const span = whole ? Math.max(2 * Math.abs(written), 10) : 2 * Math.abs(written) || 1;
  return { from: written < 0 ? -span : 0, to: written < 0 ? 0 : span, step: whole ? 1 : stepFor(span) };
}

const integrator = find("#integrator", HTMLSelectElement);
integrator.addEventListener("change", () => send({ do: "integrator", name: integrator.value }));

const clock = new Slider("clock", (value) => send({ do: "clock", value }));
byId("clock").append(clock.element);

/** @type {Map<string, Slider>} */
let sliders = new Map();

/**
 * Leaves the sliders that are still wanted in place, since one of them may be in the user's hand.
 * @param {NumberDefault[]} numbers
 */
function showSliders(numbers) {
  const earlier = sliders;
  sliders = new Map();
  for (const number of numbers) {
    const { name, written, whole } = number;
    const key = JSON.stringify([name, written, whole]);
    const slider = earlier.get(key) || new Slider(name, (value) => send({ do: "number", name, value }));
    slider.show(number.value, number.changed, scaleOf(number));
    sliders.set(key, slider);
    earlier.delete(key);
  }
  earlier.forEach((slider) => slider.element.remove());
  const panel = byId("sliders");
  [...sliders.values()].forEach(({ element }, i) => {
    if (panel.children[i] !== element) panel.insertBefore(element, panel.children.item(i));
  });
}

onState((state) => {
  const [from, to] = [state.clock.from, state.clock.to].sort((a, b) => a - b);
  clock.show(state.clock.value, state.clock.changed, { from, to, step: stepFor(to - from) });
  if (!state.scene) return;
  if (!hasCommandsLeft()) integrator.value = state.scene.integrator;
  showSliders(state.scene.sliders);
});
