// The page of a game that is written in Rust. Its `main` runs while the module is being loaded.

import { connectMenu } from "../menu.js";
import { SinglePage } from "../single.js";

const NEVER_PLAYED =
  "The game's main function ended without calling tilebeam::play.\n\n" +
  "A page cannot read files, so load a packed ROM with LoadOptions::load_rom and include_bytes!.";

SinglePage.open(async (page) => {
  /** @type {import("../runtime.js").Player[]} */
  const started = [];
  Object.assign(globalThis, { tilebeam: { page: () => page.services, start: started.push.bind(started) } });
  const memory = await page.loadRuntime();
  const [player] = started;
  if (!player) throw new Error(NEVER_PLAYED);
  connectMenu(player.savesFolder(), page.life, () => location.reload());
  await page.run(player, memory);
});
