// Connects a game to the browser's screen, sound and controls, and runs it.

import { watchAttention } from "./attention.js";
import { uncover } from "./cover.js";
import { Fullscreen } from "./fullscreen.js";
import { connectKeyboard } from "./keyboard.js";
import { connectPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { connectTouch } from "./touch.js";

/**
 * @typedef {object} Session
 * @property {import("./runtime.js").Running} player
 * @property {() => Uint8ClampedArray<ArrayBuffer>} pixels Gives the last frame.
 * @property {import("./pads.js").Pads} pads
 * @property {AbortSignal} signal Ends it, and disconnects everything from the player.
 * @property {() => void} [afterFrame]
 */

/** A hidden page gets no animation frames. Online, a timer stands in for them after this long. */
const HIDDEN_FRAME_MS = 50;

/**
 * @param {boolean} mustGoOn Whether there is to be a frame even if the page is hidden.
 * @returns {Promise<number>} The frame's time.
 */
function nextFrame(mustGoOn) {
  return new Promise((begin) => {
    const request = requestAnimationFrame((now) => {
      clearTimeout(timer);
      begin(now);
    });
    const standIn = () => {
      cancelAnimationFrame(request);
      begin(performance.now());
    };
    const timer = mustGoOn ? setTimeout(standIn, HIDDEN_FRAME_MS) : undefined;
  });
}

/**
 * @param {Session} session
 * @returns {Promise<void>} It is kept when the session ends, and broken by any error in the game.
 */
export async function run({ player, pixels, pads, signal, afterFrame }) {
  const screen = new Screen(player, pixels);
  uncover();
  connectKeyboard(player, signal);
  connectTouch(player, signal);
  connectPointer(player, signal);
  watchAttention(player, signal);
  const fullscreen = new Fullscreen(player, signal);
  const speaker = new Speaker(player, signal);

  while (true) {
    const now = await nextFrame(player.isOnline());
    if (signal.aborted) return;
    const held = pads.poll();
    if (held.some(Boolean)) speaker.wake();
    player.pads(...held);
    screen.measure();
    await player.frame(now);
    if (signal.aborted) return;
    speaker.update();
    screen.present();
    fullscreen.update();
    afterFrame?.();
  }
}
