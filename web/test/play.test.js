import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./support/browser.js";
import { exportWeb, REPOSITORY } from "./support/command.js";
import {
  boxOf,
  colours,
  frames,
  isStill,
  moves,
  play,
  running,
  startGame,
  status,
  ticks,
  until,
} from "./support/game.js";
import { host } from "./support/host.js";

const foxfire = exportWeb(":foxfire");
const meadow = exportWeb(":meadow");

test("keys start Foxfire and move its hero, and a win is still there after a reload", async (t) => {
  const tab = await play(t, foxfire);
  assert.equal(await tab.title(), "Foxfire");
  await until("the title screen is drawn", async () => (await colours(tab)).length > 8);
  assert.deepEqual((await status(tab)).best, {});

  await startGame(tab, () => tab.keyboard.press("z"));
  await moves(tab, "x", 24, () => tab.keyboard.down("ArrowRight"));
  await tab.keyboard.up("ArrowRight");

  const map = readFileSync(new URL("../../roms/foxfire/levels/trail.tmx", import.meta.url), "utf8");
  const [, x, y] = map.match(/"goal" x="(\d+)" y="(\d+)"/) ?? assert.fail("the first level has no goal");
  await tab.keyboard.type(`\`teleport ${x} ${y}\n\``);
  const best = await until("the level is won", async () => (await status(tab)).best.trail);

  await tab.reload();
  await running(tab);
  assert.deepEqual((await status(tab)).best, { trail: best });
});

test("a save state is found again after a reload", async (t) => {
  const tab = await play(t, meadow);
  await moves(tab, "x", 40, () => tab.keyboard.down("ArrowRight"));
  await tab.keyboard.up("ArrowRight");
  // No replay leads to a state that the console has changed, so only its snapshot can bring it back.
  await tab.keyboard.type("`teleport 200 40\n`");
  await tab.keyboard.press("p");
  await frames(tab, 3);
  await tab.keyboard.press("F8");
  await frames(tab, 3);
  const { hash } = await status(tab);

  await tab.reload();
  await running(tab);
  await tab.keyboard.press("p");
  await tab.keyboard.press("F9");
  await until("the state is loaded", async () => (await status(tab)).hash === hash);
});

test("the CRT look is an option, which stripes the picture in red, green and blue", async (t) => {
  const tab = await play(t, meadow);
  for (const key of ["F10", ...Array(5).fill("ArrowDown"), "z", "F10", "p"]) {
    await tab.keyboard.press(key);
    await frames(tab, 6);
  }
  const crt = (await tab.$("#crt")) ?? assert.fail("there is no canvas for the look");
  const shown = PNG.sync.read(Buffer.from(await crt.screenshot()));
  /** @type {(stripe: number, channel: number) => number} */
  const light = (stripe, channel) => {
    let sum = 0;
    for (let pixel = 0; pixel < shown.width * shown.height; pixel++) {
      if ((pixel % shown.width) % 3 === stripe) sum += shown.data[4 * pixel + channel] ?? 0;
    }
    return sum;
  };
  for (const channel of [0, 1, 2]) {
    const share = light((channel + 1) % 3, channel) / light(channel, channel);
    assert.ok(Math.abs(share - 0.85) < 0.02, `${share}`);
  }
});

test("a hidden tab pauses, and goes on when it is shown", async (t) => {
  const tab = await play(t, meadow);
  // A driven tab is never really hidden. This one also keeps its animation frames, so only a true pause stops it.
  /** @param {boolean} value */
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await tab.evaluate(hide, true);
  assert.ok(await isStill(tab));
  await tab.evaluate(hide, false);
  await ticks(tab, 5);
});

test("the browser keeps its shortcuts, and the game its keys", async (t) => {
  const tab = await play(t, meadow);
  /** @param {KeyboardEventInit} key */
  const isTaken = (key) => !window.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true }));
  assert.equal(await tab.evaluate(isTaken, { code: "KeyP", ctrlKey: true }), false);
  assert.equal(await tab.evaluate(isTaken, { code: "KeyD", metaKey: true }), false);
  await ticks(tab, 5);
  assert.equal(await tab.evaluate(isTaken, { code: "F5" }), false);
  assert.equal(await tab.evaluate(isTaken, { code: "Space" }), true);
  assert.equal(await tab.evaluate(isTaken, { code: "ArrowLeft", altKey: true }), false);
});

test("a pad moves the hero", async (t) => {
  const tab = await play(t, meadow);
  const pushRight = () => {
    const pad = { index: 2, connected: true, mapping: "standard", axes: [0.9, 0.1], buttons: [] };
    Object.assign(navigator, { getGamepads: () => [null, null, pad] });
  };
  await moves(tab, "x", 16, () => tab.evaluate(pushRight));
});

for (const density of [1, 1.25, 2]) {
  test(`each pixel of the game is a square of device pixels, at a density of ${density}`, async (t) => {
    // An emulated density would not do, since the page is then still laid out in whole CSS pixels.
    const browser = await launch(`--force-device-scale-factor=${density}`, "--window-size=901,811");
    t.after(() => browser.close());
    const tab = await browser.newPage({ viewport: null });
    // This is where release 1 kept the settings, which a game that has none of its own takes over.
    await tab.addInitScript(() => localStorage.setItem("tilebeam/settings", '{"version": 1, "scaling": "whole"}'));
    await tab.goto(await host(t, meadow));
    await running(tab);
    assert.equal(await tab.evaluate(() => devicePixelRatio), density);
    await tab.addStyleTag({ content: "#corner { display: none }" });
    // The picture is held as it is, for the screenshot.
    const url = await tab.$eval("canvas", (canvas) => {
      CanvasRenderingContext2D.prototype.putImageData = () => {};
      return canvas.toDataURL();
    });
    const frame = PNG.sync.read(Buffer.from(url.split(",")[1] ?? "", "base64"));
    const { data } = await (await tab.context().newCDPSession(tab)).send("Page.captureScreenshot");
    const shot = PNG.sync.read(Buffer.from(data, "base64"));
    const scale = Math.floor(Math.min(shot.width / frame.width, shot.height / frame.height));
    const [left, top] = [(shot.width - frame.width * scale) >> 1, (shot.height - frame.height * scale) >> 1];
    let wrong = 0;
    for (let y = 0; y < frame.height * scale; y++) {
      for (let x = 0; x < frame.width * scale; x++) {
        const source = Math.floor(y / scale) * frame.width + Math.floor(x / scale);
        const shown = (top + y) * shot.width + left + x;
        wrong += Number(frame.data.readUInt32BE(source * 4) !== shot.data.readUInt32BE(shown * 4));
      }
    }
    assert.equal(wrong, 0);
  });
}

test("fullscreen follows the button and F11, and the setting follows the browser", async (t) => {
  const tab = await play(t, meadow);
  /** @param {boolean} on */
  const becomes = async (on) => {
    await tab.waitForSelector(`#fullscreen[aria-pressed=${on}]`);
    await frames(tab, 2);
    const both = await tab.$eval("#screen", (/** @type {import("./support/game.js").Canvas} */ canvas) => [
      document.fullscreenElement !== null,
      canvas.player.fullscreen(),
    ]);
    assert.deepEqual(both, [on, on]);
  };
  await tab.click("#fullscreen");
  await becomes(true);
  await tab.evaluate(() => document.exitFullscreen());
  await becomes(false);
  await tab.keyboard.press("F11");
  await becomes(true);
  await tab.keyboard.press("Alt+Enter");
  await becomes(false);
});

test("F12 offers a screenshot", async (t) => {
  const tab = await play(t, meadow);
  const [download] = await Promise.all([tab.waitForEvent("download"), tab.keyboard.press("F12")]);
  assert.match(download.suggestedFilename(), /\.png$/);
  assert.ok(PNG.sync.read(readFileSync(await download.path())).width > 0);
});

test("the picture fills a small window, and still does after a setting has been stored", async (t) => {
  const tab = await play(t, foxfire, { viewport: { width: 840, height: 600 } });
  assert.equal((await boxOf(tab, "#screen")).width, 840);
  await tab.keyboard.press("u");
  await frames(tab, 3);
  await tab.reload();
  await running(tab);
  assert.equal((await boxOf(tab, "#screen")).width, 840);
});

test("the page asks an iPhone to play its sound in spite of the silent switch", async (t) => {
  const prepare = () => Object.assign(navigator, { audioSession: { type: "auto" } });
  const tab = await play(t, meadow, { prepare });
  await tab.click("#screen");
  assert.equal(await tab.evaluate("navigator.audioSession.type"), "playback");
});

test("a game in Rust plays, with the page's keys and save states", async (t) => {
  const tab = await play(t, exportWeb(join(REPOSITORY, "Cargo.toml"), "--example", "actor"));
  assert.equal(await tab.title(), "actor");
  await moves(tab, "x", 40, () => tab.keyboard.down("ArrowRight"));
  await tab.keyboard.press("F8");
  await until("the state is stored", () => tab.evaluate(() => Object.keys(localStorage).join().includes("slot-1")));
});
