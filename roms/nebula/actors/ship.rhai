// The player's ship. Its states are arriving, flying, wrecked and leaving.

const SPEED = 2.0;
// For each level of power, the lasers of one shot: how far from the nose, and how fast sideways.
const GUNS = [
    [[0, 0.0]],
    [[-4, 0.0], [4, 0.0]],
    [[0, 0.0], [-6, -1.0], [6, 1.0]],
    [[-4, 0.0], [4, 0.0], [-8, -1.4], [8, 1.4]],
];

fn on_start(me) {
    me.pinned = true;
    me.shielded = false;
    me.reload = 0;
    arrive(me);
}

fn arrive(me) {
    me.state = "arriving";
    me.x = 128;
    me.y = 250;
    me.vy = -1.5;
    me.grace = 170;
}

fn on_tick(me) {
    me.grace = max(me.grace - 1, 0);
    me.reload = max(me.reload - 1, 0);
    me.visible = me.state != "wrecked" && me.grace % 8 < 5;
    switch me.state {
        "arriving" if me.y <= 208 => me.state = "flying",
        "flying" => fly(me),
        "wrecked" if me.state_ticks == 80 => if level.lives > 0 { arrive(me) } else { lose() },
        "leaving" => {
            me.aim(128, 180, 1);
            if level.warp {
                me.vy = if me.y > -20 { 1 - level.speed } else { 0 };
            }
        }
    }
}

fn fly(me) {
    let speed = if pad_x() != 0 && pad_y() != 0 { SPEED * 0.75 } else { SPEED };
    me.vx = clamp(pad_x() * speed, 10 - me.x, 246 - me.x);
    me.vy = clamp(pad_y() * speed, 30 - me.y, 228 - me.y);
    if held("a") && me.reload == 0 {
        for gun in GUNS[level.power - 1] {
            let laser = create("laser", me.x + gun[0], me.y - 8);
            laser.vx = gun[1];
        }
        me.reload = 9;
        sound("laser");
    }
    if pressed("b") && level.bombs > 0 {
        bomb(me);
    }
}

fn bomb(me) {
    level.bombs -= 1;
    level.flash = 28;
    shake(36);
    me.grace = max(me.grace, 60);
    for other in within(0, 14, 256, 226) {
        if other.class == "orb" {
            remove(other);
        } else if other.hp != () {
            other.hp -= 16;
        }
    }
    rumble(1, 70, 24);
    emit("nova");
}

fn on_touch(me, other) {
    if me.state != "flying" || me.grace > 0 || !(other.class in ["orb", "foe", "mother"]) {
        return;
    }
    shake(20);
    level.chain = 0;
    rumble(1, 100, 16);
    if me.shielded {
        me.shielded = false;
        me.grace = 90;
        emit("hurt");
        return;
    }
    for turn in range(0, 360, 60) {
        let piece = create("boom", me.x, me.y);
        piece.vx = 1.3 * cos(turn);
        piece.vy = 1.3 * sin(turn);
    }
    // What it loses can be caught again.
    if level.power > 1 {
        level.power -= 1;
        let prize = create("prize", me.x, 40);
        prize.kind = "power";
    }
    level.lives -= 1;
    level.bombs = max(level.bombs, 2);
    me.state = "wrecked";
    me.vx = 0;
    me.vy = 0;
    sound("explosion");
    emit("wrecked");
}

fn on_draw(me) {
    if me.shielded {
        sprite("bubble", me.x - 11 - view_x(), me.y - 11 - view_y());
    }
}
