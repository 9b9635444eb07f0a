import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { newTab } from "./support/browser.js";
import { exportWeb, newFolder, REPOSITORY, tilebeam } from "./support/command.js";
import { host } from "./support/host.js";

const WINS = join(REPOSITORY, "tests/wins");

/**
 * Runs in the tab.
 * @param {string} replay In base64.
 * @returns {Promise<string[]>}
 */
async function playBack(replay) {
  /** @type {typeof import("../runtime.js")} */
  const runtime = await import(new URL("runtime.js", location.href).href);
  /** @param {string} name */
  const read = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  await runtime.default({ module_or_path: await read("runtime_bg.wasm") });
  return runtime.playBack(await read("game.tbrom"), await read(`data:;base64,${replay}`));
}

/**
 * @param {string} game
 * @param {string} replay
 */
function playNatively(game, replay) {
  const folder = newFolder();
  const [trace, screenshot] = [join(folder, "trace.jsonl"), join(folder, "last.png")];
  tilebeam("run", game, "--replay", replay, "--trace", trace, "--screenshot", screenshot);
  const lines = readFileSync(trace, "utf8").trimEnd().split("\n");
  return { hashes: lines.map((line) => JSON.parse(line).hash), picture: PNG.sync.read(readFileSync(screenshot)) };
}

/**
 * @param {Awaited<ReturnType<typeof newTab>>} tab
 * @param {string} game
 * @param {string} replay
 */
async function assertPlaysAsNatively(tab, game, replay) {
  const native = playNatively(game, replay);
  const hashes = await tab.evaluate(playBack, readFileSync(replay, "base64"));
  const picture = PNG.sync.read(Buffer.from(hashes.pop() ?? "", "base64"));

  const parting = native.hashes.findIndex((hash, tick) => hash !== hashes[tick]);
  assert.equal(parting, -1, `the states part at tick ${parting}`);
  assert.equal(hashes.length, native.hashes.length);
  assert.deepEqual([picture.width, picture.height], [native.picture.width, native.picture.height]);
  assert.ok(picture.data.equals(native.picture.data), "the last pictures differ");
}

const games = readdirSync(WINS)
  .map((game) => ({ game, replays: readdirSync(join(WINS, game)).filter((name) => name.endsWith(".tbreplay")) }))
  .filter(({ replays }) => replays.length > 0);
assert.notEqual(games.length, 0);

for (const { game, replays } of games) {
  test(`${game}'s wins give the same states and last picture in WebAssembly as natively`, async (t) => {
    const tab = await newTab(t);
    // Any address in the export will do, and this one starts no game of its own.
    await tab.goto(`${await host(t, exportWeb(`:${game}`))}icon.png`);
    for (const name of replays) {
      await t.test(name, () => assertPlaysAsNatively(tab, `:${game}`, join(WINS, game, name)));
    }
  });
}

test("each of the test cartridge's 16-bit effects has the same pixels in WebAssembly as natively", async (t) => {
  const tab = await newTab(t);
  await tab.goto(`${await host(t, exportWeb(":testcart"))}icon.png`);
  const folder = newFolder();
  const [input, replay] = [join(folder, "buttons.txt"), join(folder, "page.tbreplay")];
  // They are the last eight pages.
  for (let fromEnd = 1; fromEnd <= 8; fromEnd++) {
    writeFileSync(input, `${"2 -\n2 left\n".repeat(fromEnd)}97 -`);
    tilebeam("run", ":testcart", "--input", input, "--record", replay);
    await assertPlaysAsNatively(tab, ":testcart", replay);
  }
});
