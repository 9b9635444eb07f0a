// An enemy's shot. Whoever makes it sets `heading` and `speed`.

fn on_start(me) {
    me.visible = false;
    me.vx = me.speed * cos(me.heading);
    me.vy = me.speed * sin(me.heading);
}

fn on_tick(me) {
    if me.x < -4 || me.x > 260 || me.y < 8 || me.y > 244 {
        remove(me);
    }
}

// Pinned, since nobody should be hit by a shot that has flickered out.
fn on_draw(me) {
    sprite("orb", me.x - 3 - view_x(), me.y - 3 - view_y(), #{ pin: true });
}
