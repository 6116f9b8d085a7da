// Runs the grammar in the libraries that VS Code highlights with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

import { directives, grammarFile, keywords } from "../tools/grammar";

const loaded = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async () => parseRawGrammar(readFileSync(grammarFile, "utf8"), grammarFile),
}).loadGrammar("source.pov");

/** Each highlighted piece, as `text=scope`, with the first two parts of its innermost scope. */
async function pieces(text: string): Promise<string[]> {
  const grammar = await loaded;
  assert(grammar);
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map((token) => `${line.slice(token.startIndex, token.endIndex)}=${token.scopes.at(-1)?.split(".", 2).join(".")}`);
  });
}

test("a scene's words are told apart", async () => {
  assert.deepEqual(await pieces("#macro Ball(R) sphere { x, sqrt(R2.y) phong 1.5e-3 } #end Ball(.5)"), [
    "#macro=keyword.control", "Ball=entity.name", "R=variable.other", "sphere=storage.type", "x=constant.language",
    "sqrt=support.function", "R2=variable.other", "y=variable.other", "phong=support.type", "1.5e-3=constant.numeric",
    "#end=keyword.control", "Ball=entity.name", ".5=constant.numeric",
  ]);
});

test("every keyword and directive is highlighted, and no longer name", async () => {
  for (const word of ["union", "mesh2", "path_tracing", "mandelbulb"]) assert(keywords.includes(word), word);
  assert(directives.includes("else") && directives.includes("declare"));
  for (const word of keywords) {
    assert.match((await pieces(word)).join(), new RegExp(`^${word}=(support|constant)\\.\\w+$`));
    assert.deepEqual(await pieces(`${word}_9`), [`${word}_9=variable.other`]);
  }
  for (const word of directives) assert.deepEqual(await pieces(`# ${word}`), [`# ${word}=keyword.control`]);
});

test("comments nest, and hide what strings hide", async () => {
  const code = async (text: string): Promise<string[]> =>
    (await pieces(text)).filter((piece) => !/=(comment|string|constant\.character)/.test(piece));
  assert.deepEqual(await code("/* /* */\nbox */ pi"), ["pi=constant.language"]);
  assert.deepEqual(await code('"a \\" /* box" pi // "\npi'), ["pi=constant.language", "pi=constant.language"]);
});
