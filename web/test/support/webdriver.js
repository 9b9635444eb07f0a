// Drives the system's own Firefox and WebKit, which Playwright cannot, by the WebDriver protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./game.js";

/** This is what the protocol calls an element's id. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** The command that starts each browser's driver, and what to ask it for. WebKitGTK needs a display. */
export const BROWSERS = {
  Firefox: { command: ["geckodriver"], capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], capabilities: {} },
};

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Opens a browser until the test ends.
 * @param {import("node:test").TestContext} t
 * @param {(typeof BROWSERS)[keyof typeof BROWSERS]} browser
 */
export async function drive(t, { command: [program = "", ...words], capabilities }) {
  const port = await freePort();
  const driver = spawn(program, [...words, `--port=${port}`], { stdio: "ignore", detached: true });
  await once(driver, "spawn");
  let root = `http://127.0.0.1:${port}`;

  /**
   * @param {string} path
   * @param {object} [body]
   */
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(root + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  t.after(async () => {
    await send("", undefined, "DELETE").catch(() => {});
    process.kill(-Number(driver.pid));
  });
  await until("the driver listens", () => send("/status").catch(() => null));
  root += `/session/${(await send("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;

  /** @param {string} selector */
  const find = async (selector) => {
    const ask = () => send("/element", { using: "css selector", value: selector }).catch(() => null);
    return `/element/${(await until(`there is a ${selector}`, ask))[ELEMENT]}`;
  };
  return {
    visit: (/** @type {string} */ url) => send("/url", { url }),
    /** Gives the value of an expression, which may be a promise. */
    evaluate: (/** @type {string} */ expression) => send("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: async (/** @type {string} */ selector) => send(`${await find(selector)}/click`, {}),
    pick: async (/** @type {string} */ selector, /** @type {string[]} */ files) =>
      send(`${await find(selector)}/value`, { text: files.join("\n") }),
    key: (/** @type {"keyDown" | "keyUp"} */ type, /** @type {string} */ value) =>
      send("/actions", { actions: [{ type: "key", id: "keys", actions: [{ type, value }] }] }),
  };
}
