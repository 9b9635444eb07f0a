// Pip lunges forwards with the third blow of a combo.

const LAST_BLOW = 3;
const LUNGE_SPEED = 3.0;
const LUNGE_TICKS = 6;
const LAMP_COLOR = 0xffeccc;

fn on_start(me) {
    me.light_color = LAMP_COLOR;
}

fn on_event(me, name) {
    if name == "attack" {
        me.swung_at = me.age;
    }
}

fn on_tick(me) {
    let is_lunging = me.blow == LAST_BLOW && me.age - me.swung_at < LUNGE_TICKS;
    if is_lunging && me.grounded && has_room_ahead(me) {
        me.vx = LUNGE_SPEED * me.facing;
    }
}

// A lunge never carries him off a ledge, or into what he is hitting.
fn has_room_ahead(me) {
    let ahead = me.x + me.facing * tile_size();
    let foes = within(ahead - me.w, me.y, 2 * me.w, me.h / 2).filter(|other| other != me && other.health > 0);
    foes.len() == 0 && is_at("solid+oneway", ahead, me.bottom)
}
