// Turns what a person drops or picks into a list of files with their paths. Nothing is read until it is needed.

/** @typedef {[path: string, file: Blob]} Given */

/** These hold other people's packages, what has been built, or an archiver's notes. */
const SKIPPED = ["node_modules", "target", "__MACOSX", "venv"];
const MAX_FILES = 50_000;
/** The engine reads no larger file, so one that is larger is no part of the game. */
const MAX_FILE_BYTES = 72 << 20;
const MAX_BYTES = 512 << 20;

/** @param {string} name */
const isSkipped = (name) => name.startsWith(".") || SKIPPED.includes(name);

/** @param {string} excess */
const tooMuch = (excess) => new Error(`That is more than ${excess}. Choose the folder that holds just the game.`);

/**
 * @param {FileSystemEntry} entry
 * @param {Given[]} found
 */
async function walk(entry, found) {
  if (found.length > MAX_FILES) return;
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    found.push([entry.fullPath.replace(/^\//, ""), await new Promise((keep, fail) => fileEntry.file(keep, fail))]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // A folder is read in batches, until one is empty.
  while (true) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((keep, fail) => reader.readEntries(keep, fail));
    if (batch.length === 0) return;
    for (const child of batch) if (!isSkipped(child.name)) await walk(child, found);
  }
}

/**
 * It must be called while the drop is being handled, since the browser empties the transfer afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<Given[]>}
 */
export async function dropped(transfer) {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Given[]} */
  const found = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

/**
 * @param {HTMLInputElement} input
 * @returns {Given[]}
 */
export function picked(input) {
  /** @type {Given[]} */
  const found = [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
  input.value = "";
  return found.filter(([path]) => !path.split("/").slice(1).some(isSkipped));
}

/**
 * Leaves out what can be no part of a game, and throws if the rest is too much to hold in memory.
 * @param {Given[]} files
 * @returns {Given[]}
 */
export function withinLimits(files) {
  const [alone] = files.filter(([path, file]) => file.size > MAX_FILE_BYTES && !path.includes("/"));
  if (alone) throw new Error(`${alone[0]} has ${alone[1].size} bytes, and the limit is ${MAX_FILE_BYTES}.`);
  const kept = files.filter(([, file]) => file.size <= MAX_FILE_BYTES);
  if (kept.length === 0) throw new Error("There are no files in that.");
  if (kept.length > MAX_FILES) throw tooMuch(`${MAX_FILES} files`);
  if (kept.reduce((sum, [, file]) => sum + file.size, 0) > MAX_BYTES) throw tooMuch(`${MAX_BYTES >> 20} MiB`);
  return kept;
}
