// The ship's shot. It hurts whatever has a field `hp`.

fn on_start(me) {
    me.w = 8;
    me.vy = -7;
}

fn on_tick(me) {
    if me.y < 14 {
        remove(me);
    }
}

fn on_touch(me, other) {
    if other.hp != () {
        other.hp -= 1;
        other.hit_at = ticks();
        sound("chip");
        remove(me);
    }
}
