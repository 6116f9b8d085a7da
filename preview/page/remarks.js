// Shows places in the scene's text: for an error, a warning or a selected object.

import { make } from "./dom.js";
import { isInEditor, showInEditor } from "./host.js";

/**
 * The line, with a mark on the word that is meant.
 * @param {Remark} remark
 */
function excerptOf(remark) {
  const characters = Array.from(remark.excerpt);
  const before = characters.slice(0, remark.caret).join("");
  const rest = characters.slice(remark.caret).join("");
  const [word] = rest.match(/^(#?\w+|.)/u) || [""];
  const line = make("pre", "", before.trimStart(), make("mark", "", word), rest.slice(word.length));
  line.title = remark.excerpt.trim();
  return line;
}

/**
 * @param {Remark} remark
 * @param {string} text
 */
function placeOf(remark, text) {
  if (!isInEditor || remark.line === 0) return make("span", "place", text);
  const link = make("a", "place", text);
  link.setAttribute("href", location.href);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    showInEditor([remark]);
  });
  return link;
}

/** @param {Diagnostic} diagnostic */
export function remarksOf(diagnostic) {
  return diagnostic.map((remark) => {
    const element = make("div", "remark", make("span", "message", remark.message));
    const place = remark.line > 0 ? `${remark.file}:${remark.line}:${remark.column}` : remark.file;
    if (place) element.prepend(placeOf(remark, place), " ");
    if (remark.excerpt) element.append(excerptOf(remark));
    return element;
  });
}
