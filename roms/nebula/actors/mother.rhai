// The boss. It comes once alone (scout, fleeing), and again in the carrier (docked, open, breaking, free, dying).

const TURRETS = [[-68, -3], [43, 3], [-43, 3], [68, -3]];

fn on_start(me) {
    me.hit_at = -9;
    me.spin = 0;
    if me.state == "scout" {
        arm(me, 110);
        cycle([90, |me| fan(me, 5, 18), 60, |me| fan(me, 4, 18), 70, |me| circle(me, 12)]);
        return;
    }
    // While it is docked, the carrier's picture shows it, and it has no `hp` to lose.
    me.visible = false;
    for (place, number) in TURRETS {
        let turret = create("foe", me.x + place[0], me.y);
        turret.kind = "turret";
        turret.path = "mounted";
        turret.mother = me;
        turret.dx = place[0];
        turret.dy = place[1];
        turret.beat = 45 * number;
    }
    cycle([260, |me| circle(me, 10)]);
}

fn arm(me, hp) {
    me.hp = hp;
    me.full = hp;
    me.visible = true;
}

// Ends a phase: its shots are gone, and it cannot be hurt until it is armed again.
fn disarm(me, state, points) {
    me.state = state;
    me.hp = ();
    me.vx = 0;
    me.vy = 0;
    level.score += points;
    let words = create("boom", me.x, me.y + 24);
    words.label = `${points}`;
    for orb in all("orb") {
        remove(orb);
    }
    sequence([]);
    sound("explosion");
}

fn on_tick(me) {
    let time = me.state_ticks;
    let beaten = me.hp != () && me.hp <= 0;
    me.palette = if ticks() - me.hit_at < 2 { 1 } else { 0 };
    switch me.state {
        "scout" if beaten => {
            disarm(me, "fleeing", 3000);
            let prize = create("prize", me.x, me.y);
            prize.kind = "shield";
        }
        "scout" => me.aim(128 + 70 * sin(time), 56 + 12 * sin(time * 2), 1.5),
        "fleeing" if me.y < -30 => remove(me),
        "fleeing" => {
            me.vy = -time * 0.03;
            burn(me, 20);
        }
        "docked" if time > 2 && all("foe").len() == 0 => {
            me.state = "open";
            arm(me, 150);
            sound("alert");
            cycle([50, |me| fan(me, 5, 16), 40, |me| fan(me, 6, 16), 60, |me| circle(me, 16), || swarm(), 60]);
        }
        "open" if beaten => disarm(me, "breaking", 5000),
        "docked" | "open" => me.aim(128 + 28 * sin(me.age * 0.8), 74, 0.7),
        "breaking" if time == 110 => {
            me.state = "free";
            arm(me, 170);
            level.flash = 33;
            let prize = create("prize", me.x, me.y);
            prize.kind = "power";
            sound("nova");
            cycle([60, wait_for(|me| spiral(me)), 50, |me| fan(me, 3, 12), 20, |me| fan(me, 3, 12)]);
        }
        "breaking" => burn(me, 90),
        "free" if beaten => {
            disarm(me, "dying", 10000);
            music("");
        }
        "free" => me.aim(128 + 80 * sin(time * 1.2), 70 + 26 * sin(time * 2.4), 2),
        "dying" if time == 130 => blow_up(me),
        "dying" => burn(me, 24),
    }
}

fn orb(me, heading, speed) {
    let made = create("orb", me.x, me.y + 4);
    made.heading = heading;
    made.speed = speed;
}

fn fan(me, count, gap) {
    let middle = angle(level.ship.x - me.x, level.ship.y - me.y);
    for place in 0..count {
        orb(me, middle + (2 * place - count + 1) * gap / 2, 1.6);
    }
}

fn circle(me, count) {
    for place in 0..count {
        orb(me, me.age + place * 360 / count, 1.2);
    }
}

// One tick of a spiral. Says whether it is over.
fn spiral(me) {
    me.spin += 1;
    if me.spin % 7 == 0 {
        orb(me, me.spin * 3.3, 1.4);
        orb(me, me.spin * 3.3 + 180, 1.4);
    }
    me.spin % 150 == 0
}

// A row of mites falls from the carrier's bays.
fn swarm() {
    for place in 0..10 {
        let mite = create("foe", 47 + 18 * place, 90);
        mite.kind = "mite";
        mite.vx = (place - 4.5) * 0.06;
        mite.vy = 0.7;
    }
}

fn burn(me, reach) {
    shake(8);
    if me.age % 6 == 0 {
        create("boom", me.x + random(-reach, reach), me.y + random(-reach / 3, 12));
        sound("pop");
    }
}

fn blow_up(me) {
    for turn in range(0, 360, 30) {
        let piece = create("boom", me.x, me.y);
        piece.vx = 3 * cos(turn);
        piece.vy = 3 * sin(turn);
    }
    for foe in all("foe") {
        foe.hp = 0;
    }
    level.flash = 33;
    shake(50);
    rumble(1, 100, 50);
    sound("nova");
    remove(me);
}

fn on_draw(me) {
    if me.state in ["docked", "open", "breaking"] {
        let palette = if me.state == "breaking" && me.age % 30 < 3 { 1 } else { 0 };
        layer("carrier", view_x() + 96 - me.x, view_y() + 54 - me.y, #{ palette: palette });
    }
    if me.hp != () {
        fill(47, 17, 162, 5, 0x241a33);
        fill(48, 18, 160, 3, 0x4d2637);
        fill(48, 18, max(me.hp, 0) * 160 / me.full, 3, 0xe2444d);
    }
}
