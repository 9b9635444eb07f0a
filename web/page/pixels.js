/**
 * The last frame, where it lies in the runtime's memory. The view must be made afresh each time, since the memory's
 * buffer is replaced whenever it grows.
 * @param {import("./runtime.js").Player} player
 * @param {WebAssembly.Memory} memory
 * @returns {Uint8ClampedArray<ArrayBuffer>}
 */
export function pixelsOf(player, memory) {
  return new Uint8ClampedArray(memory.buffer, player.pixels(), player.width() * player.height() * 4);
}
