// Keeps the browser's fullscreen and the player's setting in step, whichever of them changes.

import { element, focusScreen } from "./dom.js";

/** How long the button stays after the pointer has stopped. */
const LINGER_MS = 2500;

export class Fullscreen {
  #button = element("fullscreen", HTMLButtonElement);
  #player;
  /** The setting when it was last acted on. */
  #wanted = false;
  #fading = 0;

  /**
   * @param {import("./runtime.js").Running} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    this.#button.hidden = !document.fullscreenEnabled;
    this.#button.addEventListener("click", () => this.#toggle(), { signal });
    document.addEventListener("fullscreenchange", () => this.#settle(), { signal });
    for (const type of ["pointermove", "pointerdown"]) window.addEventListener(type, () => this.#stir(), { signal });
    this.#stir();
    this.#settle();
  }

  /** Follows the setting. Browsers allow that for a few seconds after the key or the click that changed it. */
  update() {
    const wanted = this.#player.fullscreen();
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#request(wanted).catch(() => this.#settle());
  }

  /** @param {boolean} on */
  async #request(on) {
    await (on ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen());
  }

  #toggle() {
    this.#player.setFullscreen(!this.#wanted);
    this.update();
    focusScreen();
  }

  /** Takes the browser's word for how things are. */
  #settle() {
    this.#wanted = Boolean(document.fullscreenElement);
    this.#player.setFullscreen(this.#wanted);
    this.#button.setAttribute("aria-pressed", String(this.#wanted));
  }

  #stir() {
    document.body.classList.remove("idle");
    clearTimeout(this.#fading);
    this.#fading = window.setTimeout(() => document.body.classList.add("idle"), LINGER_MS);
  }
}
