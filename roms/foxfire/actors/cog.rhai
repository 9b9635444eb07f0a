// One of the Owl's cogs. It rolls to the wall if it is sent "roll", and drops after a warning if it is sent "drop".

const FLOOR = 208;

fn on_event(me, name) {
    me.state = name;
    me.palette = 2;
    if name == "drop" {
        sequence([50, |me| { me.vy = 4; }]);
    }
}

fn on_tick(me) {
    if me.bottom > FLOOR || me.x < 22 || me.x > 410 {
        burst("sparks", me.x, me.y);
        sound("clink");
        me.remove();
    }
}

fn on_touch(me, other) {
    if other.class == "player" {
        other.hurt(1, me);
    }
}

fn on_draw(me) {
    if me.state == "drop" {
        fill(me.x - view_x() - 6, max(me.bottom, 13), 12, FLOOR - max(me.bottom, 13), sheer(0xe2444d, 22));
        sprite("warning", me.x - view_x() - 6, FLOOR - 30, #{ palette: 2 });
    }
}
