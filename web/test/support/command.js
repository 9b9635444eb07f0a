// Runs the real `tilebeam`, in a temporary folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

const named = process.env.TILEBEAM ?? "tilebeam";
export const TILEBEAM = named.includes("/") ? resolve(named) : named;

const scratch = mkdtempSync(join(tmpdir(), "tilebeam-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** @returns {string} An empty folder that lasts as long as the process. */
export function newFolder() {
  return mkdtempSync(join(scratch, "t"));
}

/**
 * Throws, with the command's standard error, unless it succeeds.
 * @param {string[]} words
 */
export function tilebeam(...words) {
  execFileSync(TILEBEAM, words, { stdio: "pipe" });
}

/**
 * @param {string} game A path, or a built-in such as `:foxfire`.
 * @param {string[]} options
 * @returns {string} The folder into which its export has been unzipped.
 */
export function exportWeb(game, ...options) {
  const zip = join(newFolder(), "game.zip");
  const folder = newFolder();
  tilebeam("export", game, "--web", "--out", zip, ...options);
  execFileSync("unzip", ["-q", zip, "-d", folder]);
  return folder;
}
