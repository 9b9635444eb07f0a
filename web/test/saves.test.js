import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportWeb, newFolder, REPOSITORY } from "./support/command.js";
import { downloadBy, frames, isStill, pickBy, play, running, status, until } from "./support/game.js";

const foxfire = exportWeb(":foxfire");
const FORMAT_1 = join(REPOSITORY, "web/test/saves-1.json");

/** @param {import("playwright-core").Page} tab */
const stored = (tab) => tab.evaluate(() => ({ ...localStorage }));

/**
 * @param {import("playwright-core").Page} tab
 * @param {string} file
 */
async function restore(tab, file) {
  await tab.click("#open-menu");
  await Promise.all([tab.waitForEvent("load"), pickBy(tab, "Restore saves", file)]);
  await running(tab);
}

test("saves that are restored in one browser and downloaded again are the same in another", async (t) => {
  const first = await play(t, foxfire);
  await restore(first, FORMAT_1);
  assert.deepEqual((await status(first)).best, { trail: 1234 });
  await first.keyboard.press("u");
  await frames(first, 3);
  await first.click("#open-menu");
  await frames(first, 3);
  assert.ok(await isStill(first));
  const file = await downloadBy(first, "Download saves");
  assert.match(file, /foxfire-saves\.json$/);

  const second = await play(t, foxfire);
  await restore(second, file);
  assert.deepEqual(await stored(second), await stored(first));
});

test("a file of anything else changes nothing, and says why", async (t) => {
  const tab = await play(t, foxfire);
  await tab.click("#open-menu");
  const good = JSON.parse(readFileSync(FORMAT_1, "utf8"));
  const file = join(newFolder(), "<b>.json");
  for (const [contents, message] of /** @type {const} */ ([
    ["{", /^<b>\.json is not a file of saves/],
    [JSON.stringify({ ...good, game: "tilebeam/games/game-other/" }), /another game/],
    [JSON.stringify({ ...good, version: 2 }), /later release/],
    [JSON.stringify({ ...good, saves: { progress: 1 } }), /not a file of saves/],
    [JSON.stringify({ ...good, saves: { ...good.saves, huge: "x".repeat(12e6) } }), /nothing has been changed/],
  ])) {
    writeFileSync(file, contents);
    await pickBy(tab, "Restore saves", file);
    await until(`it says ${message}`, async () => message.test(await tab.innerText("#menu-message")));
    assert.deepEqual(await stored(tab), {});
  }
});

test("two games on one origin keep their settings apart", async (t) => {
  const site = exportWeb(":foxfire");
  const tab = await play(t, site);
  await tab.keyboard.press("u");
  await frames(tab, 3);
  copyFileSync(join(exportWeb(":nebula"), "game.tbrom"), join(site, "game.tbrom"));
  await tab.reload();
  await running(tab);
  await tab.keyboard.press("F2");
  await frames(tab, 3);

  const all = await stored(tab);
  const settings = ["foxfire", "tilebeam-nebula"].map((game) =>
    JSON.parse(all[`tilebeam/games/game-${game}/settings`]),
  );
  assert.deepEqual(
    settings.map(({ mute, flicker }) => [mute, flicker]),
    [
      [true, true],
      [false, false],
    ],
  );
});
