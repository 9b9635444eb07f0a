import assert from "node:assert/strict";
import { test } from "node:test";
import { exportWeb } from "./support/command.js";
import { fingers, PHONE } from "./support/fingers.js";
import { moves, play, startGame, until } from "./support/game.js";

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
    for (const button of ["b", "x", "select", "start"]) {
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
