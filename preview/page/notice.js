// A line over the picture that goes away by itself.

import { byId } from "./dom.js";

const notice = byId("notice");
let timer = 0;

/**
 * @param {string} text
 * @param {"news" | "failure"} kind
 */
export function notify(text, kind = "news") {
  notice.textContent = text;
  notice.className = kind;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 8000);
}

/** @param {string} text One of the program's messages, which start in lower case. */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function notifyFailure(error) {
  notify(sentence(error instanceof Error ? error.message : String(error)), "failure");
}
