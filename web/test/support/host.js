// A static host of the plainest kind, on the loopback address.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUBFOLDER = "/games/my%20game/";
/** Like many hosts, it knows no type for `.wasm`. */
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".png", "image/png"],
]);

/**
 * Serves a folder's files from a subfolder of a port of its own, until the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 * @param {Record<string, string>} headers
 * @returns {Promise<string>} The subfolder's URL.
 */
export async function host(t, folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    const name = path.slice(SUBFOLDER.length) || "index.html";
    const isOurs = path.startsWith(SUBFOLDER) && !name.includes("..");
    const body = isOurs ? await readFile(join(folder, name)).catch(() => null) : null;
    const type = TYPES.get(extname(name)) ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}${SUBFOLDER}`;
}
