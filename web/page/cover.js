// What stands in front of the game: the title, with the loading bar or an error.

import { element, messageOf } from "./dom.js";

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  const bar = element("bar", HTMLElement);
  const percent = Math.round(Math.min(share, 1) * 100);
  bar.style.setProperty("--done", `${percent}%`);
  bar.setAttribute("aria-valuenow", String(percent));
}

/** @param {string} title */
export function showLoading(title) {
  element("title", HTMLElement).textContent = title;
  showProgress(0);
  document.body.dataset.state = "loading";
}

export function uncover() {
  document.body.dataset.state = "playing";
}

/**
 * Only the first error is shown, since later ones follow from it.
 * @param {unknown} error
 */
export function showError(error) {
  console.error(error);
  if (document.body.dataset.state === "failed") return;
  document.body.dataset.state = "failed";
  element("error", HTMLElement).textContent = messageOf(error);
}
