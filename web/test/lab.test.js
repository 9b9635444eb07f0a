import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportWeb, newFolder, tilebeam } from "./support/command.js";
import { PHONE } from "./support/fingers.js";
import { boxOf, colours, downloadBy, frames, inWindow, play, running, ticks, until } from "./support/game.js";

/** @typedef {import("playwright-core").Page} Tab */

const lab = exportWeb(":lab");

/**
 * Waits until the address has this query.
 * @param {Tab} tab
 * @param {string | RegExp} query
 */
function address(tab, query) {
  const matches = (/** @type {string} */ search) => (query instanceof RegExp ? query.test(search) : search === query);
  return until(`the address is ${query}`, async () => matches(await tab.evaluate(() => location.search)));
}

/** @param {Tab} tab */
const picture = (tab) => tab.$eval("canvas", (canvas) => canvas.toDataURL());

/** @type {(tab: Tab, x: number, y: number) => Promise<void>} Clicks a pixel of the lab's picture. */
const click = async (tab, x, y) => tab.mouse.click(...(await inWindow(tab, x, y)));

test("a mouse opens a lesson and turns a dial, and Back and Forward go to the menu and back", async (t) => {
  const tab = await play(t, lab, { viewport: { width: 1366, height: 650 } });
  const { width, height } = await boxOf(tab, "#screen");
  assert.ok(width * height > 0.7 * 1366 * 650, `${width}×${height}`);

  await click(tab, 300, 60);
  await address(tab, "?lesson=loops");
  await click(tab, 100, 330);
  await address(tab, "?lesson=loops&fps=24");
  await tab.goBack();
  await tab.getByText("Choose a lesson").waitFor();
  await tab.goForward();
  await tab.getByText("who makes the jump?").last().waitFor();
  await address(tab, "?lesson=loops&fps=24");

  const steps = await tab.evaluate(() => history.length);
  await click(tab, 50, 352);
  await address(tab, "");
  await tab.getByText("Frameless").click();
  await address(tab, "?lesson=frameless");
  assert.equal(await tab.evaluate(() => history.length), steps);
});

test("there is one pause, a link keeps its moment, and no key wipes the dials", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=loops&fps=33&utm_source=class" });
  await ticks(tab, 70);
  await tab.keyboard.press("r");
  await tab.keyboard.press("p");
  await address(tab, /^\?lesson=loops&fps=33&at=[1-9]/);
  await tab.keyboard.press("Enter");
  await address(tab, "?lesson=loops&fps=33");
  await tab.keyboard.press("x");
  await address(tab, /at=/);
  const paused = await picture(tab);
  await tab.reload();
  await running(tab);
  assert.ok((await picture(tab)) === paused);
  assert.equal(await tab.isVisible("#notices"), false);
});

test("an address may name a preset, and what is misspelt in it gets a notice", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=displays&wrok-ms=8&preset=pal&<i>=1" });
  await address(tab, "?lesson=displays&hz=50");
  assert.match(await tab.innerText("#notices"), /`wrok-ms` is no dial of displays; did you mean `work-ms`.*`<i>`/s);
  const lost = await play(t, lab, { query: "?lesson=lops" });
  assert.match(await lost.innerText("#notices"), /did you mean `loops`/);
  assert.ok(await lost.isVisible("#lessons"));
});

test("the table, the chart and the figures are those that the command gives", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=vsync&work-ms=25" });
  const [csv, svg] = [join(newFolder(), "a.csv"), join(newFolder(), "a.svg")];
  tilebeam("lab", "vsync", "--work-ms", "25", "--csv", csv, "--chart", svg);
  assert.equal(readFileSync(await downloadBy(tab, "Table (CSV)"), "utf8"), readFileSync(csv, "utf8"));
  assert.equal(readFileSync(await downloadBy(tab, "Chart (SVG)"), "utf8"), readFileSync(svg, "utf8"));
  assert.match(await tab.innerText("#figures"), /double\s+30\./);
});

test("the load lesson warns before it flickers, and measures some time", async (t) => {
  const tab = await play(t, lab, { query: "?lesson=load&sprites=4096" });
  assert.match(await tab.innerText("#warning"), /flickers/);
  const warning = await picture(tab);
  await frames(tab, 20);
  assert.ok((await picture(tab)) === warning);
  await click(tab, 320, 230);
  await until("the crowd shows", async () => (await colours(tab)).length > 20);
  const rows = readFileSync(await downloadBy(tab, "Table (CSV)"), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  for (const row of rows) assert.ok(Number(row.split(",")[4]) > 0, row);
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 667, height: 375 },
]) {
  test(`on a phone of ${viewport.width}×${viewport.height}, fingers work it, in live play too`, async (t) => {
    const tab = await play(t, lab, { ...PHONE, viewport });
    await tab.getByText("Four loops").tap();
    await tab.getByLabel("Input: turn up").tap();
    await address(tab, "?lesson=loops&input=live");
    await tab.getByLabel("Frame rate: turn up").tap();
    await address(tab, "?lesson=loops&fps=24&input=live");
    await tab.touchscreen.tap(...(await inWindow(tab, 100, 330)));
    await address(tab, "?lesson=loops&fps=30&input=live");

    const right = tab.getByRole("button", { name: "Right" });
    await right.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await boxOf(tab, "[data-holds=right]");
    const session = await tab.context().newCDPSession(tab);
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await until("a fox falls in", async () => /missed/.test(await tab.innerText("#figures")));
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    const sizes = await tab.$$eval("#lesson button", (all) =>
      all.map((one) => Math.min(one.getBoundingClientRect().width, one.getBoundingClientRect().height)),
    );
    assert.ok(Math.min(...sizes) >= 44, `${sizes}`);
    assert.ok(await tab.$eval("#panel", (panel) => panel.scrollWidth <= panel.clientWidth));
  });
}
