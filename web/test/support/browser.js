// Headless Chromium: one for each test file, and a fresh profile for each test.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** Only a test that is going to fail waits so long. */
export const PATIENCE_MS = 60_000;

/** @param {string[]} args */
export function launch(...args) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
}

const browser = await launch("--autoplay-policy=document-user-activation-required");
after(() => browser.close());

/**
 * A blank tab. The test fails if a script in it throws and nothing catches that.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<import("playwright-core").Page>}
 */
export async function newTab(t, options = {}) {
  const context = await browser.newContext({ viewport: { width: 900, height: 520 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  /** @type {Error[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}
