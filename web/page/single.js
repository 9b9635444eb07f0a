// What the pages have in common that run one game, on the page's own thread.

import { showError, showProgress } from "./cover.js";
import { fetchFile, requireSimd } from "./load.js";
import { Pads } from "./pads.js";
import { pixelsOf } from "./pixels.js";
import { run } from "./run.js";
import init, { onPanic } from "./runtime.js";
import { services } from "./services.js";

export class SinglePage {
  #pads = new Pads();
  /** It is aborted at the first error. */
  life = new AbortController();
  services = services(this.#pads);
  #bytesReceived = 0;

  /**
   * Does the page's work, and shows whatever goes wrong with it.
   * @param {(page: SinglePage) => Promise<void>} work
   */
  static open(work) {
    const page = new SinglePage();
    work(page).catch((error) => page.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.life.abort();
    showError(error);
  }

  /**
   * Reads one of the files that the loading bar counts.
   * @param {string} name
   */
  fetch(name) {
    return fetchFile(name, (bytes) => {
      this.#bytesReceived += bytes;
      showProgress(this.#bytesReceived / Number(document.body.dataset.bytes));
    });
  }

  /** @returns {Promise<WebAssembly.Memory>} */
  async loadRuntime() {
    requireSimd();
    const { memory } = await init({ module_or_path: await this.fetch("runtime_bg.wasm") });
    onPanic((message) => this.#fail(`The game has met a bug, and cannot go on.\n\n${message}`));
    return memory;
  }

  /**
   * @param {import("./runtime.js").Player} player
   * @param {WebAssembly.Memory} memory
   * @param {() => void} [afterFrame]
   */
  run(player, memory, afterFrame) {
    window.addEventListener("pagehide", () => player.sayGoodbye(), { signal: this.life.signal });
    const pixels = () => pixelsOf(player, memory);
    return run({ player, pixels, pads: this.#pads, signal: this.life.signal, afterFrame });
  }
}
