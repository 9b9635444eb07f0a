// The lab's lesson, dials and paused moment, in the page's address. Opening a lesson is a step that Back takes back.

/** Browsers refuse a page that rewrites its address more than a few times a second. */
const REWRITE_MS = 400;
/** After Back or Forward, the lab is given this long to get there before the address follows it again. */
const ARRIVAL_MS = 2000;

/** @returns {string[]} Names and values in turn. */
export function readAddress() {
  return [...new URLSearchParams(location.search)].flat();
}

/** @returns {string | null} */
function lessonInAddress() {
  return new URLSearchParams(location.search).get("lesson");
}

export class Address {
  #rewrittenAt = Number.NEGATIVE_INFINITY;
  #travelledAt = Number.NEGATIVE_INFINITY;
  /** Whether the lab was at its menu when it was last looked at. */
  #wasInMenu = false;

  /**
   * @param {(lesson: string | null) => void} goTo Takes the lab to a lesson, or to its menu.
   * @param {AbortSignal} signal
   */
  constructor(goTo, signal) {
    const travel = () => {
      this.#travelledAt = performance.now();
      goTo(lessonInAddress());
    };
    window.addEventListener("popstate", travel, { signal });
  }

  /**
   * Keeps the address such that it would open the lab as it is now.
   * @param {[string, string][]} link
   */
  follow(link) {
    const query = new URLSearchParams(link);
    const lesson = query.get("lesson");
    const cameFromMenu = this.#wasInMenu;
    this.#wasInMenu = lesson === null;
    if (lesson === lessonInAddress()) this.#travelledAt = Number.NEGATIVE_INFINITY;
    else if (performance.now() - this.#travelledAt < ARRIVAL_MS) return;

    const address = new URL(location.href);
    address.search = String(query);
    if (address.href === location.href) return;
    try {
      if (cameFromMenu && lesson !== null && lessonInAddress() === null) {
        history.pushState({ cameFromMenu }, "", address);
      } else if (lesson === null && !cameFromMenu && history.state?.cameFromMenu) {
        // The address takes a moment to change, and must be left alone until it has.
        this.#travelledAt = performance.now();
        history.back();
      } else if (performance.now() - this.#rewrittenAt > REWRITE_MS) {
        this.#rewrittenAt = performance.now();
        history.replaceState(history.state, "", address);
      }
    } catch {
      // A sandboxed frame may not have its address changed.
    }
  }
}
