import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { newTab } from "./support/browser.js";
import { exportWeb, newFolder, TILEBEAM } from "./support/command.js";
import { isStill, loaded, moves, running, startGame, ticks, until } from "./support/game.js";
import { host } from "./support/host.js";

const foxfire = exportWeb(":foxfire");

/**
 * Opens a long page, from another port, that has the game in a frame.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {string} sandbox
 */
async function embed(t, url, sandbox) {
  const site = newFolder();
  const iframe = `<iframe src="${url}" sandbox="${sandbox}" width="852" height="480"></iframe>`;
  writeFileSync(join(site, "index.html"), `<!doctype html><body style="height: 300vh"><input>${iframe}`);
  const tab = await newTab(t);
  await tab.goto(await host(t, site));
  return { tab, frame: tab.frames()[1] ?? assert.fail("there is no frame") };
}

test("the runtime is at most 1.5 MB gzipped", (t) => {
  const sizes = ["runtime.js", "runtime_bg.wasm"].map((name) => gzipSync(readFileSync(join(foxfire, name))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1_500_000, `it is ${bytes} bytes`);
});

test("the page asks for each file of its export, and for nothing else", async (t) => {
  const [tab, url] = await Promise.all([newTab(t), host(t, foxfire)]);
  const asked = new Set();
  tab.context().on("request", (request) => asked.add(request.url()));
  await tab.goto(`${url}index.html`);
  await running(tab);
  await startGame(tab, () => tab.keyboard.press("z"));
  const files = readdirSync(foxfire, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  assert.deepEqual(asked, new Set(files.map((name) => url + name)));
  assert.equal(await tab.getAttribute("#bar", "aria-valuenow"), "100");
});

test("in a frame of another origin, it asks for a click, plays, and pauses when the focus leaves", async (t) => {
  const { tab, frame } = await embed(t, await host(t, foxfire), "allow-scripts allow-same-origin");
  await running(frame);
  await frame.click("#hint");
  await frame.waitForSelector("#hint", { state: "hidden" });
  await startGame(frame, () => tab.keyboard.press("Space"));
  await moves(frame, "x", 24, () => tab.keyboard.down("ArrowRight"));
  await tab.keyboard.press("ArrowDown");
  await ticks(frame, 20);
  assert.equal(await tab.evaluate(() => scrollY), 0);

  await tab.click("input");
  await frame.waitForSelector("#hint");
  assert.ok(await isStill(frame));
  await frame.click("#screen");
  await ticks(frame, 5);
});

test("it plays in a frame that is denied storage", async (t) => {
  const url = await host(t, foxfire, { "access-control-allow-origin": "*" });
  const { tab, frame } = await embed(t, url, "allow-scripts");
  await running(frame);
  await assert.rejects(frame.evaluate(() => localStorage.length));
  await frame.click("#screen");
  // Muting is a setting, so the game tries to store it.
  await tab.keyboard.press("u");
  await startGame(frame, () => tab.keyboard.press("z"));
});

test("a sandbox that keeps the page from its files is named as the cause", async (t) => {
  const { frame } = await embed(t, await host(t, foxfire), "allow-scripts");
  assert.match(await loaded(frame), /allow-same-origin/);
});

test("--serve serves the page and nothing else", async (t) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, "notes.txt"), "not for the web");
  const server = spawn(TILEBEAM, ["export", ":meadow", "--web", "--serve", "--port", "0"], { cwd });
  t.after(() => server.kill());
  const said = { stdout: "", stderr: "" };
  server.stdout.on("data", (text) => (said.stdout += text));
  server.stderr.on("data", (text) => (said.stderr += text));
  const [url, port] = await until("it prints its URL", () => {
    assert.equal(server.exitCode, null, said.stderr);
    return said.stdout.match(/http:\/\/127\.0\.0\.1:(\d+)\//);
  });

  const tab = await newTab(t);
  await tab.goto(`${url}?v=1`);
  await running(tab);
  for (const path of ["/notes.txt", "/../notes.txt", "/%2e%2e/notes.txt", `/${join(cwd, "notes.txt")}`]) {
    const code = await new Promise((resolve, reject) => {
      get({ host: "127.0.0.1", port, path }, (response) => resolve(response.resume().statusCode)).on("error", reject);
    });
    assert.equal(code, 404, path);
  }
  assert.deepEqual(readdirSync(cwd), ["notes.txt"]);
});
