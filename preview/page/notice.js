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

/** @param {unknown} error */
export function notifyFailure(error) {
  const text = error instanceof Error ? error.message : String(error);
  notify(text.charAt(0).toUpperCase() + text.slice(1), "failure");
}
