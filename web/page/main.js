// Loads the runtime and the game, connects them to the browser, and runs them.

import { keepAddress, readAddress } from "./address.js";
import { watchAttention } from "./attention.js";
import { showError, showProgress, uncover } from "./cover.js";
import { element } from "./dom.js";
import { Fullscreen } from "./fullscreen.js";
import { connectKeyboard } from "./keyboard.js";
import { fetchFile, requireSimd } from "./load.js";
import { Pads } from "./pads.js";
import { connectPointer } from "./pointer.js";
import init, { onPanic, Player } from "./runtime.js";
import { Screen } from "./screen.js";
import { services } from "./services.js";
import { Speaker } from "./speaker.js";
import { connectTouch } from "./touch.js";

const isLab = document.body.dataset.kind === "lab";
/** Aborted at the first error, which disconnects everything from the runtime. */
const life = new AbortController();

/** @param {unknown} error */
function fail(error) {
  life.abort();
  showError(error);
}

/** @returns {Promise<{ memory: WebAssembly.Memory, rom: Uint8Array | null }>} */
async function load() {
  requireSimd();
  let bytes = 0;
  /** @param {number} more */
  const received = (more) => {
    bytes += more;
    showProgress(bytes / Number(document.body.dataset.bytes));
  };
  const [{ memory }, rom] = await Promise.all([
    fetchFile("runtime_bg.wasm", received).then((wasm) => init({ module_or_path: wasm })),
    isLab ? null : fetchFile("game.tbrom", received),
  ]);
  onPanic((message) => fail(`Tilebeam has met a bug of its own. Reload the page to go on.\n\n${message}`));
  return { memory, rom };
}

/**
 * @param {import("./runtime.js").Page} page
 * @returns {Player}
 */
function openLab(page) {
  const query = readAddress();
  try {
    return Player.lab(page, query);
  } catch (error) {
    element("way-out", HTMLElement).hidden = query.length === 0;
    throw error;
  }
}

async function start() {
  const { memory, rom } = await load();
  const { signal } = life;
  const pads = new Pads();
  const player = rom ? Player.game(services(pads), rom) : openLab(services(pads));
  const screen = new Screen(player, memory);
  uncover();
  connectKeyboard(player, signal);
  connectTouch(player, signal);
  connectPointer(player, signal);
  watchAttention(player, signal);
  if (isLab) keepAddress(player, signal);
  const fullscreen = new Fullscreen(player, signal);
  const speaker = new Speaker(player, signal);

  while (true) {
    /** @type {number} */
    const now = await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    const held = pads.poll();
    if (held.some(Boolean)) speaker.wake();
    player.pads(...held);
    screen.measure();
    player.frame(now);
    speaker.update();
    screen.present();
    fullscreen.update();
  }
}

start().catch(fail);
