import assert from "node:assert/strict";
import { test } from "node:test";
import { exportWeb } from "./support/command.js";
import { fingers, PHONE } from "./support/fingers.js";
import { colours, loaded, open, play, running, until } from "./support/game.js";

const lab = exportWeb(":lab");

/**
 * The lab's own word for its lesson and dials.
 * @param {import("playwright-core").Page} tab
 * @returns {Promise<Record<string, string | undefined>>}
 */
async function dials(tab) {
  const words = await tab.$eval("#screen", (/** @type {import("./support/game.js").Canvas} */ canvas) =>
    canvas.player.query(),
  );
  return Object.fromEntries(words.flatMap((word, index) => (index % 2 ? [] : [[word, words[index + 1]]])));
}

/**
 * @param {import("playwright-core").Page} tab
 * @param {string} name
 */
const inAddress = (tab, name) => new URL(tab.url()).searchParams.get(name);

test("the lab opens at the lesson and dial of its address, which then follows the dials", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=loops&fps=33&utm_source=class" });
  const history = await tab.evaluate(() => window.history.length);
  const { lesson, fps } = await dials(tab);
  assert.deepEqual([lesson, fps], ["loops", "33"]);
  assert.ok((await colours(tab)).length > 8);

  await tab.keyboard.press("ArrowRight");
  await until("the address changes", () => inAddress(tab, "fps") !== "33");
  const turned = await dials(tab);
  await tab.reload();
  await running(tab);
  assert.deepEqual(await dials(tab), turned);
  assert.equal(await tab.evaluate(() => window.history.length), history);
});

test("an address may name a preset", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=displays&preset=pal" });
  assert.equal((await dials(tab)).hz, "50");
});

test("a wrong address shows its error, and a way to the menu", async (t) => {
  const tab = await open(t, lab, { query: "?lesson=lops" });
  assert.match(await loaded(tab), /lops/);
  await Promise.all([tab.waitForURL((url) => !url.search), tab.click("#way-out")]);
  await running(tab);
});

test("on a phone, the lab's buttons are named for what they do", async (t) => {
  const tab = await play(t, lab, { ...PHONE, query: "?lesson=loops" });
  const [hold, before] = await Promise.all([fingers(tab), dials(tab)]);
  assert.equal(await tab.innerText("[data-button=y]"), "Preset");
  await hold("y");
  await until("the preset changes", async () => (await dials(tab)).fps !== before.fps);
  await hold("select");
  await until("the menu opens", () => inAddress(tab, "lesson") === null);
});
