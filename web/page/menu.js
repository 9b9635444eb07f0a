// The dialog behind the button in the corner, from which saves are downloaded and restored.

import { element, messageOf } from "./dom.js";
import { readSavesFile, restoreSaves, savesFile } from "./saves.js";
import { download } from "./services.js";

/**
 * Makes one of the dialog's buttons do some work, and say in the dialog if that fails.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => unknown} work
 * @param {string} type The event to listen for.
 */
export function onMenu(id, signal, work, type = "click") {
  const listener = async () => {
    sayInMenu("");
    try {
      await work();
    } catch (error) {
      sayInMenu(messageOf(error));
    }
  };
  element(id, HTMLElement).addEventListener(type, listener, { signal });
}

/** @param {string} message */
export function sayInMenu(message) {
  element("menu-message", HTMLElement).textContent = message;
}

/**
 * @param {string} folder What all of the game's keys in the storage begin with.
 * @param {AbortController} life The game is ended by this once its saves have been replaced, lest it write over them.
 * @param {() => void} startAgain
 */
export function connectMenu(folder, life, startAgain) {
  const { signal } = life;
  const dialog = element("menu", HTMLDialogElement);
  const picker = element("saves-file", HTMLInputElement);
  element("open-menu", HTMLElement).hidden = false;
  signal.addEventListener("abort", () => dialog.close());

  const downloadSaves = () => {
    const { name, text } = savesFile(folder);
    download(name, text);
  };

  const restore = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (!file) return;
    restoreSaves(folder, await readSavesFile(folder, file));
    life.abort();
    startAgain();
  };

  onMenu("open-menu", signal, () => dialog.showModal());
  onMenu("download-saves", signal, downloadSaves);
  onMenu("restore-saves", signal, () => picker.click());
  onMenu("saves-file", signal, restore, "change");
}
