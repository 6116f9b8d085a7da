// Moves the camera, picks objects, shows the camera as scene text, and saves that.

import { isStopped, onState, send } from "./connection.js";
import { byId, fill, onPress, setText, setUsable } from "./dom.js";
import { arrows, placeOf, track } from "./gestures.js";
import { notify, notifyFailure } from "./notice.js";
import { remarksOf } from "./remarks.js";

const viewport = byId("viewport");
const text = byId("camera");
const resetButton = byId("reset-camera");
const copyButton = byId("copy-camera");
const saveButton = byId("save-view");
const keyZoom = 0.125;
/** A share of the picture, and 5 degrees of an orbit. */
const keyStep = 1 / 36;

/** @type {Record<string, Command | undefined>} */
const keys = {
  "+": { do: "zoom", x: 0, y: -keyZoom },
  "=": { do: "zoom", x: 0, y: -keyZoom },
  "-": { do: "zoom", x: 0, y: keyZoom },
  Enter: { do: "pick", x: 0.5, y: 0.5 },
  Home: { do: "reset_camera" },
};

/** @param {PointerEvent} press */
function dragOf(press) {
  if (press.ctrlKey || press.metaKey) return "zoom";
  return press.shiftKey || press.button !== 0 ? "pan" : "orbit";
}

viewport.addEventListener("pointerdown", (press) => {
  const kind = dragOf(press);
  const speed = kind === "zoom" ? 3 : 1;
  const pick = (/** @type {boolean} */ wasClick) => {
    const [x, y] = placeOf(press);
    if (wasClick && press.button === 0) send({ do: "pick", x, y });
  };
  track(viewport, press, ([x, y]) => send({ do: kind, x, y: speed * y }), pick);
});

viewport.addEventListener("contextmenu", (event) => event.preventDefault());

viewport.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  send({ do: "zoom", x: 0, y: Math.max(-1, Math.min(pixels / 600, 1)) });
}, { passive: false });

viewport.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const arrow = arrows[event.key];
  /** @type {Command | undefined} */
  const command = arrow
    ? { do: event.shiftKey ? "pan" : "orbit", x: keyStep * arrow[0], y: keyStep * arrow[1] }
    : keys[event.key];
  if (!command || (command.do === "pick" && event.target !== viewport)) return;
  event.preventDefault();
  send(command);
});

onPress(resetButton, () => send({ do: "reset_camera" }));
onPress(saveButton, () => send({ do: "save_view" }));
onPress(copyButton, () => {
  navigator.clipboard.writeText(text.textContent || "").then(() => notify("Copied the camera."), notifyFailure);
});

/** @param {CameraHome | null} home */
function homeText(home) {
  if (!home) return "";
  return home.replaces ? "Save view rewrites that camera." : `Save view adds a camera to ${home.file}.`;
}

onState(({ scene, maySave }) => {
  if (!scene) return;
  const home = maySave ? scene.cameraHome : null;
  const isMoved = scene.cameraMoved && !isStopped();
  setText(text, scene.camera);
  fill(byId("camera-origin"), scene.cameraOrigin, () => remarksOf(scene.cameraOrigin || []));
  setText(byId("camera-home"), homeText(home));
  setUsable(copyButton, scene.camera !== "");
  setUsable(resetButton, isMoved);
  setUsable(saveButton, isMoved && home !== null);
});
