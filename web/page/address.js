// The lab's lesson and dials, in the page's address.

/** Browsers refuse a page that rewrites its address more than a few times a second. */
const REWRITE_MS = 400;

/** @returns {string[]} Names and values in turn. */
export function readAddress() {
  return [...new URLSearchParams(location.search)].flat();
}

/**
 * Keeps the address such that it would open the lab as it is now.
 * @param {import("./runtime.js").Player} player
 * @param {AbortSignal} signal
 */
export function keepAddress(player, signal) {
  const timer = setInterval(() => {
    const words = player.query();
    const query = new URLSearchParams();
    for (let index = 0; index < words.length; index += 2) query.append(words[index] ?? "", words[index + 1] ?? "");
    const address = new URL(location.href);
    address.search = String(query);
    try {
      if (address.href !== location.href) history.replaceState(null, "", address);
    } catch {
      // A sandboxed frame may not have its address changed.
      clearInterval(timer);
    }
  }, REWRITE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
