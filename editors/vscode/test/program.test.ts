// Runs the real program, which SDLRENDER names, as the commands do.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";

import { framedAddress, framingPage, placeToShow } from "../src/frame";
import { Program, render, watch } from "../src/program";

const folder = mkdtempSync(path.join(tmpdir(), "sdlrender-"));
after(() => rmSync(folder, { recursive: true }));
const command = process.env.SDLRENDER ?? "sdlrender";
const program: Program = { command, options: ["--size", "8x6"], folder, log: () => undefined };
const never = new AbortController().signal;

function scene(name: string, text: string): string {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

test("a picture lands next to its scene, whatever that is called", async () => {
  const picture = await render(program, scene("-a $(b) 'c'.v2.sdl", "sphere { 3*z, 1 }"), never);
  assert.equal(picture, path.join(folder, "-a $(b) 'c'.v2.png"));
  assert.equal(readFileSync(picture).readUInt32BE(16), 8);
});

test("a failure gives its reason", async () => {
  await assert.rejects(render(program, scene("bad.sdl", "\nsphre { }"), never), /bad\.sdl:2:1: error: .*'sphere'/);
  await assert.rejects(render({ ...program, command: "/no/sdlrender" }, "a.sdl", never), /set sdlrender\.path/);
  await assert.rejects(watch(program, path.join(folder, "gone.sdl"), never), /error: .*gone\.sdl/);
});

test("cancelling ends an endless scene", async () => {
  const stop = new AbortController();
  await render({ ...program, log: () => stop.abort() }, scene("loop.sdl", '#warning "go" #while (1) #end'), stop.signal);
  assert(stop.signal.aborted);
});

test("only the panel's address may be framed, and closing stops the server", async (context) => {
  const stop = new AbortController();
  context.after(() => stop.abort());
  const { address, ended } = await watch(program, scene("ball.sdl", "sphere { 3*z, 1 }"), stop.signal);
  const policyOf = async (page: URL): Promise<string> =>
    (await fetch(page)).headers.get("Content-Security-Policy") ?? "";

  assert.match(await policyOf(address), /frame-ancestors 'none'/);
  assert.match(await policyOf(new URL("?framed=guess", address)), /frame-ancestors 'none'/);
  const framed = await policyOf(framedAddress(address));
  assert.match(framed, /default-src 'none'/);
  assert.doesNotMatch(framed, /frame-ancestors/);
  assert(framingPage(address).includes(`src="${framedAddress(address).href}"`));
  stop.abort();
  await ended;
});

test("a click shows the first place that is in a file", () => {
  const file = scene("shown.sdl", "");
  const places = [null, { file: "sdl/studio.inc", line: 9, column: 1 }, { file: "shown.sdl", line: 2, column: 3 }];
  assert.deepEqual(placeToShow({ places }, folder), { file, line: 2, column: 3 });
  for (const message of [null, "text", { places: 1 }, { places: [{ file, line: 0, column: 0 }] }]) {
    assert.equal(placeToShow(message, folder), undefined);
  }
});
