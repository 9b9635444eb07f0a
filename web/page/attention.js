// Pauses the game while its player is elsewhere.

import { element, focusScreen, isDialogOpen } from "./dom.js";

/**
 * A frame does not take the focus from the page round it. It shows its game running, and asks for a click.
 * @param {import("./runtime.js").Running} player
 * @param {AbortSignal} signal
 */
export function watchAttention(player, signal) {
  const hint = element("hint", HTMLElement);
  let hasBeenFocused = false;

  /** @param {boolean} focused */
  const update = (focused) => {
    hasBeenFocused ||= focused;
    hint.hidden = focused;
    if (!focused || isDialogOpen()) player.releaseKeys();
    player.setPaused(document.hidden || isDialogOpen() || (hasBeenFocused && !focused));
  };

  const dialogs = new MutationObserver(() => {
    if (!isDialogOpen()) focusScreen();
    update(document.hasFocus());
  });
  for (const dialog of document.querySelectorAll("dialog")) dialogs.observe(dialog, { attributeFilter: ["open"] });
  signal.addEventListener("abort", () => dialogs.disconnect());

  window.addEventListener("focus", () => update(true), { signal });
  window.addEventListener("blur", () => update(false), { signal });
  document.addEventListener("visibilitychange", () => update(document.hasFocus()), { signal });
  // The touch controls cancel their touches, and so would bring no focus by themselves.
  for (const type of ["pointerdown", "pointerup"]) {
    window.addEventListener(type, () => document.hasFocus() || focusScreen(), { signal });
  }
  if (window.parent === window) focusScreen();
  update(document.hasFocus());
}
