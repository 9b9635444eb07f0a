// Opens the sound device at the first gesture, since browsers refuse it before one.

import { SoundQueue } from "./queue.js";

/** In seconds: enough for the runtime to play what it holds and fade out. */
const TAIL = 0.1;

export class Speaker {
  #player;
  /** @type {{ context: AudioContext, queue: SoundQueue } | undefined} */
  #device;
  #refused = false;

  /**
   * @param {import("./runtime.js").Running} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    for (const type of ["keydown", "pointerup", "touchend"]) {
      window.addEventListener(type, () => this.wake(), { signal });
    }
    // A hidden tab has no animation frames, and its sound would be cut off with a click.
    document.addEventListener("visibilitychange", () => document.hidden && this.#device?.queue.finish(TAIL), {
      signal,
    });
    signal.addEventListener("abort", () => this.#device?.context.close());
    // The gesture may have come while the game was loading.
    if (navigator.userActivation?.hasBeenActive) this.wake();
  }

  /** Call it on any gesture: the browser may not count the first, and a phone call suspends the device again. */
  wake() {
    if (!this.#device && !this.#refused) this.#open();
    if (this.#device?.context.state !== "running") this.#device?.context.resume().catch(() => {});
  }

  /** Call it on every animation frame, after the ticks. */
  update() {
    if (this.#device?.context.state === "running") this.#device.queue.fill();
  }

  #open() {
    try {
      // An iPhone's silent switch mutes a page unless it says that its sound is what the page is for.
      if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "playback" });
      const context = new AudioContext();
      this.#player.openSound(context.sampleRate);
      this.#device = { context, queue: new SoundQueue(context, (count) => this.#player.sound(count)) };
    } catch (error) {
      this.#refused = true;
      console.warn("The game is silent, since there is no sound device.", error);
    }
  }
}
