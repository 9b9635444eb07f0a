// One game's saves, as a file that a player can keep.

import { storedUnder } from "./services.js";

const FORMAT = "tilebeam-saves";
const VERSION = 1;
/** No browser stores as much as this. */
const MAX_BYTES = 32 << 20;
/** What a restored file has replaced stays under its key with this after it, until the next is restored. */
const REPLACED = ".replaced";

/**
 * @param {string} folder What all of the game's keys begin with.
 * @returns {Record<string, string>} Its saves, by the rest of their keys.
 */
function savesIn(folder) {
  const entries = Object.entries(storedUnder(folder)).filter(([key]) => !key.endsWith(REPLACED));
  return Object.fromEntries(entries.map(([key, text]) => [key.slice(folder.length), text]));
}

/**
 * @param {string} folder
 * @returns {{ name: string, text: string }} Throws if there is nothing to keep.
 */
export function savesFile(folder) {
  const saves = savesIn(folder);
  if (Object.keys(saves).length === 0) throw new Error("Nothing has been saved yet.");
  const name = `${folder.replace(/^.*\/(game|map)-|\/$/g, "")}-saves.json`;
  return { name, text: JSON.stringify({ format: FORMAT, version: VERSION, game: folder, saves }, null, 1) };
}

/**
 * @param {string} folder
 * @param {File} file
 * @returns {Promise<Record<string, string>>} The saves in a file. Throws unless they are this game's.
 */
export async function readSavesFile(folder, file) {
  const notSaves = new Error(`${file.name} is not a file of saves.`);
  if (file.size > MAX_BYTES) throw notSaves;
  const read = await new Response(file).json().catch(() => null);
  if (read?.format !== FORMAT) throw notSaves;
  if (read.version > VERSION) throw new Error(`${file.name} is from a later release of Tilebeam.`);
  if (read.game !== folder) throw new Error(`${file.name} has the saves of another game: ${read.game}`);
  const isText = (/** @type {unknown} */ save) => typeof save === "string";
  if (!(read.saves instanceof Object) || !Object.values(read.saves).every(isText)) throw notSaves;
  return read.saves;
}

/**
 * Stores all of some saves, or if the browser refuses any, none of them.
 * @param {string} folder
 * @param {Record<string, string>} saves
 */
export function restoreSaves(folder, saves) {
  const before = storedUnder(folder);
  try {
    for (const [name, text] of Object.entries(saves)) {
      const old = before[folder + name];
      if (old !== undefined && old !== text) localStorage.setItem(folder + name + REPLACED, old);
      localStorage.setItem(folder + name, text);
    }
  } catch (cause) {
    for (const key of Object.keys(storedUnder(folder))) localStorage.removeItem(key);
    for (const [key, text] of Object.entries(before)) localStorage.setItem(key, text);
    throw new Error("This browser will not keep those saves, so nothing has been changed.", { cause });
  }
}
