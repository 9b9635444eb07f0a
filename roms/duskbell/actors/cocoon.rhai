// A cocoon trembles when Pip comes near, and then a moth breaks out of it.

const EXTENDS = "enemy";

const SIGHT = 90;
const TREMBLE_TICKS = 60;
const TREMBLE_DEGREES = 12;

fn on_start(me) {
    me.gravity = false;
}

fn on_tick(me) {
    if busy() {
        me.rotation = TREMBLE_DEGREES * sin(40 * me.age);
    } else if me.sees(hero, SIGHT) {
        sequence([TREMBLE_TICKS, |me| hatch(me)]);
    }
}

fn hatch(me) {
    create("flyer", me.x, me.y + tile_size());
    burst("puff", me.x, me.y);
    sound("flutter");
    me.remove();
}
