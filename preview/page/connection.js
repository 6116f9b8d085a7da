// The program holds all state. The page follows it by long polling, and sends commands one at a time.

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

/** Each command cancels the render, so a steady stream of them would never see a picture. */
function firstPicture() {
  return new Promise((resolve) => {
    setTimeout(resolve, patienceMilliseconds);
    onNextState = () => {
      if (!latest || latest.answered >= latest.revision) resolve(null);
    };
    onNextState();
  });
}

async function sendQueue() {
  sending = true;
  for (let command = queue.shift(); command; command = queue.shift()) {
    try {
      const response = await request("/command", { method: "POST", body: JSON.stringify(command) });
      accept(await response.json());
      if (merged(command, command)) await firstPicture();
    } catch (error) {
      notifyFailure(error);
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

/**
 * Follows the program for as long as the page is open.
 * @param {(reason: string) => void} onLost
 */
export async function follow(onLost) {
  // A new run on the same port differs only in the fragment, for which a browser loads nothing.
  addEventListener("hashchange", () => location.reload());
  for (let lost = false; ; ) {
    try {
      const response = await request(`/state?after=${latest && !lost ? latest.version : 0}`);
      accept(await response.json());
      if (lost) refresh();
      lost = false;
    } catch (error) {
      lost = true;
      onLost(error instanceof Refusal ? error.message : "sdlrender has stopped.");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
