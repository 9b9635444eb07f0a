// Looks at, and works, an export that is open in a tab or a frame.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newTab, PATIENCE_MS } from "./browser.js";
import { newFolder } from "./command.js";
import { host } from "./host.js";

/** @typedef {import("playwright-core").Page} Tab */
/** @typedef {Tab | import("playwright-core").Frame} View */
/** @typedef {HTMLCanvasElement & { player: import("../../runtime.js").Player }} Canvas */
/**
 * @typedef {object} Status
 * @property {number} ticks
 * @property {string} hash
 * @property {string | null} level
 * @property {{ x: number, y: number } | null} hero
 * @property {Record<string, number>} best
 * @property {{ code: string, names: string[], seat: number | null, ending: string | null } | null} room
 */

/**
 * Asks again and again, until the answer is truthy.
 * @template T
 * @param {string} what
 * @param {() => Promise<T> | T} ask
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, ask) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting until ${what}`);
}

/**
 * Waits for the loading to end.
 * @param {View} view
 * @returns {Promise<string>} The error that shows, or nothing.
 */
export async function loaded(view) {
  await view.waitForSelector("body[data-state]:not([data-state=loading])", { state: "attached" });
  return (await view.isVisible("#error")) ? view.innerText("#error") : "";
}

/** @param {View} view */
export async function running(view) {
  assert.equal(await loaded(view), "");
  await ticks(view, 2);
}

/**
 * Hosts an export and opens it in a new tab.
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 * @param {import("playwright-core").BrowserContextOptions & { query?: string, prepare?: () => void }} options
 *   `prepare` runs in the tab before the page's own scripts.
 * @returns {Promise<Tab>}
 */
export async function open(t, folder, { query = "", prepare, ...options } = {}) {
  const tab = await newTab(t, options);
  if (prepare) await tab.addInitScript(prepare);
  await tab.goto((await host(t, folder)) + query);
  return tab;
}

/**
 * The same, and waits for the game to run.
 * @type {typeof open}
 */
export async function play(t, folder, options) {
  const tab = await open(t, folder, options);
  await running(tab);
  return tab;
}

/**
 * @param {View} view
 * @returns {Promise<Status>}
 */
export async function status(view) {
  return JSON.parse(await view.$eval("#screen", (/** @type {Canvas} */ canvas) => canvas.player.status()));
}

/**
 * @param {View} view
 * @returns {Promise<{ x: number, y: number }>}
 */
export function hero(view) {
  return until("there is a hero", async () => (await status(view)).hero);
}

/**
 * Waits until the hero has gone some way from where it is now.
 * @param {View} view
 * @param {"x" | "y"} axis
 * @param {number} pixels Negative for leftwards or upwards.
 * @param {() => Promise<unknown>} cause
 */
export async function moves(view, axis, pixels, cause) {
  const from = (await hero(view))[axis];
  await cause();
  await until(`the hero's ${axis} moves by ${pixels}`, async () => ((await hero(view))[axis] - from) / pixels >= 1);
}

/**
 * @param {View} view
 * @param {number} count
 */
export async function ticks(view, count) {
  const end = (await status(view)).ticks + count;
  await until(`${count} ticks have run`, async () => (await status(view)).ticks >= end);
}

/**
 * Waits for animation frames, which go on while the game is paused.
 * @param {View} view
 * @param {number} count
 */
export async function frames(view, count) {
  await view.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * @param {View} view
 * @returns {Promise<boolean>} Whether twenty frames pass with no tick.
 */
export async function isStill(view) {
  const before = (await status(view)).ticks;
  await frames(view, 20);
  return (await status(view)).ticks === before;
}

/**
 * @param {View} view
 * @returns {Promise<number[]>} Each colour on the canvas, as 0xRRGGBB.
 */
export function colours(view) {
  return view.$eval("#screen", (/** @type {Canvas} */ canvas) => {
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
    return [...new Set(Array.from({ length: pixels.byteLength / 4 }, (_, at) => pixels.getUint32(at * 4) >>> 8))];
  });
}

/**
 * Goes from Foxfire's title screen into its first level, and skips the opening scene.
 * @param {View} view
 * @param {() => Promise<unknown>} pressA
 */
export async function startGame(view, pressA) {
  await until("a level starts", async () => {
    await pressA();
    await ticks(view, 20);
    return (await status(view)).hero;
  });
  await pressA();
  await ticks(view, 60);
}

/**
 * Clicks something, and waits for the download that it starts.
 * @param {Tab} tab
 * @param {string} label
 * @returns {Promise<string>} The path of the file, which has the name that the page gave it.
 */
export async function downloadBy(tab, label) {
  const [download] = await Promise.all([tab.waitForEvent("download"), tab.getByText(label).click()]);
  const path = join(newFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/**
 * Clicks something, and gives files to the picker that it opens.
 * @param {Tab} tab
 * @param {string} label
 * @param {string | string[]} files
 */
export async function pickBy(tab, label, files) {
  const [picker] = await Promise.all([
    tab.waitForEvent("filechooser"),
    tab.getByRole("button", { name: label }).click(),
  ]);
  await picker.setFiles(files);
}

/**
 * @param {View} view
 * @param {string} selector
 * @returns {Promise<{ x: number, y: number, width: number, height: number }>}
 */
export async function boxOf(view, selector) {
  return (await view.locator(selector).boundingBox()) ?? assert.fail(`${selector} does not show`);
}

/**
 * @param {View} view
 * @param {number} x In the pixels of the game's frame.
 * @param {number} y
 * @returns {Promise<[number, number]>} Where that is in the window.
 */
export async function inWindow(view, x, y) {
  const box = await boxOf(view, "#screen");
  const scale = box.width / Number(await view.getAttribute("#screen", "width"));
  return [box.x + x * scale, box.y + y * scale];
}
