// The great bell is bound in silk. Once the Queen has been beaten, three blows cut it free.

const SPRITE = "bell-bound";

const BLOWS = 3;
const SWING_DEGREES = 16;
const GLOW = 90;

fn on_start(me) {
    me.behind = true;
    me.cuts = 0;
    me.rest_x = me.x;
}

fn on_event(me, name) {
    if name == "unguarded" {
        me.state = "unguarded";
    } else if name == "struck" && me.state == "unguarded" {
        cut(me);
    }
}

fn cut(me) {
    me.cuts += 1;
    shake(6);
    burst("puff", me.x, me.bottom - 12);
    sound("hit");
    if me.cuts == BLOWS {
        me.sprite = "bell";
        me.state = "ringing";
        me.light = GLOW;
        emit("bell-freed");
    }
}

fn on_tick(me) {
    if me.state == "ringing" {
        me.rotation = SWING_DEGREES * sin(2 * me.state_ticks);
        // A sprite turns about its middle, so the bell moves aside to keep its top in place.
        me.x = me.rest_x - me.h / 2 * sin(me.rotation);
    }
}
