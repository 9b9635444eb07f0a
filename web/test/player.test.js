import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { exportWeb, newFolder, REPOSITORY, tilebeam } from "./support/command.js";
import { heard, isLoud, listen } from "./support/ears.js";
import { fingers, PHONE } from "./support/fingers.js";
import {
  colours,
  downloadBy,
  frames,
  loaded,
  moves,
  open,
  pickBy,
  running,
  startGame,
  status,
  ticks,
  until,
} from "./support/game.js";

/** @typedef {import("playwright-core").Page} Tab */

const site = exportWeb(":player");
const MAPS = join(REPOSITORY, "maps");
const MEADOW = join(MAPS, "meadow.tmx");

/**
 * Opens the player. Any use of WebAssembly on the page's own thread, which could freeze it, fails the test.
 * @type {typeof open}
 */
async function home(t, folder, options) {
  const tab = await open(t, folder, options);
  await tab.waitForSelector("#home");
  await tab.evaluate(() =>
    Object.assign(WebAssembly, { instantiate: null, instantiateStreaming: null, Instance: null }),
  );
  return tab;
}

/**
 * Drags files or folders from the desktop, and drops them.
 * @param {Tab} tab
 * @param {string[]} files
 */
async function drop(tab, ...files) {
  const session = await tab.context().newCDPSession(tab);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/**
 * Waits for the game of some title to run.
 * @param {Tab} tab
 * @param {string} title
 */
async function plays(tab, title) {
  await until(`${title} opens`, async () => (await tab.title()) === title || (await tab.isVisible("#error")));
  await running(tab);
}

/** @param {Tab} tab */
async function missingNames(tab) {
  await tab.waitForSelector("#missing[open]");
  return tab.locator("#missing-names li").allInnerTexts();
}

test("a built-in game plays with sound, keeps its saves, and Back leads to the first screen", async (t) => {
  const tab = await home(t, site, { prepare: listen });
  await tab.getByText("Foxfire").click();
  await plays(tab, "Foxfire");
  await startGame(tab, () => tab.keyboard.press("z"));
  await moves(tab, "x", 24, () => tab.keyboard.down("ArrowRight"));
  await tab.keyboard.up("ArrowRight");
  await until("the song is heard", async () => (await heard(tab)).filter(isLoud).length > 30);
  const map = readFileSync(join(REPOSITORY, "roms/foxfire/levels/trail.tmx"), "utf8");
  const [, x, y] = map.match(/"goal" x="(\d+)" y="(\d+)"/) ?? assert.fail("the first level has no goal");
  await tab.keyboard.type(`\`teleport ${x} ${y}\n\``);
  const best = await until("the level is won", async () => (await status(tab)).best.trail);

  await tab.goBack();
  await tab.locator("#home").getByText("Foxfire").click();
  await plays(tab, "Foxfire");
  assert.deepEqual((await status(tab)).best, { trail: best });
});

test("every game on the first screen opens, and so does the lab", async (t) => {
  const tab = await home(t, site);
  for (const card of await tab.locator("[data-game]").all()) {
    await card.click();
    await until("it opens", async () => (await tab.title()) !== "Tilebeam" || (await tab.isVisible("#error")));
    await running(tab);
    await tab.click("#open-menu");
    await tab.locator("#menu").getByText("Another game").click();
    await tab.waitForSelector("#home");
  }
  await tab.getByText("The timing lab").click();
  await tab.getByText("Choose a lesson").waitFor();
});

test("a dropped map asks for its files, uploads nothing, and fetches no decoder that it does not need", async (t) => {
  const tab = await home(t, site);
  /** @type {string[]} */
  const asked = [];
  tab.context().on("request", (request) => asked.push(`${request.method()} ${request.url()}`));
  await drop(tab, MEADOW);
  assert.ok((await missingNames(tab)).includes("meadow.mml"));
  await drop(tab, join(MAPS, "art"));
  await until("only the song is missing", async () => (await missingNames(tab)).join() === "meadow.mml");
  await tab.getByText("Play without them").click();
  await plays(tab, "meadow");
  await moves(tab, "x", 24, () => tab.keyboard.down("ArrowRight"));

  assert.ok(asked.some((request) => request.endsWith("runtime_bg.wasm")));
  const strays = asked.filter((request) => !request.startsWith(`GET ${tab.url()}`) || request.includes("/full/"));
  assert.deepEqual(strays, []);
  await tab.keyboard.press("Escape");
  await tab.waitForSelector("#home");
});

test("on a phone, files are picked without their folders, and fingers play", async (t) => {
  const tab = await home(t, site, PHONE);
  await pickBy(tab, "Choose files", [MEADOW, join(MAPS, "meadow.mml")]);
  // A tileset names its picture, so it takes a second round to learn of that.
  for (let round = 0; round < 2; round++) {
    await until("it asks or plays", async () => (await tab.isVisible("#missing")) || (await tab.title()) === "meadow");
    if (!(await tab.isVisible("#missing"))) break;
    await pickBy(
      tab,
      "Add files",
      (await missingNames(tab)).map((name) => join(MAPS, "art", name)),
    );
    await tab.waitForSelector("#missing", { state: "hidden" });
  }
  await plays(tab, "meadow");
  const hold = await fingers(tab);
  await moves(tab, "x", 24, () => hold("right"));
});

test("a project opens as a folder, a zip, a ROM and a native export, each in place of the last", async (t) => {
  const tab = await home(t, site);
  const folder = newFolder();
  /** @param {string} name @param {string[]} options */
  const project = (name, ...options) => {
    tilebeam("new", join(folder, name), ...options);
    return join(folder, name);
  };
  execFileSync("python3", ["-m", "zipfile", "-c", join(folder, "a.zip"), project("zipped")]);
  tilebeam("pack", project("packed", "--template", "adventure"), "--out", join(folder, "a.tbrom"));
  tilebeam("export", project("exported"), "--native", "--out", join(folder, "a"));

  await pickBy(tab, "Choose a folder", project("picked"));
  await plays(tab, "picked");
  const files = {
    zipped: "a.zip",
    packed: "a.tbrom",
    exported: "a",
    ldtk: basename(project("ldtk", "--editor", "ldtk")),
  };
  for (const [title, name] of Object.entries(files)) {
    await drop(tab, join(folder, name));
    await plays(tab, title);
  }
  await startGame(tab, () => tab.keyboard.press("z"));
});

test("images in every format, an Ogg song and text in UTF-16 are read as they are", async (t) => {
  const folder = newFolder();
  cpSync(join(REPOSITORY, "web/test/formats"), folder, { recursive: true });
  const map = readFileSync(join(folder, "map.tmx"), "utf8");
  const [, song = ""] = map.match(/"([^"]*\.ogg)"/) ?? assert.fail("the map has no song");
  copyFileSync(join(REPOSITORY, "web/test/formats", song), join(folder, basename(song)));
  writeFileSync(join(folder, "map.tmx"), Buffer.from(`\ufeff${map.replace(song, basename(song))}`, "utf16le"));

  const tab = await home(t, site, { prepare: listen });
  const names = ["map.tmx", basename(song), ...["jpg", "gif", "bmp", "webp", "svg"].map((ending) => `tile.${ending}`)];
  await pickBy(
    tab,
    "Choose files",
    names.map((name) => join(folder, name)),
  );
  await plays(tab, "map");
  for (const colour of [0x32c832, 0x3232c8, 0xc8c832, 0xc832c8]) {
    await until(`${colour.toString(16)} shows`, async () => (await colours(tab)).includes(colour));
  }
  await until("the song is heard", async () => (await heard(tab)).filter(isLoud).length > 30);
  assert.equal(await tab.$eval("#warnings pre", (warnings) => /image|song|sound/.test(warnings.textContent)), false);
});

test("a correction, the replay and the ROM are downloaded, and the command plays them", async (t) => {
  const tab = await home(t, site);
  await drop(tab, MEADOW, join(MAPS, "meadow.mml"), join(MAPS, "art"));
  await plays(tab, "meadow");
  await tab.click("#open-menu");
  await tab.getByText("Download corrections").click();
  await tab.getByText("There are none yet").waitFor();
  await tab.getByText("Play on").click();

  await tab.keyboard.press("f");
  await until("the screen for corrections opens", async () => (await tab.getAttribute("#screen", "width")) === "900");
  await frames(tab, 30);
  // This is the button for the double jump.
  await tab.mouse.click(754, 360);
  await until("the correction is stored", () =>
    tab.evaluate(() => Object.keys(localStorage).join().includes("correc")),
  );
  await tab.keyboard.press("f");
  await until("the game goes on", async () => (await tab.getAttribute("#screen", "width")) !== "900");
  await moves(tab, "x", 24, () => tab.keyboard.down("ArrowRight"));
  await tab.click("#open-menu");
  await frames(tab, 5);
  const { hash } = await status(tab);
  const corrections = await downloadBy(tab, "Download corrections");
  const replay = await downloadBy(tab, "Download replay");
  const rom = await downloadBy(tab, "Download ROM");

  const trace = join(newFolder(), "trace.jsonl");
  const lastLine = () => JSON.parse(readFileSync(trace, "utf8").trimEnd().split("\n").at(-1) ?? "");
  tilebeam("run", rom, "--replay", replay, "--trace", trace);
  assert.equal(lastLine().hash, hash);
  const inRom = execFileSync("unzip", ["-p", rom, basename(corrections)], { encoding: "utf8" });
  assert.equal(inRom, readFileSync(corrections, "utf8"));
  assert.match(inRom, /double_jump = true/);
});

test("what cannot be opened says why as text, and a failed download can be tried again", async (t) => {
  const tab = await home(t, site);
  const bad = join(newFolder(), "<img src=x>.tmx");
  writeFileSync(bad, "<map><b>");
  await drop(tab, bad);
  await tab.waitForSelector("#error");
  assert.match(await loaded(tab), /^error: <img src=x>\.tmx:1:/);
  await tab.locator("#cover").getByText("Another game").click();

  const rom = join(site, "games/meadow.tbrom");
  renameSync(rom, `${rom}.away`);
  await tab.getByText("Meadow", { exact: true }).click();
  await tab.waitForSelector("#error");
  assert.match(await loaded(tab), /meadow\.tbrom could not be loaded/);
  renameSync(`${rom}.away`, rom);
  await tab.getByText("Try again").click();
  await tab.waitForSelector("#error", { state: "hidden" });
  await plays(tab, "meadow");
  await ticks(tab, 5);
});
