// The integrator, `clock`, and a slider for each of the scene's number defaults.

import { hasCommandsLeft, onState, refresh, send } from "./connection.js";
import { byId, find, NumberField, onPress, setText, setUsable, shortened } from "./dom.js";

/** @typedef {{ from: number, to: number, step: number }} Scale */

const noReach = { from: Infinity, to: -Infinity };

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
    find(".name", HTMLElement, this.element).textContent = name;
    this.range.setAttribute("aria-label", name);
    field.setAttribute("aria-label", `Value of ${name}`);
    this.reset.setAttribute("aria-label", `Reset ${name}`);
    this.reset.title = "Back to the scene's value";

    /** How far a typed number has widened the scale. */
    this.reach = noReach;
    this.isHeld = false;
    this.field = new NumberField(field, (value) => {
      this.reach = noReach;
      onValue(value);
    });
    this.range.addEventListener("input", () => {
      this.field.show(this.range.value);
      onValue(this.range.valueAsNumber);
    });
    this.range.addEventListener("pointerdown", () => (this.isHeld = true));
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      this.range.addEventListener(type, () => {
        this.isHeld = false;
        refresh();
      });
    }
    onPress(this.reset, () => onValue(null));
  }

  /**
   * @param {number} value
   * @param {boolean} changed
   * @param {Scale} scale
   */
  show(value, changed, { from, to, step }) {
    setUsable(this.reset, changed);
    // The scale must not change under the pointer.
    if (hasCommandsLeft() || this.isHeld) return;
    if (value >= from && value <= to) this.reach = noReach;
    this.reach = { from: Math.min(this.reach.from, from, value), to: Math.max(this.reach.to, to, value) };
    this.range.step = String(step);
    this.range.min = (step * Math.floor(this.reach.from / step + 1e-9)).toPrecision(12);
    this.range.max = String(this.reach.to);
    this.range.value = String(value);
    this.field.show(shortened(value, 15));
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
  if (!hasCommandsLeft()) integrator.value = state.scene.chosenIntegrator;
  const own = state.scene.ownIntegrator === "path" ? "path tracer" : "classic";
  setText(integrator.options[0], `The scene's own (${own})`);
  showSliders(state.scene.sliders);
});
