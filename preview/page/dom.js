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

/**
 * Reports each number that is entered in a field. Returns a function that shows one, unless the user is typing.
 * @param {HTMLInputElement} field
 * @param {(value: number) => void} onNumber
 */
export function numberField(field, onNumber) {
  let typing = false;
  let text = "";
  field.addEventListener("input", () => (typing = true));
  field.addEventListener("blur", () => (typing = false));
  field.addEventListener("change", () => {
    typing = false;
    if (Number.isFinite(field.valueAsNumber)) onNumber(field.valueAsNumber);
    else field.value = text;
  });
  return (/** @type {number} */ value) => {
    text = shortened(value, 7);
    if (!typing && field.value !== text) field.value = text;
  };
}
