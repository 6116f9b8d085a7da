// Small helpers for the document. Text goes into it only as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element only when its data has changed, so that selected text and the focus survive updates.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(element, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  element.replaceChildren(...build());
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  fill(element, text, () => (text ? [text] : []));
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} button
 * @param {boolean} usable
 */
export function setUsable(button, usable) {
  button.setAttribute("aria-disabled", String(!usable));
}

/**
 * @param {Element} button
 * @param {() => void} act
 */
export function onPress(button, act) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  });
}

/**
 * @param {HTMLElement} element
 * @param {Place | null} place
 */
export function putAt(element, place) {
  element.hidden = place === null;
  if (place === null) return;
  element.style.left = `${100 * place[0]}%`;
  element.style.top = `${100 * place[1]}%`;
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function shortened(value, digits) {
  return String(Number(value.toPrecision(digits)));
}

/** Ends the typing in whichever field has some, and reports its number. */
export function finishTyping() {
  if (typedIn) typedIn.finish();
}

/** Whether a field holds text that has not been reported. */
export function isTyping() {
  return typedIn !== null;
}

/** @type {NumberField | null} */
let typedIn = null;

/** A field that reports each number entered, and is as wide as its text. */
export class NumberField {
  /**
   * @param {HTMLInputElement} input
   * @param {(value: number) => void} onNumber
   */
  constructor(input, onNumber) {
    this.input = input;
    this.onNumber = onNumber;
    this.text = "";
    input.addEventListener("input", () => {
      typedIn = this;
      this.fit();
    });
    input.addEventListener("change", finishTyping);
    input.addEventListener("blur", finishTyping);
  }

  fit() {
    this.input.style.setProperty("--characters", String(this.input.value.length));
  }

  finish() {
    typedIn = null;
    if (Number.isFinite(this.input.valueAsNumber)) this.onNumber(this.input.valueAsNumber);
    else this.abandon();
  }

  /** Forgets what has been typed. */
  abandon() {
    if (typedIn === this) typedIn = null;
    this.input.value = this.text;
    this.fit();
  }

  /**
   * Does not disturb the user's typing.
   * @param {string} text
   */
  show(text) {
    this.text = text;
    if (typedIn !== this && this.input.value !== text) this.abandon();
  }
}
