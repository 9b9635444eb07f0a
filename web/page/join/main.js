// The page that a host serves, at an address that ends in the room's code.

import { Player } from "../runtime.js";
import { SinglePage } from "../single.js";

SinglePage.open(async (page) => {
  const memory = await page.loadRuntime();
  const [, code = ""] = location.pathname.split("/");
  const query = new URLSearchParams(location.search);
  const address = `${location.hostname}:${location.port || 80}`;
  await page.run(Player.join(page.services, address, code, query.get("name") ?? "", query.has("watch")), memory);
});
