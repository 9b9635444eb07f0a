// The page of an exported game.

import { connectMenu } from "../menu.js";
import { Player } from "../runtime.js";
import { SinglePage } from "../single.js";

SinglePage.open(async (page) => {
  const [memory, rom] = await Promise.all([page.loadRuntime(), page.fetch("game.tbrom")]);
  const player = Player.game(page.services, rom);
  connectMenu(player.savesFolder(), page.life, () => location.reload());
  await page.run(player, memory);
});
