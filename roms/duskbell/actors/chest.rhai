// A chest springs open at a touch. Its property `buttons` in Tiled says how many it holds.

import "loot" as loot;

fn on_start(me) {
    // A remembered chest has its fields back when a saved game is loaded.
    if me.is_open == true {
        me.sprite = "chest-open";
    }
}

fn on_touch(me, other) {
    if other.class == "player" && me.is_open != true {
        me.is_open = true;
        me.sprite = "chest-open";
        sound("chest");
        loot::scatter(me, me.buttons);
    }
}
