// An enemy's shot. Whoever makes it sets `heading` and `speed`.

fn on_start(me) {
    // Nobody should be hit by a shot that has flickered out.
    me.pinned = true;
    me.vx = me.speed * cos(me.heading);
    me.vy = me.speed * sin(me.heading);
}

fn on_tick(me) {
    if me.x < -4 || me.x > 260 || me.y < 8 || me.y > 244 {
        remove(me);
    }
}
