import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { exportWeb } from "./support/command.js";
import { heard, isLoud, listen } from "./support/ears.js";
import { colours, play, until } from "./support/game.js";

/** The one colour of each tile in formats/. */
const TILES = { JPEG: 0xc83232, GIF: 0x32c832, BMP: 0x3232c8, WebP: 0xc8c832, SVG: 0xc832c8 };

/**
 * Allows for JPEG's rounding.
 * @param {number} a
 * @param {number} b
 */
const alike = (a, b) => [0, 8, 16].every((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) <= 3);

test("a map with images in every format and an Ogg song plays", async (t) => {
  const map = fileURLToPath(new URL("formats/map.tmx", import.meta.url));
  const tab = await play(t, exportWeb(map), { prepare: listen });
  for (const [format, colour] of Object.entries(TILES)) {
    await until(`the ${format} tile shows`, async () => (await colours(tab)).some((shown) => alike(shown, colour)));
  }
  await tab.click("#screen");
  await until("the song is heard", async () => (await heard(tab)).filter(isLoud).length > 60);
});
