// The program holds all state. The page follows it by long polling, and sends commands one at a time.

import { showInEditor } from "./host.js";
import { notifyFailure } from "./notice.js";

/** How long a drag waits for its picture before the next step may cancel it. */
const patienceMilliseconds = 500;

/** @type {State | null} */
let latest = null;
/** @type {((state: State) => void)[]} */
const listeners = [];
/** @type {Command[]} */
const queue = [];
let sending = false;
let stopped = false;
let onNextState = () => {};

class Refusal extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  const response = await fetch(path, { ...options, headers: { "X-Token": location.hash.slice(1) } });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @param {(state: State) => void} listener */
export function onState(listener) {
  listeners.push(listener);
}

/** Shows the state again. */
export function refresh() {
  for (const listener of listeners) {
    if (latest) listener(latest);
  }
}

/** Whether the program has stopped answering. The last state stays. */
export function isStopped() {
  return stopped;
}

/** While this is so, the state lags behind what the user has done. */
export function hasCommandsLeft() {
  return queue.length > 0 || sending;
}

/** @param {State} state */
function accept(state) {
  if (latest && state.version <= latest.version) return;
  latest = state;
  refresh();
  onNextState();
}

/**
 * One command with the effect of both, if there is one.
 * @param {Command} first
 * @param {Command} second
 * @returns {Command | null}
 */
function merged(first, second) {
  if (first.do === "orbit" || first.do === "pan" || first.do === "zoom") {
    return second.do === first.do ? { do: first.do, x: first.x + second.x, y: first.y + second.y } : null;
  }
  if (first.do === "drag" && second.do === "drag") return first.gesture === second.gesture ? second : null;
  if (first.do === "number" && second.do === "number") return first.name === second.name ? second : null;
  return first.do === "clock" && second.do === "clock" ? second : null;
}

/**
 * Waits until the latest revision has a picture or an error.
 * @param {number} patience In milliseconds.
 */
function firstPicture(patience) {
  return new Promise((resolve) => {
    if (patience < Infinity) setTimeout(resolve, patience);
    onNextState = () => {
      if (!latest || latest.answered >= latest.revision || stopped) resolve(null);
    };
    onNextState();
  });
}

/**
 * Only when its turn comes is it known whether a command has anything to do.
 * @param {Command} command
 */
function isNeedless(command) {
  const scene = latest && latest.scene;
  if (!scene) return false;
  if (command.do === "save") return scene.savable + scene.unsavable === 0;
  if (command.do === "save_view") return !scene.cameraMoved;
  return command.do === "release" && !scene.measures;
}

async function sendQueue() {
  sending = true;
  for (let command = queue.shift(); command; command = queue.shift()) {
    if (stopped || isNeedless(command)) continue;
    try {
      const response = await request("/command", { method: "POST", body: JSON.stringify(command) });
      accept(await response.json());
      const selection = latest && latest.scene && latest.scene.selection;
      if (command.do === "pick" && selection) showInEditor(selection.origin);
      // Each command cancels the render, so a steady stream of them would never see a picture.
      if (merged(command, command)) await firstPicture(patienceMilliseconds);
      // What follows a save is meant for the saved text.
      if (command.do === "save" || command.do === "save_view") await firstPicture(Infinity);
    } catch (error) {
      if (error instanceof Refusal) notifyFailure(error);
    }
  }
  sending = false;
  refresh();
}

/** @param {Command} command */
export function send(command) {
  const both = queue.length > 0 ? merged(queue[queue.length - 1], command) : null;
  if (both) queue.pop();
  queue.push(both || command);
  if (sending) return;
  sendQueue();
  refresh();
}

/** A hidden tab fetches no pictures, and holds none of the few connections that a browser allows. */
async function visible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/**
 * Follows the program for as long as the page is open.
 * @param {(refusal: string) => void} onStopped Gets the program's own words, if there still is one.
 */
export async function follow(onStopped) {
  // A new run on the same port differs only in the fragment, for which a browser loads nothing.
  addEventListener("hashchange", () => location.reload());
  for (;;) {
    await visible();
    const wasStopped = stopped;
    try {
      const state = await (await request(`/state?after=${latest && !stopped ? latest.version : 0}`)).json();
      stopped = false;
      accept(state);
      if (wasStopped) refresh();
    } catch (error) {
      stopped = true;
      onNextState();
      refresh();
      onStopped(error instanceof Refusal ? error.message : "");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
