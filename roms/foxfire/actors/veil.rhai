// A rectangle over a secret room. While a hero is inside, the false wall in front of it parts.
// Its `layer` in Tiled names the layer of that wall.

fn on_start(me) {
    me.gap = 0;
}

fn on_tick(me) {
    me.gap = clamp(me.gap + if me.entered == true { 2 } else { -1 }, 0, me.h / 2);
    me.entered = false;
}

fn on_touch(me, other) {
    if other.class == "player" {
        me.entered = true;
    }
}

fn on_draw(me) {
    let middle = me.y - view_y();
    hide_layers(middle - me.gap, middle + me.gap, me.layer);
}
