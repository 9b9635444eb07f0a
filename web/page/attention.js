// Pauses the game while its player is elsewhere.

import { element } from "./dom.js";

/**
 * A frame does not take the focus from the page round it. It shows its game running, and asks for a click.
 * @param {import("./runtime.js").Player} player
 * @param {AbortSignal} signal
 */
export function watchAttention(player, signal) {
  const hint = element("hint", HTMLElement);
  const takeFocus = () => element("screen", HTMLElement).focus({ preventScroll: true });
  let hasBeenFocused = false;

  /** @param {boolean} focused */
  const update = (focused) => {
    hasBeenFocused ||= focused;
    hint.hidden = focused;
    if (!focused) player.releaseKeys();
    player.setPaused(document.hidden || (hasBeenFocused && !focused));
  };

  window.addEventListener("focus", () => update(true), { signal });
  window.addEventListener("blur", () => update(false), { signal });
  document.addEventListener("visibilitychange", () => update(document.hasFocus()), { signal });
  // The touch controls cancel their touches, and so would bring no focus by themselves.
  for (const type of ["pointerdown", "pointerup"]) {
    window.addEventListener(type, () => document.hasFocus() || takeFocus(), { signal });
  }
  if (window.parent === window) takeFocus();
  update(document.hasFocus());
}
