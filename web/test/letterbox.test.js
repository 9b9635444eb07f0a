import assert from "node:assert/strict";
import { test } from "node:test";
import { letterbox } from "../page/letterbox.js";

test("the picture is a whole multiple in the middle, fits, stretches, or shrinks", () => {
  /** @type {(width: number, height: number, scaling: string) => number[]} */
  const place = (width, height, scaling) =>
    Object.values(letterbox({ width: 256, height: 240 }, { width, height }, scaling));
  assert.deepEqual(place(1920, 1080, "whole"), [448, 60, 1024, 960]);
  assert.deepEqual(place(1920, 1080, "fit"), [384, 0, 1152, 1080]);
  assert.deepEqual(place(1920, 1080, "stretch"), [0, 0, 1920, 1080]);
  assert.deepEqual(place(128, 500, "whole"), [0, 190, 128, 120]);
  const television = letterbox({ width: 256, height: 240 }, { width: 1920, height: 1080 }, "fit", 8 / 7);
  assert.deepEqual(Object.values(television), [301, 0, 1317, 1080]);
});
