// The last level: the Owl's challenge, its fall, and the ending. That is in home.tmx, behind a hidden door.

const FLOOR = 208;

fn on_start() {
    // Both maps have this script, so this is called again at home.
    if level.clock != () {
        return;
    }
    level.flash = 0;
    level.clock = 0;
    level.door = named("way home");
    level.door.visible = false;
    camera(216, 120);
    steer("");
    music("");
    sequence([
        50,
        || sound("hoot"),
        20,
        "Owl: \"WHO-O-O climbs my tower? A hundred winters I have ticked in the cold. The flame is MINE.\"",
        || { steer(); music("boss"); named("owl").send("wake"); },
    ]);
}

fn on_event(name) {
    if name == "death" || name == "owl-beaten" {
        for thing in all("feather") + all("cog") {
            burst("puff", thing.x, thing.y);
            thing.remove();
        }
    }
    if name == "death" && named("owl").exists {
        named("owl").send("gloat");
    } else if name == "owl-beaten" {
        sequence(downfall() + homecoming());
    }
}

fn downfall() {
    [
        || { music(""); sound("clang"); level.flash = 70; level.since = ticks(); level.rest = level.wreck.x; },
        wait_for(|| {
            let age = ticks() - level.since;
            level.wreck.x = level.rest + age / 2 % 2 * 2 - 1;
            if age % 12 == 0 {
                let kind = if age % 24 == 0 { "puff" } else { "debris" };
                burst(kind, level.rest + random(-20, 20), FLOOR - random(4, 26));
                sound("break");
                shake(8);
            }
            age >= 120
        }),
        || {
            level.wreck.sprite = "owl-broken";
            level.flash = 100;
            for dx in [-18, -6, 6, 18] { burst("debris", level.rest + dx, FLOOR - 14); }
            sound("explosion");
            shake(30);
            rumble(1, 100, 30);
            level.flame = create("prop", level.rest, FLOOR - 14);
            level.flame.sprite = "flame";
            level.flame.glows = true;
            level.flame.palette = 2;
            level.flame.restless = true;
        },
        wait_for(|| level.flame.aim(level.rest, 120, 0.9)),
        || level.flame.aim(level.rest, 120, 0),
        30,
        wait_for(|| hero.exists && level.flame.aim(hero.x, hero.y - 20, 2.2)),
        || { level.carried = true; level.flame.aim(0, 0, 0); sound("powerup"); },
        // The fox goes to stand beside the Owl, on the side that has more room.
        || { level.side = if level.rest < 216 { 1 } else { -1 }; },
        wait_for(|| {
            let away = level.rest + 52 * level.side - hero.x;
            steer(if away > 4 { "right" } else if away < -4 { "left" } else { "" });
            abs(away) <= 4 && hero.grounded
        }),
        10,
        || { hero.facing = -level.side; },
        30,
        "Owl: \"So... c-c-cold...\"",
        || {
            level.caption = "One ember is all that an owl needs.";
            level.ember = create("prop", level.flame.x, level.flame.y);
            level.ember.sprite = "ember";
            sound("clink");
        },
        wait_for(|| level.ember.aim(level.rest, FLOOR - 54, 0.7)),
        wait_for(|| level.ember.aim(level.rest, FLOOR - 14, 0.7)),
        || {
            level.ember.remove();
            level.wreck.sprite = "owl-perch";
            level.wreck.facing = level.side;
            for dx in [-14, 0, 14] { burst("sparks", level.rest + dx, FLOOR - 20); }
            sound("heart");
        },
        50,
        || sound("hoot"),
        60,
        || { level.caption = (); },
        20,
        || { level.door.x = hero.x; level.door.y = hero.y; },
        2,
        || steer("up"),
        wait_for(|| level.home == true),
    ]
}

fn homecoming() {
    [
        || { steer("left"); level.caption = "Down the tower, through the caves, across the wood..."; },
        wait_for(|| hero.x < level.beacon.x + 44),
        || steer(""),
        60,
        || { level.caption = (); steer("a"); },
        14,
        || { level.carried = false; steer(""); },
        wait_for(|| level.flame.aim(level.beacon.x, level.beacon.y - 40, 1.2)),
        wait_for(|| level.flame.aim(level.beacon.x, level.beacon.y - 2, 0.7)),
        || {
            level.flame.remove();
            level.beacon.sprite = "lantern";
            level.beacon.glows = true;
            level.lit = level.clock;
            level.merry = true;
            level.flash = 80;
            burst("sparks", level.beacon.x, level.beacon.y);
            sound("kindle");
            emit("lantern-lit");
        },
        60,
        || music("title"),
        120,
        "Elder: \"There. Warm to the tips of our tails. You have done well, little fox.\"",
        || say(`Elder: "${verdict((saved.gems ?? []).len())}"`),
        || { level.caption = "And far away, a clock struck one, quite gently."; },
        40,
        || sound("bell"),
        150,
        || { level.caption = (); },
        20,
        || finish(),
    ]
}

fn verdict(gems) {
    switch gems {
        0 => "And not one of the nine gems? Well, you were in a hurry. They will keep.",
        9 => "And all nine gems! We shall set them round the lantern, and tell of you for a hundred years.",
        _ => `And ${gems} of the nine gems, too! The rest will keep for a fox with a good nose.`,
    }
}

fn on_tick() {
    let owl = named("owl");
    if level.home != true {
        level.dark = clamp(level.dark + if owl.exists && owl.phase == 3 { 1 } else { -1 }, 0, 75);
    }
    hero.palette = 2;
    if level.carried == true {
        level.flame.x = hero.x;
        level.flame.y = hero.y - 20 + round(2 * sin(ticks() * 5));
    }
}

// The level stands still in a doorway, in a dialogue and once it is won. What must go on then is done here.
fn on_draw() {
    level.clock = level.clock + 1;
    level.flash = max(level.flash - 3, 0);
    if level.home != true && hero.x > map_width() {
        arrive();
    }
    if level.home == true {
        draw_village();
    }
    if level.flash > 0 {
        fill(0, 13, 426, 227, sheer(0xfffaf0, level.flash));
    }
}

fn arrive() {
    level.home = true;
    level.beacon = named("lantern-dark");
    level.beacon.palette = 2;
    level.flame.x = hero.x;
    level.flame.y = hero.y - 20;
    hero.facing = -1;
    camera();
}

fn draw_village() {
    let since = if level.lit == () { 0 } else { level.clock - level.lit };
    level.dark = max(100 - since, 0);
    // Embers rise from the lantern, each on a round of its own.
    for i in 0..min(since / 8, 28) {
        let age = (since - i * 8) % 224;
        let x = level.beacon.x - view_x() + (i * 37 % 29 - 14) * age / 18.0 + 4 * sin(age * 4 + i * 50);
        let y = level.beacon.y - view_y() - 6 - age * (0.35 + i % 4 * 0.07);
        let size = if age < 120 { 2 } else { 1 };
        fill(x, y, size, size, mix(0xffc93f, 0xe2444d, age * 100 / 224));
    }
}
