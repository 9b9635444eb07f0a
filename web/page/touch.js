// The controls on a touch screen. touch.css places them, and fingers are measured against where it has.

import { bit, directions } from "./buttons.js";
import { element } from "./dom.js";

/** The share of the d-pad's radius in which a thumb rests. */
const REST = 0.2;
/** The tangent of 30°. Diagonals are narrower than on a stick, since a thumb on glass wanders. */
const DIAGONAL = 0.577;
/** How far, in CSS pixels, a button reaches beyond its edge. A thumb between two neighbours holds both. */
const REACH = 12;
/** How far beyond its radius, as a multiple, the d-pad catches a thumb. It then keeps it wherever it slides. */
const CATCH = 1.3;

/** @returns {boolean} Whether a finger is this device's main pointer. */
export function isHandheld() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * Where a finger is from an element's middle, with 1 at its edge.
 * @param {PointerEvent} finger
 * @param {Element} target
 * @param {number} reach Moves the edge outwards.
 * @returns {[number, number]}
 */
function offset(finger, target, reach = 0) {
  const { x, y, width, height } = target.getBoundingClientRect();
  return [
    (finger.clientX - x - width / 2) / (width / 2 + reach),
    (finger.clientY - y - height / 2) / (height / 2 + reach),
  ];
}

/**
 * Shows the controls where fingers are in use, and gives what they hold to the player.
 * @param {import("./runtime.js").Running} player
 * @param {AbortSignal} signal
 */
export function connectTouch(player, signal) {
  const controls = element("controls", HTMLElement);
  const dpad = element("dpad", HTMLElement);
  const buttons = [...controls.querySelectorAll("b")];
  const lamps = [...dpad.querySelectorAll("i"), ...buttons];
  /** @type {Map<number, { steers: boolean, held: number }>} */
  const fingers = new Map();

  /** @param {boolean} shown */
  const show = (shown) => document.body.classList.toggle("touch", shown);

  /** @param {PointerEvent} event */
  const steer = (event) => {
    const [x, y] = offset(event, dpad);
    return Math.hypot(x, y) > REST ? directions(x, y, DIAGONAL) : 0;
  };

  /** @param {PointerEvent} event */
  const under = (event) =>
    buttons
      .filter((button) => button.offsetWidth > 0 && Math.hypot(...offset(event, button, REACH)) <= 1)
      .reduce((held, button) => held | bit(button.dataset.button), 0);

  const report = () => {
    const held = [...fingers.values()].reduce((all, finger) => all | finger.held, 0);
    for (const lamp of lamps) lamp.classList.toggle("held", (held & bit(lamp.dataset.button)) !== 0);
    player.touch(held);
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    finger.held = finger.steers ? steer(event) : under(event);
    report();
  };

  /** @param {PointerEvent} event */
  const land = (event) => {
    controls.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { steers: Math.hypot(...offset(event, dpad)) <= CATCH, held: 0 });
    move(event);
  };

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (fingers.delete(event.pointerId)) report();
  };

  const liftAll = () => {
    fingers.clear();
    report();
  };

  show(isHandheld());
  window.addEventListener("pointerdown", (event) => event.pointerType === "touch" && show(true), { signal });
  window.addEventListener("keydown", (event) => player.wantsKey(event.code) && show(false), { signal });
  window.addEventListener("blur", liftAll, { signal });
  controls.addEventListener("pointerdown", land, { signal });
  controls.addEventListener("pointermove", move, { signal });
  controls.addEventListener("pointerup", lift, { signal });
  controls.addEventListener("pointercancel", lift, { signal });
  // Otherwise a long press opens a menu or a magnifier, and on iOS a double tap zooms.
  for (const type of ["touchstart", "contextmenu"]) {
    controls.addEventListener(type, (event) => event.preventDefault(), { signal, passive: false });
  }
}
