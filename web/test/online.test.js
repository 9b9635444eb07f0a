// Chromium and the real program play together, on this computer alone.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { socketUrl } from "../page/socket.js";
import { newTab } from "./support/browser.js";
import { exportWeb, newFolder, TILEBEAM } from "./support/command.js";
import { frames, loaded, play, status, until } from "./support/game.js";

/** @typedef {import("node:test").TestContext} Context */
/** @typedef {import("playwright-core").Page} Tab */

/**
 * Starts the program, which ends with the test.
 * @param {Context} t
 * @param {string} words
 */
function start(t, words) {
  const cwd = newFolder();
  writeFileSync(join(cwd, "keys"), "30 right\n1 a\n");
  const program = spawn(TILEBEAM, words.split(" "), { cwd });
  t.after(() => program.kill());
  let said = "";
  program.stdout.on("data", (text) => (said += text));
  program.stderr.on("data", (text) => (said += text));
  const exit = once(program, "close");
  return {
    /** @param {string} before */
    wordAfter: (before) => until(`it prints ${before}`, () => said.match(`${before} (\\S+)\\s`)?.[1]),
    /** Waits for it to end well, and returns its trace. */
    async trace() {
      assert.equal((await exit)[0], 0, said);
      const lines = readFileSync(join(cwd, "trace"), "utf8").trim().split("\n");
      return lines.map((line) => JSON.parse(line));
    },
  };
}

/**
 * Exports a game that names a relay, and starts that.
 * @param {Context} t
 */
async function gameAtRelay(t) {
  const address = await start(t, "relay 127.0.0.1:0").wordAfter("Relaying at");
  const project = newFolder();
  const ground = "<objectgroup name='solid'><object id='1' x='0' y='160' width='1600' height='32'/></objectgroup>";
  const cast =
    "<objectgroup name='cast'><object id='2' type='player' x='80' y='144' width='16' height='16'/></objectgroup>";
  const size = "orientation='orthogonal' width='100' height='12' tilewidth='16' tileheight='16'";
  writeFileSync(join(project, "floor.tmx"), `<map ${size}>${ground}${cast}</map>`);
  const manifest = `rules = 2\nlevels = ["floor.tmx"]\nrelay = "${address}"\n[menus]\nshow = false\n`;
  writeFileSync(join(project, "tilebeam.toml"), manifest);
  return { address, project, site: exportWeb(project) };
}

/**
 * @param {Tab} tab
 * @param {string} keys
 */
async function press(tab, keys) {
  for (const key of keys.split(" ")) {
    await tab.keyboard.down(key);
    await frames(tab, 3);
    await tab.keyboard.up(key);
    await frames(tab, 3);
  }
}

const TO_THE_ONLINE_MENU = "F10 ArrowUp ArrowUp z";

/**
 * Runs to the right until the game ends, and checks that the page and the program tell of the same game.
 * @param {Tab} tab
 * @param {ReturnType<typeof start>} program
 * @param {number} seat The page's.
 */
async function runAndCompare(tab, program, seat) {
  await until("the game starts", async () => (await status(tab)).room?.seat === seat && (await status(tab)).ticks > 0);
  await tab.keyboard.down("ArrowRight");
  const hashes = new Map();
  await until("the game ends", async () => {
    const { ticks, hash, room } = await status(tab);
    if (room) hashes.set(ticks, hash);
    return !room || room.ending || (room.names.length === 1 && ticks > 300);
  });
  const trace = await program.trace();
  const seen = trace.filter(({ frame }) => hashes.has(frame + 1));
  assert.ok(seen.length > 10);
  for (const { frame, hash } of seen) assert.equal(hashes.get(frame + 1), hash, `tick ${frame}`);
  for (const player of [0, 1]) {
    const lefts = trace.flatMap(({ heroes }) => heroes[player]?.x ?? []);
    assert.ok(Math.max(...lefts) > lefts[0] + 24, `player ${player} has not moved`);
  }
}

test("a plain page calls the port that is named, and a secure one calls the proxy", () => {
  assert.equal(socketUrl(" relay.example ", false), "ws://relay.example:7460/");
  assert.equal(socketUrl("[::1]:80", false), "ws://[::1]:80/");
  assert.equal(socketUrl("relay.example:7460", true), "wss://relay.example/");
});

test("a browser with nothing but the host's address and the code is sent the player and the game", async (t) => {
  const host = start(t, "run :meadow --host 127.0.0.1:0 --name Ada --input keys --frames 300 --trace trace");
  const link = new URL(await host.wordAfter("browser:"));
  const tab = await newTab(t);
  await tab.goto(link.origin);
  for (const code of ["wrong", await host.wordAfter("Code:")]) {
    await tab.getByLabel("code").fill(code.toLowerCase());
    await tab.getByRole("button", { name: "Join" }).click();
  }
  await tab.waitForURL(link.href);
  assert.equal(await loaded(tab), "");
  await runAndCompare(tab, host, 1);
  assert.deepEqual((await status(tab)).room?.names, ["Ada", "Guest 1"]);
  assert.deepEqual(await tab.evaluate(() => Object.keys(localStorage).filter((key) => /progress|slot/.test(key))), []);
});

test("an exported page joins the program through the relay that its manifest names", async (t) => {
  const { project, site } = await gameAtRelay(t);
  const host = start(t, `run ${project} --relay --code word --input keys --frames 300 --trace trace`);
  await host.wordAfter("Code:");
  const tab = await play(t, site);
  await press(tab, `${TO_THE_ONLINE_MENU} ArrowDown ArrowDown z ArrowDown z w o r d Enter ArrowDown z`);
  await runAndCompare(tab, host, 1);
});

test("an exported page hosts at the relay, and sends its game to the program", async (t) => {
  const { address, site } = await gameAtRelay(t);
  const tab = await play(t, site);
  await press(tab, `${TO_THE_ONLINE_MENU} z`);
  const { code } = await until("it has a room", async () => (await status(tab)).room);
  await frames(tab, 30);
  const guest = start(t, `run --join ${address} --code ${code} --name Ada --input keys --frames 300 --trace trace`);
  await until("the guest is in the lobby", async () => (await status(tab)).room?.names.includes("Ada"));
  await frames(tab, 90);
  await press(tab, "z");
  await runAndCompare(tab, guest, 0);
});
