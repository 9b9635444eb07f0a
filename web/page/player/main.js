// The web player: a first screen with the built-in games, onto which any other can be dropped.

import { showError, showLoading, showProgress } from "../cover.js";
import { element, make } from "../dom.js";
import { fetchFile, requireSimd } from "../load.js";
import { connectMenu } from "../menu.js";
import { Pads } from "../pads.js";
import { run } from "../run.js";
import { services, storedUnder } from "../services.js";
import { isHandheld } from "../touch.js";
import { connectDownloads } from "./downloads.js";
import { dropped, picked, withinLimits } from "./given.js";
import { Link, remotePlayer } from "./remote.js";

/** @typedef {import("./given.js").Given} Given */
/** @typedef {() => Promise<Given[]> | Given[]} Source Gets the files of a game. It is asked again to try again. */

/** A game that is being left is given this long to finish saving. */
const SAVING_MS = 500;

/**
 * Shows a message over the game for a moment.
 * @param {string} message
 */
function showToast(message) {
  const toast = Object.assign(make("p", message), { className: "toast", role: "alert" });
  toast.addEventListener("animationend", () => toast.remove());
  element("stage", HTMLElement).append(toast);
}

class WebPlayer {
  #pads = new Pads();
  #missing = element("missing", HTMLDialogElement);
  /** Aborting this ends whatever is loading or running. */
  #life = new AbortController();
  /** @type {Link | undefined} */
  #link;
  /** @type {Given[]} */
  #files = [];
  #again = () => {};

  /** Ends the game, once it has stored what it had still to store. @returns {Promise<AbortController>} The next life. */
  async #close() {
    const [life, link] = [this.#life, this.#link];
    const next = new AbortController();
    this.#life = next;
    this.#link = undefined;
    this.#missing.close();
    if (link && !life.signal.aborted) {
      const saved = link.ask("call", "setPaused", true).catch(() => {});
      await Promise.race([saved, new Promise((keep) => setTimeout(keep, SAVING_MS))]);
    }
    life.abort();
    return next;
  }

  async showHome() {
    const life = await this.#close();
    if (life !== this.#life) return;
    document.body.dataset.state = "home";
    document.title = "Tilebeam";
  }

  /** Opening a game was a step in the browser's history, so leaving it is a step back. */
  goHome() {
    if (history.state?.isInGame) history.back();
    else this.showHome();
  }

  tryAgain() {
    this.#again();
  }

  /**
   * Takes what has been dropped or picked: as the files that have been asked for, or else as another game.
   * @param {Promise<Given[]> | Given[]} given
   */
  take(given) {
    const earlier = this.#missing.open ? this.#files : [];
    this.open("Opening…", async () => [...earlier, ...(await given)]);
  }

  /**
   * @param {string} heading
   * @param {Source} source
   */
  async open(heading, source) {
    const life = await this.#close();
    if (life !== this.#life) return life.abort();
    this.#again = () => this.open(heading, source);
    if (!history.state?.isInGame) history.pushState({ isInGame: true }, "");
    showLoading(heading);
    try {
      requireSimd();
      const files = withinLimits(await source());
      if (life === this.#life) await this.#load(files, life);
    } catch (error) {
      if (life !== this.#life) return;
      life.abort();
      element("title", HTMLElement).textContent = "That did not work";
      showError(error);
    }
  }

  /**
   * @param {Given[]} files
   * @param {AbortController} life
   */
  async #load(files, life) {
    const link = new Link(this.#listeners(), life.signal);
    this.#files = files;
    const loaded = await link.ask("load", files);
    if (loaded.missing.length > 0) await this.#askFor(loaded, life.signal);
    if (loaded.title === null) throw new Error(loaded.problems.join("\n\n"));

    const folder = await link.ask("play", storedUnder("tilebeam/"), isHandheld());
    this.#link = link;
    document.title = loaded.title;
    element("title", HTMLElement).textContent = loaded.title;
    connectMenu(folder ?? "", life, this.#again);
    connectDownloads(link, files, loaded, life.signal);
    await run({ ...remotePlayer(link), pads: this.#pads, signal: life.signal });
  }

  /** @returns {ConstructorParameters<typeof Link>[0]} What the page does for a game in a worker. */
  #listeners() {
    const page = services(this.#pads);
    let bytes = 0;
    return {
      ...page,
      leave: () => this.goHome(),
      received(/** @type {number} */ more) {
        bytes += more;
        // How long the game itself will take is not known, so the last of the bar is left for it.
        showProgress(0.8 * Math.min(bytes / Number(document.body.dataset.bytes), 1));
      },
      write(/** @type {string} */ key, /** @type {string} */ text) {
        try {
          page.write(key, text);
        } catch {
          showToast("This browser will not keep the save.");
        }
      },
    };
  }

  /**
   * Names the missing files. Adding any opens the game anew.
   * @param {import("../runtime.js").Loaded} loaded
   * @param {AbortSignal} signal
   * @returns {Promise<unknown>} It is kept if the player chooses to do without them.
   */
  #askFor({ missing, title }, signal) {
    const playWithout = element("play-without", HTMLElement);
    playWithout.hidden = title === null;
    element("missing-names", HTMLElement).replaceChildren(...missing.map((name) => make("li", name)));
    this.#missing.showModal();
    this.#missing.addEventListener("cancel", (event) => event.target === this.#missing && this.goHome(), { signal });
    const chosen = new Promise((keep) => playWithout.addEventListener("click", keep, { signal }));
    return chosen.then(() => this.#missing.close());
  }
}

const player = new WebPlayer();
element("menu", HTMLElement).prepend(element("menu-part", HTMLTemplateElement).content);
const wayHome = make("button", "Another game");
wayHome.dataset.goesHome = "";
element("ways-on", HTMLElement).append(wayHome);

document.body.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const { game, pick, goesHome } = button?.dataset ?? {};
  if (game) {
    const name = `${game}.tbrom`;
    const title = button?.querySelector("strong")?.textContent ?? game;
    player.open(title, async () => [[name, new Blob([await fetchFile(`games/${name}`, () => {})])]]);
  }
  if (pick) element(`pick-${pick}`, HTMLElement).click();
  if (goesHome !== undefined) player.goHome();
  if (button?.id === "again") {
    event.preventDefault();
    player.tryAgain();
  }
});
for (const id of ["pick-files", "pick-folder"]) {
  const input = element(id, HTMLInputElement);
  input.addEventListener("change", () => player.take(picked(input)));
}
for (const type of ["dragover", "dragleave", "drop"]) {
  window.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
  });
}
window.addEventListener("drop", ({ dataTransfer }) => {
  if (dataTransfer?.types.includes("Files")) player.take(dropped(dataTransfer));
});
window.addEventListener("popstate", () => player.showHome());
// After a reload there is no game to be in.
history.replaceState(null, "");
player.showHome();
