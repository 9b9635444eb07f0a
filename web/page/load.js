// Fetches the runtime and the game.

import { messageOf } from "./dom.js";

/** A module whose one function is `v128.const 0; drop`. */
const SIMD_PROBE = Uint8Array.from(
  [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 4, 1, 0x60, 0, 0],
    [3, 2, 1, 0],
    [10, 23, 1, 21, 0, 0xfd, 12, ...new Uint8Array(16), 0x1a, 0x0b],
  ].flat(),
);

/** Throws if this browser cannot run the runtime. */
export function requireSimd() {
  if (typeof WebAssembly === "object" && WebAssembly.validate(SIMD_PROBE)) return;
  throw new Error(
    "This browser lacks WebAssembly SIMD, or has it switched off.\n\nTry a recent Chrome, Edge, Firefox or Safari.",
  );
}

/**
 * Reads a file that lies beside the page, whatever type its host says that it has.
 * @param {string} name
 * @param {(bytes: number) => void} received Called with the size of each piece.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchFile(name, received) {
  try {
    // Asking the host each time keeps an old runtime from meeting a game that has been uploaded since.
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      received(piece.value.length);
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  } catch (cause) {
    throw new Error(`${name} could not be loaded: ${messageOf(cause)}`, { cause });
  }
}
