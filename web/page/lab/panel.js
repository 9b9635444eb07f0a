// The lab's words, figures, dials and controls as real text and buttons, beside the picture or under it.

import { bit } from "../buttons.js";
import { element, focusScreen, make } from "../dom.js";

/** @typedef {import("../runtime.js").LabOutline} Outline */
/** @typedef {import("../runtime.js").Place} Place */

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const target = element(id, HTMLElement);
  // Writing the same text again would undo a selection of it.
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives an element one child for each item. Children are kept where they can be, since a finger may be on one.
 * @template Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item, index: number) => HTMLElement} build
 */
function setChildren(id, items, build) {
  const parent = element(id, HTMLElement);
  const wanted = items.map(build);
  if (parent.children.length !== wanted.length) return parent.replaceChildren(...wanted);
  for (const [index, child] of wanted.entries()) {
    const old = parent.children[index];
    if (old && !old.isEqualNode(child)) patch(old, child);
  }
}

/**
 * Makes an element look like another of the same shape.
 * @param {Element} old
 * @param {Element} wanted
 */
function patch(old, wanted) {
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) old.setAttribute(name, value);
  if (wanted.children.length === 0) old.textContent = wanted.textContent;
  for (const [index, child] of [...wanted.children].entries()) patch(old.children[index] ?? child, child);
}

/**
 * Makes a button that stands for a place in the picture. With no place, it is greyed out.
 * @param {Place | null} place
 * @param {(Node | string)[]} children
 */
function button(place, ...children) {
  const made = make("button", ...children);
  made.type = "button";
  made.disabled = place === null;
  made.dataset.at = JSON.stringify(place);
  return made;
}

/** @param {import("../runtime.js").LessonScreen["dials"][number]} dial */
function dialRow({ label, value, down, up }) {
  const less = button(down, "−");
  const more = button(up, "+");
  less.setAttribute("aria-label", `${label}: turn down`);
  more.setAttribute("aria-label", `${label}: turn up`);
  return make("div", make("span", label), less, make("output", value), more);
}

/** @param {import("../runtime.js").LessonScreen["controls"][number]} control */
function controlButton({ label, at, holds }) {
  const made = button(at, label);
  if (holds) made.dataset.holds = holds;
  return made;
}

export class Panel {
  #player;
  /** @type {Outline["screen"]} */
  #screen = { lessons: [] };
  /** The button of the console that each finger holds. @type {Map<number, number>} */
  #fingers = new Map();
  /** The link's notices stay for as long as the screen that it opened, which is this one. @type {string | undefined} */
  #firstScreen;

  /** @param {import("../runtime.js").Player} player */
  constructor(player) {
    this.#player = player;
    const panel = element("panel", HTMLElement);
    panel.addEventListener("click", (event) => this.#clicked(event));
    panel.addEventListener("pointerdown", (event) => this.#hold(event, true));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(type, (event) => this.#hold(event, false));
    }
    for (const kind of ["csv", "svg"]) {
      element(`download-${kind}`, HTMLElement).addEventListener("click", () => player.files(kind));
    }
  }

  /** @param {Outline} outline */
  show({ screen, notices }) {
    this.#screen = screen;
    const name = "lessons" in screen ? "" : screen.name;
    this.#firstScreen ??= name;
    const explained = notices.map((notice) => `In this link, ${notice}.`);
    setText("notices", name === this.#firstScreen ? explained.join("\n") : "");
    element("lesson-list", HTMLElement).hidden = name !== "";
    element("lesson", HTMLElement).hidden = name === "";
    if ("lessons" in screen) {
      setChildren("lessons", screen.lessons, ({ title, caption, at }, index) =>
        button(at, make("strong", `${index + 1} ${title}`), make("span", caption)),
      );
      return;
    }

    setText("lesson-title", screen.title);
    setText("caption", screen.caption);
    setText("warning", screen.warning ?? "");
    setText("playback", [screen.preset && `Preset: ${screen.preset}`, screen.playback].filter(Boolean).join(" · "));
    setChildren("lesson-controls", screen.controls, controlButton);
    setChildren("dials", screen.dials, dialRow);
    setChildren("figures", screen.figures, ([policy, text]) => make("div", make("dt", policy), make("dd", text)));
  }

  /** @param {string | null} lesson With none, it is the menu. */
  goTo(lesson) {
    const screen = this.#screen;
    const target =
      "lessons" in screen
        ? screen.lessons.find(({ name }) => name === lesson)
        : screen.controls.find(({ label }) => lesson === null && label === "Menu");
    this.#player.setPaused(false);
    if (target) this.#click(target.at);
  }

  /** @param {Place} place */
  #click([x, y]) {
    this.#player.pointer(x, y, true);
    this.#player.pointer(x, y, false);
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const target = event.target instanceof Element ? event.target.closest("button") : null;
    if (!target) return;
    const isByKey = event.detail === 0;
    if (target.dataset.at && (isByKey || !target.dataset.holds)) this.#click(JSON.parse(target.dataset.at));
    if (!isByKey) focusScreen();
  }

  /**
   * In live play, the fox runs for as long as a button is held, and another finger can jump.
   * @param {PointerEvent} event
   * @param {boolean} isDown
   */
  #hold(event, isDown) {
    const holds = event.target instanceof HTMLElement ? event.target.dataset.holds : undefined;
    if (isDown && holds) this.#fingers.set(event.pointerId, bit(holds));
    else if (!this.#fingers.delete(event.pointerId)) return;
    this.#player.touch([...this.#fingers.values()].reduce((all, held) => all | held, 0));
  }
}
