// Tells the runtime where the mouse or a finger is, in the pixels of its frame.

import { element, isDialogOpen } from "./dom.js";

/**
 * @param {import("./runtime.js").Running} player
 * @param {AbortSignal} signal
 */
export function connectPointer(player, signal) {
  const canvas = element("screen", HTMLCanvasElement);

  /** @param {PointerEvent} event */
  const report = (event) => {
    const isOnButton = event.target instanceof Element && event.target.closest("button") !== null;
    if (!event.isPrimary || isOnButton || isDialogOpen()) return;
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    player.pointer(Math.floor(x), Math.floor(y), (event.buttons & 1) === 1);
  };

  // The touch controls lie over the canvas, so it is the window that is listened to.
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, report, { signal });
  }
}
