// Loads and runs a game away from the page's thread, so that no map, however large, can freeze the page.

import { messageOf } from "../dom.js";
import { fetchFile } from "../load.js";
import { pixelsOf } from "../pixels.js";

/** @typedef {typeof import("../runtime.js")} Runtime */
/** @typedef {import("./given.js").Given} Given */

/** A browser acts on these keys unless it is told at once not to, so the page must know beforehand which are wanted. */
const BROWSER_KEYS = [
  ..."ArrowUp ArrowDown ArrowLeft ArrowRight Space Tab Enter Backspace Slash Quote Backquote".split(" "),
  ..."PageUp PageDown Home End KeyW KeyA KeyS KeyD KeyZ KeyX".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];

/** @param {string} name @param {unknown[]} values */
const tell = (name, ...values) => postMessage({ name, values });

/**
 * Gives some files to the lean runtime, or to the one that has every decoder.
 * @param {Given[]} files
 * @param {boolean} withDecoders
 */
async function gather(files, withDecoders) {
  const folder = new URL(withDecoders ? "../full/" : "../", import.meta.url);
  const module = await fetchFile(new URL("runtime_bg.wasm", folder).href, (bytes) => tell("received", bytes));
  /** @type {Runtime} */
  const runtime = await import(new URL("runtime.js", folder).href);
  const { memory } = await runtime.default({ module_or_path: module });
  runtime.onPanic((message) => tell("panicked", message));
  const dropped = new runtime.Dropped();
  for (const [path, file] of files) dropped.add(path, new Uint8Array(await file.arrayBuffer()));
  return { dropped, memory };
}

/** What the page can ask for. Each method's result is sent back. */
export class Game {
  /** @type {Awaited<ReturnType<typeof gather>> | undefined} */
  #gathered;
  /** @type {import("../runtime.js").Player | undefined} */
  #player;

  /**
   * @param {Given[]} files
   * @returns {Promise<import("../runtime.js").Loaded>}
   */
  async load(files) {
    this.#gathered = await gather(files, false);
    if (this.#gathered.dropped.needsDecoders()) {
      this.#gathered.dropped.free();
      this.#gathered = await gather(files, true);
    }
    return JSON.parse(this.#gathered.dropped.load());
  }

  /** @param {Given[]} files */
  async pack(files) {
    return (await gather(files, true)).dropped.pack();
  }

  /**
   * A worker has no storage, so it is given a copy, and sends back whatever it writes.
   * @param {Record<string, string>} stored
   * @param {boolean} isHandheld
   * @returns {string | undefined} What the keys of the game's saves begin with.
   */
  play(stored, isHandheld) {
    const storage = new Map(Object.entries(stored));
    this.#player = this.#gathered?.dropped.play({
      read: (key) => storage.get(key) ?? null,
      write(key, text) {
        storage.set(key, text);
        tell("write", key, text);
      },
      remove(key) {
        storage.delete(key);
        tell("remove", key);
      },
      download: (...values) => tell("download", ...values),
      rumble: (...values) => tell("rumble", ...values),
      log: (line) => tell("log", line),
      isHandheld: () => isHandheld,
      canLeave: () => true,
      leave: () => tell("leave"),
    });
    return this.#player?.savesFolder();
  }

  /**
   * Calls one of the player's own methods.
   * @param {keyof import("../runtime.js").Player} name
   * @param {unknown[]} values
   * @returns {unknown}
   */
  call(name, ...values) {
    return this.#player && Reflect.apply(this.#player[name], this.#player, values);
  }

  /**
   * Runs a frame, and gives all that the page needs to show it.
   * @param {number} now
   */
  frame(now) {
    const player = this.#player;
    if (!player || !this.#gathered) throw new Error("No game has been started.");
    player.frame(now);
    return {
      pixels: pixelsOf(player, this.#gathered.memory).slice(),
      width: player.width(),
      height: player.height(),
      fullscreen: player.fullscreen(),
      scaling: player.scaling(),
      crt: player.crt(),
      pixelShape: player.pixelShape(),
      wantedKeys: BROWSER_KEYS.filter((code) => player.wantsKey(code)),
    };
  }
}

const game = new Game();
addEventListener("message", async (/** @type {MessageEvent<{ id: number, name: keyof Game, values: [] }>} */ event) => {
  const { id, name, values } = event.data;
  try {
    const result = await Reflect.apply(game[name], game, values);
    postMessage({ id, result }, { transfer: result?.pixels ? [result.pixels.buffer] : [] });
  } catch (error) {
    postMessage({ id, error: messageOf(error) });
  }
});
