// One of the lanterns that show Fen the way home. Pip lights it with a touch.

const GLOW = 96;

fn on_start(me) {
    // Even a dark lantern glimmers, so that the player can find it.
    me.light = 24;
    me.light_color = 0xffd9a0;
    if me.is_lit == true {
        shine(me);
    }
}

fn on_touch(me, other) {
    if other.class == "player" && me.is_lit != true {
        me.is_lit = true;
        shine(me);
        burst("sparks", me.x, me.y);
        sound("savepoint");
    }
}

fn shine(me) {
    me.sprite = "lantern-lit";
    me.light = GLOW;
}
