/**
 * The element of index.html that has this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has lost its #${id}.`);
  return found;
}

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Gives the keys back to the game. Left with the focus, a button would take Space and Enter for itself. */
export function focusScreen() {
  element("screen", HTMLElement).focus({ preventScroll: true });
}

/** @returns {boolean} Whether a dialog stands in front of the game. */
export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
