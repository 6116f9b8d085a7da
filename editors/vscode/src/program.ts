// Runs sdlrender. Nothing here needs the editor, so the tests can call it.

import { ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as path from "node:path";

export interface Program {
  command: string;
  options: string[];
  /** Relative paths in the options, and in messages, start here. */
  folder: string;
  /** Receives what the program prints on standard error. */
  log(text: string): void;
}

interface Run {
  child: ChildProcessWithoutNullStreams;
  /** Fails with the program's own error, unless it has succeeded or was stopped. */
  ended: Promise<void>;
}

export function cannotStart(command: string): string {
  return `Cannot start '${command}'. Install sdlrender, or set sdlrender.path.`;
}

function start(program: Program, more: string[], stop: AbortSignal): Run {
  const child = spawn(program.command, [...program.options, ...more], { cwd: program.folder });
  stop.addEventListener("abort", () => child.kill());
  const keptCharacters = 10_000;
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(-keptCharacters);
    program.log(text);
  });
  const ended = new Promise<void>((resolve, reject) => {
    child.on("error", () => reject(new Error(cannotStart(program.command))));
    child.on("close", (status, signal) => {
      if (status === 0 || stop.aborted) return resolve();
      const error = said.match(/^(.*: )?error: .*/gm)?.pop();
      reject(new Error(error ?? `sdlrender ended with ${signal ?? `status ${status}`}.`));
    });
  });
  return { child, ended };
}

/** Renders a PNG next to the scene, and returns its path. */
export async function render(program: Program, scene: string, stop: AbortSignal): Promise<string> {
  const picture = path.format({ dir: path.dirname(scene), name: path.parse(scene).name, ext: ".png" });
  const { child, ended } = start(program, [scene, "-o", picture], stop);
  child.stdout.resume();
  await ended;
  return picture;
}

/** Starts the preview's server, and returns its page's address once it listens. */
export async function watch(
  program: Program,
  scene: string,
  stop: AbortSignal,
): Promise<{ address: URL; ended: Promise<void> }> {
  const { child, ended } = start(program, [scene, "--watch"], stop);
  const firstLine = await new Promise<string>((resolve, reject) => {
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      printed += text;
      if (printed.includes("\n")) resolve(printed.split("\n")[0]);
    });
    ended.then(() => reject(new Error("The preview ended before it had started.")), reject);
  });
  return { address: new URL(firstLine), ended };
}
