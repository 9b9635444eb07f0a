import assert from "node:assert/strict";
import { test } from "node:test";
import { exportWeb } from "./support/command.js";
import { fingers, PHONE } from "./support/fingers.js";
import { boxOf, frames, moves, play, startGame, until } from "./support/game.js";

const foxfire = exportWeb(":foxfire");

for (const [shape, viewport] of Object.entries({
  upright: { width: 390, height: 750 },
  sideways: { width: 750, height: 340 },
})) {
  test(`on a phone held ${shape}, fingers start the game, slide across the d-pad, and hold two buttons`, async (t) => {
    const tab = await play(t, foxfire, { ...PHONE, viewport });
    const hold = await fingers(tab);
    /** @param {string} names */
    const lit = (names) =>
      until(`the lit buttons are "${names}"`, async () => {
        return names === (await tab.$$eval(".held", (all) => all.map((lamp) => lamp.dataset.button).join(" ")));
      });

    await startGame(tab, () => hold("a").then(() => hold()));
    await moves(tab, "x", 24, () => hold("right"));
    await moves(tab, "x", -16, () => hold("left"));
    await moves(tab, "y", -8, () => hold("left", "a"));
    await lit("left a");
    for (const button of ["b", "x", "y", "l", "r", "select", "start"]) {
      await hold("left", button);
      await lit(`left ${button}`);
    }
    await hold();
    await lit("");
  });
}

test("on a desktop the controls come with the first touch, and go with the next key", async (t) => {
  const tab = await play(t, foxfire);
  assert.equal(await tab.isVisible("#dpad"), false);
  await tab.dispatchEvent("#screen", "pointerdown", { pointerType: "touch" });
  assert.equal(await tab.isVisible("#dpad"), true);
  await tab.keyboard.press("ArrowDown");
  assert.equal(await tab.isVisible("#dpad"), false);
});

test("no control lies over the picture or another control, on any phone held either way", async (t) => {
  const tab = await play(t, foxfire, PHONE);
  const buttons = ["l", "r", "select", "start"].map((name) => `[data-button=${name}]`);
  const parts = ["#screen", "#dpad", "#face", "#open-menu", "#fullscreen", ...buttons];
  for (const [long, short] of /** @type {const} */ ([
    [568, 320],
    [667, 375],
    [844, 390],
    [932, 430],
    [1024, 768],
  ])) {
    for (const viewport of [
      { width: long, height: short },
      { width: short, height: long },
    ]) {
      await tab.setViewportSize(viewport);
      await frames(tab, 3);
      const boxes = await Promise.all(parts.map((part) => boxOf(tab, part)));
      for (const [index, a] of boxes.entries()) {
        const where = `at ${viewport.width}×${viewport.height}, ${parts[index]}`;
        const isOnScreen = a.x >= 0 && a.y >= 0 && a.x + a.width <= viewport.width && a.y + a.height <= viewport.height;
        assert.ok(isOnScreen, `${where} is off the screen`);
        for (const [other, b] of boxes.slice(0, index).entries()) {
          const isApart =
            a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;
          assert.ok(isApart, `${where} overlaps ${parts[other]}`);
        }
      }
      assert.ok(Number(boxes[0]?.width) >= 0.55 * viewport.width, `at ${viewport.width}, the picture is small`);
    }
  }
});
