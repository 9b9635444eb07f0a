// The page's end of the worker that a game runs in.

/** @typedef {import("./worker.js").Game} Game */
/** @typedef {import("../runtime.js").Running} Running */

/** A worker, and the questions that it has still to answer. */
export class Link {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { keep: (result: never) => void, fail: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * @param {Record<string, (...values: never[]) => unknown>} listeners They hear what the worker says unasked.
   * @param {AbortSignal} signal Ends the worker. Its questions are then never answered.
   */
  constructor(listeners, signal) {
    /** @type {typeof listeners} */
    const all = { ...listeners, panicked: (message) => this.#failAll(`Tilebeam has met a bug.\n\n${message}`) };
    this.#worker.addEventListener("message", ({ data }) => {
      if (signal.aborted) return;
      if ("name" in data) return all[data.name]?.(.../** @type {never[]} */ (data.values));
      const question = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("error" in data) question?.fail(new Error(data.error));
      else question?.keep(/** @type {never} */ (data.result));
    });
    this.#worker.addEventListener("error", () => this.#failAll("The player's scripts could not be loaded."));
    signal.addEventListener("abort", () => this.#worker.terminate());
  }

  /** @param {string} message */
  #failAll(message) {
    for (const { fail } of this.#waiting.values()) fail(new Error(message));
    this.#waiting.clear();
  }

  /**
   * @template {keyof Game} Name
   * @param {Name} name
   * @param {Parameters<Game[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Game[Name]>>>}
   */
  ask(name, ...values) {
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, values });
    return new Promise((keep, fail) => this.#waiting.set(id, { keep, fail }));
  }
}

/**
 * Stands in for the player in a worker. Events are passed on, and questions are answered from the last frame.
 * @param {Link} link
 * @returns {{ player: Running, pixels: () => Uint8ClampedArray<ArrayBuffer> }}
 */
export function remotePlayer(link) {
  /** @type {ReturnType<Game["frame"]> | undefined} */
  let last;
  /** A frame that is on its way knows nothing of a change of fullscreen since it was asked for. */
  let fullscreen = { on: false };

  /**
   * If a call fails, so does the next frame, and that is where it is reported.
   * @param {Parameters<Game["call"]>[0]} name
   * @returns {(...values: unknown[]) => void}
   */
  function send(name) {
    return (...values) => void link.ask("call", name, ...values).catch(() => {});
  }

  /** @type {Running} */
  const player = {
    async frame(now) {
      const before = fullscreen;
      last = await link.ask("frame", now);
      if (fullscreen === before) fullscreen = { on: last.fullscreen };
    },
    setFullscreen(on) {
      fullscreen = { on };
      send("setFullscreen")(on);
    },
    key: send("key"),
    releaseKeys: send("releaseKeys"),
    pads: send("pads"),
    touch: send("touch"),
    pointer: send("pointer"),
    setPaused: send("setPaused"),
    setWindowSize: send("setWindowSize"),
    openSound: send("openSound"),
    sound: async (count) => /** @type {Float32Array<ArrayBuffer>} */ (await link.ask("call", "sound", count)),
    status: async () => String(await link.ask("call", "status")),
    isOnline: () => false,
    fullscreen: () => fullscreen.on,
    width: () => last?.width ?? 0,
    height: () => last?.height ?? 0,
    scaling: () => last?.scaling ?? "fit",
    crt: () => last?.crt ?? false,
    pixelShape: () => last?.pixelShape ?? 1,
    wantsKey: (code) => last?.wantedKeys.includes(code) ?? false,
  };
  return { player, pixels: () => last?.pixels ?? new Uint8ClampedArray() };
}
