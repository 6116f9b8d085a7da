// Shows places in the scene's text: for an error, a warning or a selected object.

import { make } from "./dom.js";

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

/** @param {Diagnostic} diagnostic */
export function remarksOf(diagnostic) {
  return diagnostic.map((remark) => {
    const element = make("div", "remark", make("span", "message", remark.message));
    const place = remark.line > 0 ? `${remark.file}:${remark.line}:${remark.column}` : remark.file;
    if (place) element.prepend(make("span", "place", place), " ");
    if (remark.excerpt) element.append(excerptOf(remark));
    return element;
  });
}
