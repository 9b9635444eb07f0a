// A brass feather, which flies on as the Owl threw it.

fn on_start(me) {
    me.palette = 2;
}

fn on_tick(me) {
    if is_at("solid", me.x, me.y) || me.y < -16 {
        burst("dust", me.x, me.y);
        me.remove();
    }
}

fn on_touch(me, other) {
    if other.class == "player" {
        other.hurt(1, me);
    }
}
