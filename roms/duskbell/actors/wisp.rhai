// A wisp glows in the dark, and drifts towards Pip's lamp. A blow sends it reeling.

import "loot" as loot;

const EXTENDS = "enemy";

const HEALTH = 2;
const BUTTONS = 2;
const SIGHT = 110;
const SPEED = 0.45;
const REEL_SPEED = 1.2;
const REEL_TICKS = 14;

fn on_start(me) {
    me.health = HEALTH;
    me.gravity = false;
    me.light = 44;
    me.light_color = 0x4cc2c4;
}

fn on_tick(me) {
    if busy() {
        return;
    }
    if me.sees(hero, SIGHT) {
        me.aim(hero.x, hero.y, SPEED);
        me.facing = hero.x - me.x;
    } else {
        me.vx = 0;
        me.vy = 0.2 * sin(3 * me.age);
    }
}

fn on_event(me, name) {
    if name == "hit" {
        me.vx = REEL_SPEED * sign(me.x - hero.x);
        sequence([REEL_TICKS]);
    } else if name == "defeat" {
        loot::scatter(me, BUTTONS);
    }
}
