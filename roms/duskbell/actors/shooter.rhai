// Every stock shooter is a gargoyle in this game, and leaves buttons.

import "loot" as loot;

const BUTTONS = 3;

fn on_event(me, name) {
    if name == "defeat" {
        loot::scatter(me, BUTTONS);
    }
}
