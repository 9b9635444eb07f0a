// What the runtime asks of the page.

import { isHandheld } from "./touch.js";

/** How long the browser is given to start reading a download. */
const DOWNLOAD_MS = 60_000;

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
        // A frame may be denied storage, and then has nothing stored.
        return null;
      }
    },
    write: (key, text) => localStorage.setItem(key, text),
    remove: (key) => localStorage.removeItem(key),
    download(name, bytes) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([bytes]));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    },
    rumble: (player, strength, ms) => pads.rumble(player, strength, ms),
    isHandheld,
    log: (line) => console.log(line),
  };
}
