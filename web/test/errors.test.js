import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab } from "./support/browser.js";
import { exportWeb, newFolder } from "./support/command.js";
import { loaded, open, play, running } from "./support/game.js";

test("a title that looks like markup stays text", async (t) => {
  const title = `</title><script>window.ran = 1</script><img src=x> "&amp;" {{kind}}`;
  const project = newFolder();
  writeFileSync(join(project, "tilebeam.toml"), `title = '${title}'\nscript = "game.rhai"\n`);
  writeFileSync(join(project, "game.rhai"), "fn on_tick() {}\n");
  const tab = await play(t, exportWeb(project));
  assert.equal(await tab.title(), title);
  assert.equal(await tab.textContent("h1"), title);
  assert.equal(await tab.evaluate(() => "ran" in window), false);
});

test("a damaged game shows its error", async (t) => {
  const folder = exportWeb(":meadow");
  const rom = join(folder, "game.tbrom");
  writeFileSync(rom, readFileSync(rom).subarray(0, 500));
  assert.match(await loaded(await open(t, folder)), /damaged/);
});

for (const [name, message] of Object.entries({
  "game.tbrom": /game\.tbrom could not be loaded: .*404/,
  "runtime_bg.wasm": /runtime_bg\.wasm could not be loaded: .*404/,
  "runtime.js": /every file was uploaded/,
})) {
  test(`a missing ${name} shows its error, and offers to try again`, async (t) => {
    const folder = exportWeb(":meadow");
    renameSync(join(folder, name), join(folder, "away"));
    const tab = await open(t, folder);
    assert.match(await loaded(tab), message);
    renameSync(join(folder, "away"), join(folder, name));
    await Promise.all([tab.waitForEvent("load"), tab.getByText("Try again", { exact: true }).click()]);
    await running(tab);
  });
}

test("an error in mid-game is shown as text", async (t) => {
  const tab = await play(t, exportWeb(":meadow"));
  await tab.$eval("#screen", (/** @type {import("./support/game.js").Canvas} */ canvas) => {
    canvas.player.frame = () => {
      throw new Error("<b>out of memory</b>");
    };
  });
  await tab.waitForSelector("#error");
  assert.equal(await loaded(tab), "<b>out of memory</b>");
});

test("a browser without SIMD is told so", async (t) => {
  const prepare = () => Object.assign(WebAssembly, { validate: () => false });
  assert.match(await loaded(await open(t, exportWeb(":meadow"), { prepare })), /lacks WebAssembly SIMD/);
});

test("opened from a disk, the page says how to preview it", async (t) => {
  const tab = await newTab(t);
  await tab.goto(pathToFileURL(join(exportWeb(":meadow"), "index.html")).href);
  assert.match(await loaded(tab), /--serve/);
});
