// This file makes the class `slime`. Give that class to an object in Tiled, and it does what is written here.
// Every function is listed in docs/script-reference.md of Tilebeam's manual.

// An enemy falls, hurts the hero, and can be stomped. How it moves is up to us.
const EXTENDS = "enemy";

fn on_start(me) {
    // The steps of a cycle run one after another, for ever. A number waits for that many ticks.
    cycle([
        70,
        |me| hop(me),
        2,
        wait_for(|me| me.grounded),
        |me| { me.vx = 0; },
    ]);
}

fn hop(me) {
    me.vy = -3.5;
    if me.sees(hero, 110) {
        me.facing = hero.x - me.x;
        me.vx = 0.8 * me.facing;
        sound("boing");
    }
}

fn on_event(me, name) {
    if name == "defeat" {
        create("coin", me.x, me.y - 20);
    }
}
