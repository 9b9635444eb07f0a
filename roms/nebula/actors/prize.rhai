// A capsule. Its `kind` is power, shield or bomb.

fn on_start(me) {
    me.sprite = me.kind;
    me.x = clamp(me.x, 24, 232);
    me.y = min(me.y, 170);
}

fn on_tick(me) {
    let ship = level.ship;
    if ship.state == "flying" && me.distance(ship) < 36 {
        me.aim(ship.x, ship.y, 3);
    } else {
        me.vx = 0.5 * cos(me.age * 4);
        me.vy = 0.7;
    }
}

fn on_touch(me, ship) {
    if ship.class != "ship" || ship.state == "wrecked" {
        return;
    }
    let words = create("boom", me.x, me.y - 12);
    words.label = to_upper(me.kind);
    switch me.kind {
        "power" if level.power < 4 => level.power += 1,
        "shield" if !ship.shielded => ship.shielded = true,
        "bomb" if level.bombs < 5 => level.bombs += 1,
        _ => {
            level.score += 2000;
            words.label = "2000";
        }
    }
    emit("powerup");
    remove(me);
}
