// The console's buttons, as the bits that the runtime takes.

const NAMES = ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select"];

/** The tangent of 22.5°, which gives each of the eight directions an equal share of the circle. */
const DIAGONAL = 0.414;

/**
 * @param {string | undefined} name
 * @returns {number} The button's bit, or 0 if there is no such button.
 */
export function bit(name) {
  const index = NAMES.indexOf(name ?? "");
  return index < 0 ? 0 : 1 << index;
}

/**
 * The directions that a push holds.
 * @param {number} x Rightwards.
 * @param {number} y Downwards.
 * @param {number} diagonal How far, as a tangent, a push must stray from an axis to count on the other too.
 * @returns {number}
 */
export function directions(x, y, diagonal = DIAGONAL) {
  const across = Math.abs(x) > Math.abs(y) * diagonal ? bit(x < 0 ? "left" : "right") : 0;
  const along = Math.abs(y) > Math.abs(x) * diagonal ? bit(y < 0 ? "up" : "down") : 0;
  return across | along;
}
