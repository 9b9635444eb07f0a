// This script runs in every room. It opens the bag, and plays the ending once the bell has been freed.

import "bag" as bag;
import "ending" as ending;

fn on_tick() {
    if pressed("y") && hero.exists && !busy() {
        sequence([bag::dialogue()]);
    }
}

fn on_event(name) {
    if name == "bell-freed" {
        sequence(ending::steps());
    }
}

fn on_draw() {
    if has("strawberry") {
        status("", "heart");
    }
    ending::draw();
}
