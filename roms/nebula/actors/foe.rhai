// Every enemy but the mother ship. Its `kind` is what it is, and its `path` how it flies.

// The hits that it takes, its points, and the side of its box.
const KINDS = #{
    mite: [1, 20, 8], drone: [2, 50, 12], dart: [2, 80, 12], crab: [12, 200, 14],
    rock: [7, 60, 18], pebble: [1, 20, 10], turret: [32, 1000, 14],
};

fn on_start(me) {
    let kind = KINDS[me.kind];
    me.sprite = me.kind;
    me.hp = kind[0];
    me.w = kind[2];
    me.h = kind[2];
    me.own_palette = me.palette;
    me.hit_at = -9;
    me.delay = me.delay ?? 0;
}

fn on_tick(me) {
    let time = me.age - me.delay;
    if me.hp <= 0 {
        return explode(me);
    }
    if time < 0 {
        return;
    }
    me.palette = if ticks() - me.hit_at < 3 { 1 } else { me.own_palette };
    switch me.path {
        "rank" => rank(me, time),
        "snake" => snake(me, time),
        "loop" => loop_round(me, time),
        "ring" => ring(me, time),
        "dive" => dive(me, time),
        "hover" => hover(me, time),
        "drift" => me.aim(256 - me.home_x, 600, 0.9),
        "mounted" => mounted(me, time),
    }
    if me.y > 256 || (time > 120 && (me.x < -16 || me.x > 272 || me.y < -24)) {
        remove(me);
    }
}

// Takes its place in a row, sways with it, and at last peels off towards the ship.
fn rank(me, time) {
    if time < me.stay {
        let away = pow(max(1.0 - time / 60.0, 0.0), 2);
        me.x = me.home_x + 24 * sin(ticks() * 1.5) + away * (me.home_x - 128);
        me.y = me.home_y - away * (me.home_y + 20);
        if time == me.stay - 60 && (me.kind == "drone" || me.stay % 5 == 0) {
            shoot(me, [0], 1.4);
        }
    } else {
        me.vy = min((time - me.stay) * 0.07 - 1.2, 2.2);
        if me.y < level.ship.y - 50 {
            me.vx = clamp(me.vx + 0.04 * sign(level.ship.x - me.x), -1.2, 1.2);
        }
    }
}

fn snake(me, time) {
    me.x = me.home_x + sin(time * 2.6) * if me.home_x > 128 { -52 } else { 52 };
    me.y = time - 10;
    if time == 70 && me.delay % 32 == 0 {
        shoot(me, [0], 1.4);
    }
}

// In from one side, once round, and out at the other.
fn loop_round(me, time) {
    let heading = 35 - 3 * clamp(time - 62, 0, 140);
    if time == 0 {
        me.y = 70;
    }
    me.vx = 2.1 * cos(heading) * sign(128 - me.home_x);
    me.vy = 2.1 * sin(heading);
    if time == 120 && me.kind == "dart" {
        shoot(me, [0], 1.6);
    }
}

// One with a `turn` circles the one without.
fn ring(me, time) {
    let radius = if me.turn == () { 0 } else { 34 + 8 * sin(time * 3) };
    let turn = (me.turn ?? 0) + time * 2;
    me.x = me.home_x + radius * cos(turn);
    me.y = min(time * 1.2 - 50, time * 0.55) + radius * sin(turn);
    if radius == 0 && time % 90 == 0 && time > 0 {
        shoot(me, [-20, 0, 20], 1.3);
    }
}

// Stops, shudders, and goes for where the ship was.
fn dive(me, time) {
    if time < 50 {
        me.vy = 3.0 - time * 0.06;
    } else if time < 72 {
        me.vy = 0;
        me.x = me.home_x + time / 2 % 2;
    } else if time == 72 {
        me.aim(level.ship.x, max(level.ship.y, me.y + 40), 3.2);
    }
}

fn hover(me, time) {
    me.vx = 0.5 * cos(time * 2);
    me.vy = if time < 50 { 1.0 } else if time < 420 { 0.08 } else { -1.0 };
    if time % 100 == 70 {
        shoot(me, [-24, 0, 24], 1.4);
    }
}

// A turret of the carrier.
fn mounted(me, time) {
    me.x = me.mother.x + me.dx;
    me.y = me.mother.y + me.dy;
    if (time + me.beat) % 180 in [0, 10, 20] {
        shoot(me, [0], 1.8);
    }
}

// Fires at some angles to the line to the ship, unless that is too near to dodge.
fn shoot(me, angles, speed) {
    let ship = level.ship;
    if me.y < 16 || me.distance(ship) < 56 {
        return;
    }
    for offset in angles {
        let orb = create("orb", me.x, me.y + 4);
        orb.heading = angle(ship.x - me.x, ship.y - me.y) + offset;
        orb.speed = speed;
    }
}

fn explode(me) {
    // Kills in quick succession multiply the points.
    level.chain += 1;
    level.chain_ticks = 80;
    level.score += KINDS[me.kind][1] * min(1 + level.chain / 4, 8);
    create("boom", me.x, me.y);
    sound("pop");
    if me.kind == "rock" {
        for side in [-1, 0, 1] {
            let pebble = create("foe", me.x + 6 * side, me.y);
            pebble.kind = "pebble";
            pebble.vx = 0.8 * side;
            pebble.vy = 1.4 - 0.4 * abs(side);
        }
    } else if me.kind in ["crab", "turret"] {
        shake(12);
    }
    if me.squad != () {
        leave_squad(me);
    }
    remove(me);
}

fn leave_squad(me) {
    level.squads[me.squad].left -= 1;
    let squad = level.squads[me.squad];
    // The prize comes early, so that one straggler does not cost it.
    if squad.left == 2 && squad.prize != "" {
        let prize = create("prize", me.x, me.y);
        prize.kind = squad.prize;
    } else if squad.left == 0 {
        level.score += 1000;
        let words = create("boom", me.x, me.y);
        words.label = "1000";
        emit("squad");
    }
}
