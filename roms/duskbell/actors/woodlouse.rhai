// A woodlouse curls up when it sees Pip ahead, spins on the spot, and then rolls. No blow hurts it while it is curled.

import "loot" as loot;

const EXTENDS = "walker";

const HEALTH = 4;
const BUTTONS = 3;
const SIGHT = 96;
const WALK_PACE = 0.4;
const ROLL_PACE = 2.4;
const WARNING_TICKS = 36;
const ROLL_TICKS = 60;
const REST_TICKS = 100;

fn on_start(me) {
    me.health = HEALTH;
    uncurl(me);
}

fn on_tick(me) {
    let is_facing_hero = (hero.x - me.x) * me.facing > 0 && abs(hero.y - me.y) < tile_size();
    if !busy() && is_facing_hero && me.sees(hero, SIGHT) {
        sequence([
            |me| curl(me),
            WARNING_TICKS,
            |me| me.pace = ROLL_PACE,
            ROLL_TICKS,
            |me| uncurl(me),
            REST_TICKS,
        ]);
    }
}

fn curl(me) {
    me.state = "curled";
    me.sprite = "woodlouse-spin";
    me.pace = 0;
    sound("roll");
}

fn uncurl(me) {
    me.state = "walking";
    me.sprite = "woodlouse-walk";
    me.pace = WALK_PACE;
}

fn on_event(me, name) {
    if name == "struck" && me.state == "curled" {
        me.safe = 2;
        sound("locked");
    } else if name == "defeat" {
        loot::scatter(me, BUTTONS);
    }
}
