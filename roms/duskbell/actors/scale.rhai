// A scale from the Moth Queen's wings. It flies straight until it meets stone, and a blow destroys it.

const EXTENDS = "enemy";

fn on_start(me) {
    me.gravity = false;
    me.collides = false;
    me.light = 20;
    me.scale = 1.5;
    me.light_color = 0xa4f0dd;
}

fn on_tick(me) {
    if is_at("solid", me.x, me.y) {
        burst("sparks", me.x, me.y);
        me.remove();
    }
}
