// The web player's part of the menu: the game's warnings, and its replay, ROM and corrections as files.

import { element } from "../dom.js";
import { onMenu, sayInMenu } from "../menu.js";
import { download } from "../services.js";
import { Link } from "./remote.js";

const NO_CORRECTIONS = "There are none yet. If a map was guessed wrong, correct it from the game's options.";

/**
 * @param {Link} link
 * @param {import("./given.js").Given[]} files
 * @param {import("../runtime.js").Loaded} loaded
 * @param {AbortSignal} signal
 */
export function connectDownloads(link, files, { title, problems }, signal) {
  element("game-title", HTMLElement).textContent = title;
  const warnings = element("warnings", HTMLElement);
  warnings.hidden = problems.length === 0;
  warnings.firstElementChild?.replaceChildren(problems.length === 1 ? "1 warning" : `${problems.length} warnings`);
  warnings.lastElementChild?.replaceChildren(problems.join("\n\n"));

  /** @returns {Promise<import("../runtime.js").DroppedOutline>} */
  const outline = async () => JSON.parse(String(await link.ask("call", "outline")));

  const downloadCorrections = async () => {
    const { corrections } = await outline();
    if (corrections.length === 0) throw new Error(NO_CORRECTIONS);
    for (const { path, text } of corrections) download(path.slice(path.lastIndexOf("/") + 1), text);
    sayInMenu("Keep each file beside its map, and Tilebeam will find it.");
  };

  // Packing loads the whole game again, so it has a worker of its own.
  const downloadRom = async () => {
    sayInMenu("Packing…");
    const { name, corrections } = await outline();
    /** @type {typeof files} */
    const corrected = corrections.map(({ path, text }) => [path, new Blob([text])]);
    const packing = new AbortController();
    signal.addEventListener("abort", () => packing.abort());
    try {
      download(`${name}.tbrom`, await new Link({}, packing.signal).ask("pack", [...files, ...corrected]));
    } finally {
      packing.abort();
    }
    sayInMenu("");
  };

  onMenu("download-replay", signal, () => link.ask("call", "files", "replay"));
  onMenu("download-rom", signal, downloadRom);
  onMenu("download-corrections", signal, downloadCorrections);
}
