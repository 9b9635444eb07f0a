// What `src/host/web` gives to JavaScript. wasm-bindgen makes the `runtime.js` that this describes.

/** What the runtime asks of the page. */
export interface Page {
  /** The text stored under a key, if there is any. */
  read(key: string): string | null;
  /** Stores text under a key, or throws. */
  write(key: string, text: string): void;
  /** Forgets what is stored under a key. It may throw. */
  remove(key: string): void;
  /** Offers a file to the player. */
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  /** Shakes the pad of a player, counted from 0, with a strength from 0 to 1. */
  rumble(player: number, strength: number, ms: number): void;
  /** Whether it is played by touch. */
  isHandheld(): boolean;
  /** A line for the game's author. */
  log(line: string): void;
  /** Whether there is somewhere to go when the player quits. */
  canLeave(): boolean;
  leave(): void;
  /** Calls a host or a relay, or throws. Only a page whose game can go online has it. */
  connect?(address: string): Socket;
}

/** Carries packets, and may lose them. */
export interface Socket {
  send(packet: Uint8Array<ArrayBuffer>): void;
  receive(): Uint8Array | undefined;
  close(): void;
}

/** What the page runs: a `Player`, or something that stands in for one in a worker. */
export interface Running extends Omit<Player, "frame" | "sound" | "status" | OnItsOwnThread> {
  frame(nowMs: number): void | Promise<void>;
  sound(count: number): Float32Array<ArrayBuffer> | Promise<Float32Array<ArrayBuffer>>;
  status(): string | Promise<string>;
}
type OnItsOwnThread = "pixels" | "outline" | "files" | "savesFolder" | "sayGoodbye";

/** The files that the web player has been given. The runtimes for games have this. */
export class Dropped {
  /** Adds a file, by its path in the folder that it was dropped in. Throws if it is a zip or a ROM that is damaged. */
  add(path: string, bytes: Uint8Array): void;
  /** Whether they need the runtime that has every decoder, and this is not that one. */
  needsDecoders(): boolean;
  /** Loads the game, and gives a `Loaded` as JSON. */
  load(): string;
  /** Starts the game that has been loaded. Its `outline` is a `DroppedOutline`, and its `files` are its replay. */
  play(page: Page): Player;
  /** Makes a `.tbrom`. Only the runtime that has every decoder can. */
  pack(): Uint8Array<ArrayBuffer>;
  free(): void;
}

export interface Loaded {
  /** There is none if it did not load. */
  title: string | null;
  problems: string[];
  /** The names of the files that it asked for in vain. */
  missing: string[];
}

export interface DroppedOutline {
  /** What to call its files. */
  name: string;
  corrections: { path: string; text: string }[];
}

/** A pixel of the lab's picture, at which a click does something. */
export type Place = [x: number, y: number];

export interface LabOutline {
  /** The names and values that would open the lab as it is now. */
  link: [string, string][];
  /** What could not be followed in the link that it was opened by. */
  notices: string[];
  screen: { lessons: { name: string; title: string; caption: string; at: Place }[] } | LessonScreen;
}

export interface LessonScreen {
  name: string;
  title: string;
  caption: string;
  preset: string | null;
  playback: string;
  warning: string | null;
  /** A dial that is at its last stop has no place that way. */
  dials: { label: string; value: string; down: Place | null; up: Place | null }[];
  /** A control that acts for as long as it is held names the button that it `holds`. */
  controls: { label: string; at: Place; holds: string | null }[];
  figures: [policy: string, text: string][];
}

/** The runtimes for games have only `game`, and that for the lab only `lab`. */
export class Player {
  /** Opens a `.tbrom`. Throws an `Error` that says why it cannot. */
  static game(page: Page, rom: Uint8Array): Player;
  /** Joins the game of a host. Only the runtime with every decoder has it. */
  static join(page: Page, address: string, code: string, name: string, watches: boolean): Player;
  /** Opens the timing lab. `query` is names and values in turn: `lesson`, `preset`, dials and `at`. */
  static lab(page: Page, query: string[]): Player;

  /** Runs the ticks that are due and draws. Call it on every animation frame, with that frame's time. */
  frame(nowMs: number): void;
  /** Where the last frame's RGBA bytes are in the module's memory. The place and the size may change on any frame. */
  pixels(): number;
  width(): number;
  height(): number;

  /** `code` and `text` are a keyboard event's `code`, and its `key` if that is one character. */
  key(code: string, down: boolean, repeats: boolean, text: string): void;
  /** Whether a key means something now, so that the browser should not act on it too. */
  wantsKey(code: string): boolean;
  releaseKeys(): void;
  /** What each player's pad holds. From bit 0: up, down, left, right, a, b, x, y, l, r, start, select. */
  pads(first: number, second: number, third: number, fourth: number): void;
  /** Whether it is in a room, whose other players need it to run on while the page is hidden. */
  isOnline(): boolean;
  /** Tells them that it is leaving. */
  sayGoodbye(): void;
  /** What the touch controls hold, in the same bits. It is player 1's, and is never remapped. */
  touch(buttons: number): void;
  /** Where the mouse or a finger is, in the pixels of the last frame, and whether it is pressed. */
  pointer(x: number, y: number, down: boolean): void;
  setPaused(paused: boolean): void;
  /** In device pixels. The viewers and the help screen are drawn at about this size. */
  setWindowSize(width: number, height: number): void;

  /** Starts making sound for a device of this rate. */
  openSound(rate: number): void;
  /** The device's next samples: all the left ones, then all the right. Take them at the pace of its clock. */
  sound(count: number): Float32Array<ArrayBuffer>;

  /** Whether the player has asked for fullscreen, by F11 or in the options. It starts false. */
  fullscreen(): boolean;
  /** Says that the browser has entered or left it. */
  setFullscreen(on: boolean): void;
  /** `whole`, `fit` or `stretch`. */
  scaling(): string;
  /** Whether the frame is to have the scanlines and the mask of a television. */
  crt(): boolean;
  /** The width of one of the frame's pixels over its height. */
  pixelShape(): number;
  /** JSON: a `LabOutline` for the lab, a `DroppedOutline` in the web player, and otherwise null. */
  outline(): string;
  /** Has the page download the lab's `csv` or `svg`, or in the web player, the `replay`. */
  files(kind: string): void;
  /** What the keys of this game's saves and settings begin with. */
  savesFolder(): string;
  /** JSON: `ticks`, `hash`, `level`, `hero` (a box or null), and `best` (ticks for each level that has been won). */
  status(): string;
}

/** Plays a replay. Gives each tick's state hash in hex, and last, the final picture as a base64 PNG. */
export function playBack(rom: Uint8Array, replay: Uint8Array): string[];

/** Has `report` called with the message of any panic, just before the call that met it throws. */
export function onPanic(report: (message: string) => void): void;

export default function init(options: { module_or_path: BufferSource }): Promise<{ memory: WebAssembly.Memory }>;
