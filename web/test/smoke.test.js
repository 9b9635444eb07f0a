import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { exportWeb, REPOSITORY } from "./support/command.js";
import { until } from "./support/game.js";
import { host } from "./support/host.js";
import { BROWSERS, drive } from "./support/webdriver.js";

const player = exportWeb(":player");
const meadow = exportWeb(":meadow");
const ARROW_RIGHT = "\ue014";

/** @param {Awaited<ReturnType<typeof drive>>} browser */
async function runsRight(browser) {
  const heroX = async () => {
    assert.equal(await browser.evaluate('document.getElementById("error").textContent'), "");
    return JSON.parse((await browser.evaluate('document.getElementById("screen").player?.status()')) ?? "{}").hero?.x;
  };
  const from = await until("there is a hero", heroX);
  await browser.click("#screen");
  await browser.key("keyDown", ARROW_RIGHT);
  await until("he runs", async () => (await heroX()) > from + 24);
  await browser.key("keyUp", ARROW_RIGHT);
  const colours = `(() => {
    const canvas = document.getElementById("screen");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  })()`;
  assert.ok((await browser.evaluate(colours)) > 20);
}

for (const [name, kind] of Object.entries(BROWSERS)) {
  test(`${name} plays an export, opens games in the player, and works the lab`, async (t) => {
    const browser = await drive(t, kind);
    await browser.visit(await host(t, meadow));
    await runsRight(browser);

    const site = await host(t, player);
    await browser.visit(site);
    await browser.click("[data-state=home] [data-game=meadow]");
    await runsRight(browser);

    await browser.visit(site);
    await browser.click("[data-state=home] #drop-zone h2");
    await browser.pick("#pick-files", [join(REPOSITORY, "maps/meadow.tmx")]);
    await browser.click("#missing[open] ul");
    assert.match(await browser.evaluate('document.getElementById("missing-names").textContent'), /meadow\.mml/);

    await browser.visit(`${site}lab/index.html`);
    await browser.click("[data-state=playing] #lessons button:nth-child(7)");
    const figures = await until("it has figures", () =>
      browser.evaluate('document.getElementById("figures").textContent'),
    );
    assert.match(figures, /48 of 48 sprites shown, [1-9]\d* µs/);
  });
}
