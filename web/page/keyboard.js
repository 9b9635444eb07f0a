import { isDialogOpen } from "./dom.js";

/** These work the page's own buttons, while one of those has the focus. */
const BUTTON_KEYS = ["Enter", "NumpadEnter", "Space", "Tab"];

/**
 * Gives keys to the player, but for the browser's own shortcuts.
 * @param {import("./runtime.js").Running} player
 * @param {AbortSignal} signal
 */
export function connectKeyboard(player, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isOnButton = event.target instanceof Element && event.target.closest("button, a") !== null;
    if (isDialogOpen() || (isOnButton && BUTTON_KEYS.includes(event.code))) return;
    // Windows reports AltGr, which types characters, as Ctrl with Alt.
    const types = event.getModifierState("AltGraph");
    if (event.metaKey || (event.ctrlKey && !types)) return;
    if (event.altKey && event.code === "Enter") {
      if (!event.repeat) player.setFullscreen(!player.fullscreen());
      return;
    }
    if (player.wantsKey(event.code) && (types || !event.altKey)) event.preventDefault();
    player.key(event.code, true, event.repeat, [...event.key].length === 1 ? event.key : "");
  };

  /** @param {KeyboardEvent} event */
  const release = (event) => {
    // macOS keeps quiet about keys that come up while Command is down.
    if (event.key === "Meta") player.releaseKeys();
    else player.key(event.code, false, false, "");
  };

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", release, { signal });
}
