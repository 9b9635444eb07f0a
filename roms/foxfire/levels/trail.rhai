// The opening: the Owl steals the flame. Anybody's A skips it. Neither a restart nor a race shows it.

fn on_start() {
    level.beacon = named("lantern");
    if game.opened == true || is_race() {
        // A tick later, since the prop's own script starts after this one, and picks its sprite.
        sequence([1, || put_out()]);
        return;
    }
    game.opened = true;
    level.opening = true;
    level.merry = true;
    level.beacon.glows = true;
    level.owl = create("prop", 470, 70);
    level.owl.sprite = "owl-hollow";
    level.owl.facing = -1;
    for actor in [hero, level.owl, level.beacon] { actor.palette = 2; }
    steer("");
    music("title");
    sequence([
        || { level.caption = "For a hundred years, the lantern kept the village warm."; },
        170,
        || {
            level.caption = "Then came the Clockwork Owl, cold to its last cog...";
            level.merry = false;
            level.gloom = true;
            music("");
            sound("hoot");
        },
        wait_for(|| level.owl.aim(250, 140, 2.6)),
        || level.owl.aim(250, 140, 0),
        70,
        || sound("swoop"),
        wait_for(|| level.owl.aim(200, 196, 4)),
        || {
            level.owl.aim(200, 196, 0);
            level.owl.sprite = "owl-fly";
            level.owl.glows = true;
            put_out();
            level.caption = "...and stole the flame for a heart.";
            burst("sparks", 200, 210);
            sound("snuff");
            shake(20);
            steer("a");
        },
        6,
        || steer(""),
        50,
        || { level.owl.facing = 1; sound("hoot"); },
        wait_for(|| level.owl.aim(500, 60, 2.8)),
        || { level.caption = "Elder: \"After it, little fox! Bring our fire home!\""; level.gloom = false; },
        160,
        || begin(),
    ]);
}

fn put_out() {
    level.beacon.sprite = "lantern-dark";
    level.beacon.glows = false;
}

fn begin() {
    put_out();
    level.owl.remove();
    level.opening = false;
    level.merry = false;
    level.gloom = false;
    level.caption = ();
    music("wood");
    // A tick later, so that the press which skips is not also a jump.
    sequence([1, || steer()]);
}

fn on_tick() {
    level.dark = clamp(level.dark + if level.gloom == true { 2 } else { -2 }, 0, 85);
    for fox in heroes() {
        if level.opening == true && pressed("a", player_of(fox)) {
            begin();
        }
    }
}

fn on_draw() {
    if level.opening == true {
        text(380, 1, "Jump to skip", #{ color: 0xffc93f, align: "right" });
    }
}
