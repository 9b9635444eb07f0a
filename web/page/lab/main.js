// The page of the timing lab.

import { Player } from "../runtime.js";
import { SinglePage } from "../single.js";
import { Address, readAddress } from "./address.js";
import { Panel } from "./panel.js";

/** The text beside the picture is brought up to date once in so many frames. */
const FRAMES_A_LOOK = 6;

SinglePage.open(async (page) => {
  const memory = await page.loadRuntime();
  const player = Player.lab(page.services, readAddress());
  const panel = new Panel(player);
  const address = new Address((lesson) => panel.goTo(lesson), page.life.signal);
  let frames = 0;
  await page.run(player, memory, () => {
    if (frames++ % FRAMES_A_LOOK !== 0) return;
    /** @type {import("../runtime.js").LabOutline} */
    const outline = JSON.parse(player.outline());
    panel.show(outline);
    address.follow(outline.link);
  });
});
