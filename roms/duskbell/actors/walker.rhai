// Every stock walker is a beetle in this game, and leaves buttons.

import "loot" as loot;

const BUTTONS = 2;

fn on_event(me, name) {
    if name == "defeat" {
        loot::scatter(me, BUTTONS);
    }
}
