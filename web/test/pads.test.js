import assert from "node:assert/strict";
import { test } from "node:test";
import { bit } from "../page/buttons.js";
import { Pads } from "../page/pads.js";

/**
 * @param {number} index
 * @param {{ pressed?: number[], axes?: number[], mapping?: string, vibrationActuator?: object }} state
 * @returns {Gamepad}
 */
function pad(index, { pressed = [], ...rest } = {}) {
  const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: pressed.includes(button) }));
  return /** @type {Gamepad} */ (/** @type {unknown} */ ({ index, buttons, axes: [], mapping: "standard", ...rest }));
}

function desk() {
  /** @type {Gamepad[]} */
  let plugged = [];
  const pads = new Pads(() => plugged);
  /** @param {Gamepad[]} now */
  const poll = (...now) => {
    plugged = now;
    return pads.poll();
  };
  return { pads, poll };
}

test("pads take seats as they are used, and free them when unplugged", () => {
  const { poll } = desk();
  const [a, b, x] = [pad(7, { pressed: [0] }), pad(3, { pressed: [2] }), pad(9, { pressed: [1] })];
  assert.deepEqual(poll(pad(3, { axes: [0.2, 0] }), a), [bit("a"), 0, 0, 0]);
  assert.deepEqual(poll(b, a, x), [bit("a"), bit("b"), bit("x"), 0]);
  assert.deepEqual(poll(b, pad(7), x), [0, bit("b"), bit("x"), 0]);
  assert.deepEqual(poll(b, x, pad(1, { pressed: [3] })), [bit("y"), bit("b"), bit("x"), 0]);
});

test("a stick has a dead zone that does not chatter, and eight equal directions", () => {
  const { poll } = desk();
  /** @param {number[]} axes */
  const push = (...axes) => poll(pad(0, { axes }))[0];
  const [right, up] = [bit("right"), bit("up")];
  assert.deepEqual([push(0.35), push(0.45), push(0.35), push(0.25), push(0.35)], [0, right, right, 0, 0]);
  assert.deepEqual([push(0.9, -0.3), push(0.9, -0.45), push(0.1, -0.45)], [right, right | up, up]);
});

test("a pad that the browser does not know can still jump and start", () => {
  assert.deepEqual(desk().poll(pad(0, { mapping: "", pressed: [2, 9] })), [bit("a") | bit("start"), 0, 0, 0]);
});

test("only the player's own pad shakes", (t) => {
  const { pads, poll } = desk();
  const playEffect = t.mock.fn(async (/** @type {unknown[]} */ ..._) => {});
  poll(pad(0, { pressed: [0] }), pad(1, { pressed: [0], vibrationActuator: { playEffect } }));
  pads.rumble(0, 1, 50);
  pads.rumble(1, 0.5, 100);
  assert.deepEqual(
    playEffect.mock.calls.map((call) => call.arguments),
    [["dual-rumble", { duration: 100, strongMagnitude: 0.5, weakMagnitude: 0.5 }]],
  );
});
