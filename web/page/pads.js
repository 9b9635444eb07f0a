// Game pads. The first to be used is player 1's, the next player 2's, and so on; an unplugged one gives up its seat.

import { bit, directions } from "./buttons.js";

/** A stick counts from this far out, and goes on counting until it is back within the second. */
const DEAD_ZONE = { out: 0.4, back: 0.3 };
/** The Gamepad API's standard layout. The two gaps are the sticks' clicks. */
const STANDARD = ["a", "x", "b", "y", "l", "r", "l", "r", "select", "start", "", "", "up", "down", "left", "right"];
/** Plain USB pads, which browsers do not map, number their buttons in this order. */
const PLAIN = ["y", "x", "a", "b", "l", "r", "l", "r", "select", "start"];

/** @typedef {{ index: number, pushed: boolean }} Seat */

/** @returns {Gamepad[]} */
function connected() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // The API is missing from some insecure pages, and a frame may be denied it.
    return [];
  }
}

/**
 * What a pad holds. The seat remembers whether its stick is out.
 * @param {Gamepad} pad
 * @param {Seat} seat
 * @returns {number}
 */
function read(pad, seat) {
  const layout = pad.mapping === "standard" ? STANDARD : PLAIN;
  const [x = 0, y = 0] = pad.axes;
  seat.pushed = Math.hypot(x, y) > (seat.pushed ? DEAD_ZONE.back : DEAD_ZONE.out);
  const stick = seat.pushed ? directions(x, y) : 0;
  return pad.buttons.reduce((held, button, index) => (button.pressed ? held | bit(layout[index]) : held), stick);
}

export class Pads {
  /** @type {(Seat | null)[]} */
  #seats = [null, null, null, null];
  #connected;

  /** @param {() => Gamepad[]} source Lists the pads that are plugged in. */
  constructor(source = connected) {
    this.#connected = source;
  }

  /** @returns {[number, number, number, number]} What each player holds now. */
  poll() {
    const pads = this.#connected();
    this.#seats = this.#seats.map((seat) => (pads.some((pad) => pad.index === seat?.index) ? seat : null));
    /** @type {[number, number, number, number]} */
    const held = [0, 0, 0, 0];
    for (const pad of pads) {
      const own = this.#seats.findIndex((seat) => seat?.index === pad.index);
      const place = own < 0 ? this.#seats.indexOf(null) : own;
      if (place < 0) continue;
      const seat = this.#seats[place] ?? { index: pad.index, pushed: false };
      held[place] = read(pad, seat);
      // Only a deliberate move takes a seat, so a pad that lies drifting on the desk does not.
      if (held[place]) this.#seats[place] = seat;
    }
    return held;
  }

  /**
   * Shakes a player's pad, if it can shake.
   * @param {number} player
   * @param {number} strength From 0 to 1.
   * @param {number} ms
   */
  rumble(player, strength, ms) {
    const pad = this.#connected().find((pad) => pad.index === this.#seats[player]?.index);
    const effect = { duration: ms, strongMagnitude: strength, weakMagnitude: strength };
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}
