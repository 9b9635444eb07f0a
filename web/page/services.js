// What the runtime asks of the page.

import { Socket } from "./socket.js";
import { isHandheld } from "./touch.js";

/** How long the browser is given to start reading a download. */
const DOWNLOAD_MS = 60_000;

/**
 * Offers a file to the player.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * @param {string} prefix
 * @returns {Record<string, string>} All that is stored under keys that begin so.
 */
export function storedUnder(prefix) {
  try {
    return Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)));
  } catch {
    // A frame may be denied storage, and then has nothing stored.
    return {};
  }
}

/**
 * @param {import("./pads.js").Pads} pads
 * @returns {import("./runtime.js").Page}
 */
export function services(pads) {
  return {
    read(key) {
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    write: (key, text) => localStorage.setItem(key, text),
    remove: (key) => localStorage.removeItem(key),
    download,
    rumble: (player, strength, ms) => pads.rumble(player, strength, ms),
    isHandheld,
    log: (line) => console.log(line),
    canLeave: () => false,
    leave() {},
    connect: (address) => new Socket(address),
  };
}
