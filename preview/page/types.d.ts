// What passes between the page and server/protocol.cpp. Places in the picture run from 0 to 1, from its top left.

type Place = [number, number];
type Vector = [number, number, number];

interface Remark {
  message: string;
  /** Empty if it concerns no file. */
  file: string;
  line: number;
  column: number;
  excerpt: string;
  /** Characters of the excerpt before the place. */
  caret: number;
}

/** A message, then the macro calls and includes that led there. */
type Diagnostic = Remark[];

interface Handle {
  /** At first the vertex's index. It stays while edits to the file change that. */
  vertex: number;
  /** In the coordinates in which it is written. */
  position: Vector;
  at: Place | null;
  hidden: boolean;
  moved: boolean;
  source: string;
  /** Why it cannot be saved; empty if it can. */
  obstacle: string;
}

interface Picked {
  /** Rises with each click. */
  number: number;
  origin: Diagnostic;
  point: Vector;
  normal: Vector;
  at: Place | null;
  handles: Handle[];
  /** Indices into `handles`. */
  edges: [number, number][];
  partial: boolean;
  centred: boolean;
  draggable: boolean;
}

interface NumberDefault {
  name: string;
  written: number;
  whole: boolean;
  value: number;
  changed: boolean;
}

/** Where the view would be saved. */
interface CameraHome {
  file: string;
  /** The camera in force; or else one is added. */
  replaces: boolean;
}

interface Scene {
  /** The one in use. */
  integrator: "classic" | "path";
  ownIntegrator: "classic" | "path";
  chosenIntegrator: "scene" | "classic" | "path";
  camera: string;
  cameraMoved: boolean;
  cameraOrigin: Diagnostic | null;
  cameraHome: CameraHome | null;
  sliders: NumberDefault[];
  selection: Picked | null;
  /** Its text measures its objects, so it is read again when a drag ends. */
  measures: boolean;
  savable: number;
  unsavable: number;
  canUndo: boolean;
  canRedo: boolean;
}

interface State {
  /** Counts every change. */
  version: number;
  /** Counts the changes that need a new picture. */
  revision: number;
  /** The last revision that has had a picture or an error. */
  answered: number;
  file: string;
  width: number;
  height: number;
  /** Rises with each picture; 0 before the first. */
  picture: number;
  activity: "reading" | "rendering" | "idle";
  stage: string;
  progress: number;
  seconds: number;
  error: Diagnostic | null;
  warnings: Diagnostic[];
  notice: { number: number; text: string };
  /** Moves that were dropped. */
  losses: string[];
  maySave: boolean;
  clock: { value: number; from: number; to: number; changed: boolean };
  /** Of the last good reading. */
  scene: Scene | null;
}

type Command =
  | { do: "orbit" | "pan" | "zoom" | "pick"; x: number; y: number }
  | { do: "reset_camera" | "deselect" | "release" | "undo" | "redo" | "save" | "save_view" | "dismiss" }
  | { do: "integrator"; name: string }
  | { do: "clock"; value: number | null }
  | { do: "number"; name: string; value: number | null }
  | { do: "drag"; selection: number; vertex: number; x: number; y: number; gesture: number }
  | { do: "place"; selection: number; vertex: number; axis: number; value: number; gesture: number };
