// Several fingers on a touch screen.

/** @type {import("playwright-core").BrowserContextOptions} */
export const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 2, viewport: { width: 390, height: 750 } };

/**
 * @param {import("playwright-core").Page} tab
 * @returns {Promise<(...buttons: string[]) => Promise<void>>} Puts the first finger on the first button that is named,
 *   and so on. Fingers that are down slide there, and with no names they all lift.
 */
export async function fingers(tab) {
  const session = await tab.context().newCDPSession(tab);
  let down = 0;
  return async (...buttons) => {
    const touchPoints = [];
    for (const [id, button] of buttons.entries()) {
      const box = await tab.locator(`[data-button=${button}]`).boundingBox();
      if (!box) throw new Error(`the button ${button} does not show`);
      touchPoints.push({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }
    const type = buttons.length === 0 ? "touchEnd" : buttons.length > down ? "touchStart" : "touchMove";
    down = buttons.length;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}
