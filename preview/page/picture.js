// Draws the newest picture, and saves it.

import { hasCommandsLeft, isStopped, onState, refresh, request } from "./connection.js";
import { byId, find, setText } from "./dom.js";
import { notifyFailure } from "./notice.js";

const viewport = byId("viewport");
const canvas = find("#picture", HTMLCanvasElement);
const saveButton = find("#save-picture", HTMLButtonElement);
let drawn = 0;
let loading = false;
let wantsSaving = false;

/** @param {ArrayBuffer} bytes Four 32-bit numbers, then the samples. */
function draw(bytes) {
  const [width, height, channels, number] = new Int32Array(bytes, 0, 4);
  const samples = new Uint8Array(bytes, 16);
  const image = new ImageData(width, height);
  const pixels = image.data;
  const toNextColour = channels < 3 ? 0 : 1;
  for (let from = 0, to = 0; to < pixels.length; from += channels, to += 4) {
    pixels[to] = samples[from];
    pixels[to + 1] = samples[from + toNextColour];
    pixels[to + 2] = samples[from + 2 * toNextColour];
    pixels[to + 3] = channels % 2 === 0 ? samples[from + channels - 1] : 255;
  }
  canvas.width = width;
  canvas.height = height;
  const context = canvas.getContext("2d");
  if (context) context.putImageData(image, 0, 0);
  drawn = number;
}

async function load() {
  loading = true;
  try {
    draw(await (await request("/picture")).arrayBuffer());
  } catch (error) {
    return; // The program has stopped, which the page will say.
  } finally {
    loading = false;
  }
  refresh();
}

/** @param {string} sceneName */
async function save(sceneName) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request("/picture.png")).blob());
  link.download = `${sceneName.replace(/\.[^.]*$/, "")}.png`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * A draft is not worth saving, but any pass of the path tracer is.
 * @param {State} state
 */
function isWorthSaving(state) {
  const isPass = state.scene !== null && state.scene.integrator === "path" && canvas.width === state.width;
  return state.activity === "idle" || (isPass && state.answered === state.revision && drawn >= state.picture);
}

saveButton.addEventListener("click", () => {
  wantsSaving = true;
  refresh();
});

document.addEventListener("visibilitychange", refresh);

onState((state) => {
  viewport.style.setProperty("--ratio", String(state.width / state.height));
  if (state.picture > drawn && !loading && !isStopped() && !document.hidden) load();
  viewport.setAttribute("aria-busy", String(state.activity !== "idle" || loading || hasCommandsLeft()));
  if (wantsSaving && !hasCommandsLeft() && isWorthSaving(state)) {
    wantsSaving = false;
    save(state.file).catch(notifyFailure);
  }
  saveButton.disabled = drawn === 0 || isStopped();
  setText(saveButton, wantsSaving ? "Saving when finished…" : "Save picture");
});
