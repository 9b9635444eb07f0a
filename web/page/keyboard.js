/**
 * Gives keys to the player, but for the browser's own shortcuts.
 * @param {import("./runtime.js").Player} player
 * @param {AbortSignal} signal
 */
export function connectKeyboard(player, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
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
