// Writes the TextMate grammar. Its words come from the interpreter's own lists, so a new keyword needs no change here.

import { readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";

const root = path.resolve(__dirname, "../../../..");
export const grammarFile = path.resolve(__dirname, "../pov.tmLanguage.json");

function found(pattern: RegExp, ...files: string[]): string[] {
  const texts = files.map((file) => readFileSync(path.join(root, file), "utf8").replace(/^(\/\/|#define NEW).*/gm, ""));
  return texts.flatMap((text) => Array.from(text.matchAll(pattern), (match) => match[1].replace(/_$/, "")));
}

export const directives = found(/\bX\((\w+), [A-Z_]+\)/g, "interpreter/syntax/directives.h");
export const keywords = [
  ...found(/\bX\((\w+)\)/g, "interpreter/syntax/keywords.h"),
  ...found(/\bNEW\((\w+)\)/g, "geometry/shapes/list.def", "material/patterns/list.def"),
];

/** The words that the glossary's rows of values start with, if the heading goes on as the pattern says. */
function values(rest: RegExp): string[] {
  const [rows] = found(/^\[value\]$([^]*?)^\[/gm, "lsp/glossary.txt");
  return Array.from(rows.matchAll(new RegExp(`^([\\w/]+)${rest.source}`, "gm")), (row) => row[1].split("/")).flat();
}

function anyOf(words: string[]): string {
  return `\\b(?:${words.join("|")})\\b`;
}

function grammar(): object {
  const name = "[A-Za-z_]\\w*";
  const directive = { name: "keyword.control.directive.pov" };
  const patterns = [
    { include: "#comment" },
    { name: "comment.line.double-slash.pov", match: "//.*" },
    {
      name: "string.quoted.double.pov",
      begin: '"',
      end: '"',
      patterns: [{ name: "constant.character.escape.pov", match: "\\\\(?:u\\h{4}|.)" }],
    },
    { match: `(#\\s*macro)\\s+(${name})`, captures: { 1: directive, 2: { name: "entity.name.function.pov" } } },
    { ...directive, match: `#\\s*${anyOf(directives)}` },
    { name: "constant.numeric.pov", match: "(?<!\\w)(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?" },
    { name: "variable.other.property.pov", match: `(?<=\\.)${name}` },
    { name: "storage.type.block.pov", match: `${anyOf(keywords)}(?=\\s*\\{)` },
    { name: "support.function.pov", match: anyOf(values(/\(/)) },
    { name: "constant.language.pov", match: anyOf(values(/ \|/)) },
    { name: "support.type.keyword.pov", match: anyOf(keywords) },
    { name: "entity.name.function.pov", match: `\\b${name}(?=\\s*\\()` },
    { name: "variable.other.pov", match: `\\b${name}` },
    { name: "keyword.operator.pov", match: "[-+*/=!&|?:]" },
  ];
  const comment = { name: "comment.block.pov", begin: "/\\*", end: "\\*/", patterns: [{ include: "#comment" }] };
  return { scopeName: "source.pov", patterns, repository: { comment } };
}

if (require.main === module) writeFileSync(grammarFile, JSON.stringify(grammar(), null, 1));
