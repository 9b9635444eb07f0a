// Every stock flyer is a moth in this game, and leaves a button.

import "loot" as loot;

const BUTTONS = 1;

fn on_event(me, name) {
    if name == "defeat" {
        loot::scatter(me, BUTTONS);
    }
}
