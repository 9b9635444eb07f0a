// The waves, the starfield and the status bar. Nothing is random, so the waves can be learnt.

const INK = 0x241a33;
const WHITE = 0xfffaf0;
const GOLD = 0xffc93f;
const AZURE = 0x52b4ea;
const RED = 0xe2444d;
const BAR = 14;

// The nebula's three colours in each sector. The first are those of the picture.
const CLOUDS = [[0x3a3458, 0x5f3390, 0x27408c], [0x1d474b, 0x27408c, 0x3a3458], [0x4d2637, 0x5f3390, 0x3a3458]];
// What turns white when an enemy is hit.
const BRIGHT = [
    0x575680, 0x7f83a8, 0xaeb6cf, 0x7c4140, 0xab6647, 0xd99a5e, 0x9c2449, 0xe2444d, 0xf5853a, 0x5f3390, 0xa35bcb,
    0x55a84b, 0xa6d957,
];

fn on_start() {
    for name in ["score", "chain", "chain_ticks", "sector", "flash", "banner_ticks", "scroll"] {
        level[name] = 0;
    }
    level.lives = 3;
    level.bombs = 2;
    level.power = 1;
    level.speed = 1.0;
    level.warp = false;
    level.squads = [];
    level.old_best = saved.best ?? 0;
    level.ship = create("ship", 128, 250);
    music("stage");
    sequence([
        || banner("SECTOR 1", "Hold Z to fire. X is a bomb."), 130,
        || rank("mite", 10, 2, "power"), 60, wait_for(|| is_clear()),
        || file("drone", "snake", 6, 70, ""), 130,
        || file("drone", "snake", 6, 186, "shield"), 230,
        || file("mite", "loop", 10, -8, ""), 110,
        || file("mite", "loop", 10, 264, ""), 200,
        || divers([48, 208, 88, 168, 128]), 170,
        || rank("mite", 11, 3, "power"), 100,
        || foe("crab", "hover", 40, 0), || foe("crab", "hover", 216, 0), 60, wait_for(|| is_clear()),
        || warp(), 70, || { level.sector = 1; }, 50,

        || banner("SECTOR 2", "The shoals"), 50,
        || rocks([40, 150, 210, 90, 180, 60, 130, 225]), 330,
        || ring(128, "bomb"), 260,
        || rocks([200, 30, 110, 170, 70]), 60,
        || divers([30, 226, 70, 186, 110, 146]), 300,
        || rank("drone", 5, 2, "power"), 60, wait_for(|| is_clear()),
        || mother("scout"), 2, wait_for(|| all("mother").len() == 0), 60,
        || warp(), 70, || { level.sector = 2; }, 50,

        || banner("SECTOR 3", "The hive"), 70,
        || ring(70, ""), 90, || ring(186, "power"), 220,
        || file("dart", "loop", 6, -8, ""), || file("dart", "loop", 6, 264, "shield"), 260,
        || { for x in [50, 128, 206] { foe("crab", "hover", x, x / 3); } }, 150,
        || file("mite", "snake", 12, 128, ""), 260,
        || rank("mite", 12, 3, "bomb"), 160,
        || divers([24, 232, 64, 192, 24, 232]), 60, wait_for(|| is_clear()), 40,

        || { banner("WARNING", "The carrier is here"); sound("siren"); emit("boss"); }, 150,
        || mother("docked"), 2, wait_for(|| all("mother").len() == 0), 70,

        || { level.ship.state = "leaving"; banner("ALL CLEAR", `${level.lives} × 5000 for your ships`); }, 60,
        || { level.score += 5000 * level.lives; sound("objective"); }, 100,
        || { warp(); keep_best(); }, 110,
        || win(),
    ]);
}

fn banner(title, line) {
    level.warp = false;
    level.banner = [title, line];
    level.banner_ticks = 150;
}

fn warp() {
    level.warp = true;
    sound("warp");
}

fn is_clear() {
    all("foe").len() == 0
}

// An enemy waits out of sight for `delay` ticks, and then flies its path. See actors/foe.rhai.
fn foe(kind, path, x, delay) {
    let made = create("foe", x, -20);
    made.kind = kind;
    made.path = path;
    made.home_x = x;
    made.delay = delay;
    made
}

// Shooting down a whole squad earns a bonus, and its prize if it has one. Gives the squad's number.
fn squad(count, prize) {
    level.squads += [#{ left: count, prize: prize }];
    level.squads.len() - 1
}

// Rows that are wider than a line of the screen can show.
fn rank(kind, columns, rows, prize) {
    let number = squad(columns * rows, prize);
    let gap = if kind == "mite" { 16 } else { 32 };
    for row in 0..rows {
        for column in 0..columns {
            let made = foe(kind, "rank", 128 + (2 * column - columns + 1) * gap / 2, 3 * column + 12 * (rows - row));
            made.home_y = 44 + row * (gap / 2 + 8);
            made.stay = 170 + (column * 7 % columns + (rows - 1 - row) * columns) * gap;
            made.squad = number;
            made.palette = if row == 1 { 2 } else { 0 };
        }
    }
}

fn file(kind, path, count, x, prize) {
    let number = squad(count, prize);
    for place in 0..count {
        let made = foe(kind, path, x, place * if kind == "mite" { 9 } else { 16 });
        made.squad = number;
    }
}

fn ring(x, prize) {
    let number = squad(13, prize);
    let crab = foe("crab", "ring", x, 0);
    crab.squad = number;
    for place in 0..12 {
        let made = foe("mite", "ring", x, 0);
        made.turn = place * 30;
        made.squad = number;
    }
}

fn divers(places) {
    for (x, place) in places {
        foe("dart", "dive", x, place * 28);
    }
}

fn rocks(places) {
    for (x, place) in places {
        foe("rock", "drift", x, place * 45);
    }
}

fn mother(state) {
    let made = create("mother", 128, -30);
    made.state = state;
}

fn keep_best() {
    saved.best = max(level.score, saved.best ?? 0);
}

fn on_tick() {
    for name in ["chain_ticks", "flash", "banner_ticks"] {
        level[name] = max(level[name] - 1, 0);
    }
    if level.chain_ticks == 0 {
        level.chain = 0;
    }
    // Each change of `saved` is written to the disk, so not on every tick.
    if ticks() % 300 == 0 {
        keep_best();
    }
}

fn on_event(name) {
    if name == "wrecked" {
        keep_best();
    }
}

fn on_draw() {
    draw_space();
    for color in BRIGHT {
        swap_color(1, color, WHITE);
    }
    for pair in [[GOLD, 0x8fd3f4], [0xf5853a, 0x3175cf], [0x55a84b, 0x3175cf], [0xa6d957, 0x8fd3f4]] {
        swap_color(2, pair[0], pair[1]);
    }
    fade(BAR, 240, WHITE, 2 * level.flash);
    draw_bar();
    if level.banner_ticks > 0 {
        draw_banner(level.banner[0], level.banner[1], level.banner_ticks);
    }
}

fn draw_space() {
    // Moved here rather than in `on_tick`, so that the stars go on behind the results.
    level.speed = clamp(level.speed + if level.warp { 0.15 } else { -0.3 }, 1.0, 10.0);
    level.scroll += level.speed;
    for (color, place) in CLOUDS[level.sector] {
        swap_color(3, CLOUDS[0][place], color);
    }
    backdrop(0, 240, INK);
    layer("nebula", view_x(), -level.scroll / 4, #{ palette: 3 });
    layer("far", view_x(), -level.scroll / 2);
    // At speed, more copies of the near stars draw them out into streaks.
    for copy in 0..floor(level.speed) {
        layer("near", view_x(), 2 * copy - level.scroll * 1.5, #{ opacity: 100 - 9 * copy });
    }
}

fn draw_bar() {
    hide_layers(0, BAR);
    hide_sprites(0, BAR);
    fill(0, BAR - 1, 256, 1, 0x575680);
    text(6, 1, padded(level.score, 6), #{ color: WHITE });
    if level.chain >= 4 {
        text(48, 1, `×${min(1 + level.chain / 4, 8)}`, #{ color: GOLD });
        fill(48, BAR - 1, level.chain_ticks / 4, 1, GOLD);
    }
    let color = if level.score > level.old_best { GOLD } else { 0x7f83a8 };
    text(128, 1, "HI " + padded(max(level.score, level.old_best), 6), #{ color: color, align: "center" });
    text(178, 1, sub_string("●●●●●", 0, level.bombs), #{ color: 0xa6d957 });
    text(250, 1, sub_string("♥♥♥", 0, level.lives), #{ color: RED, align: "right" });
}

fn draw_banner(title, line, left) {
    let open = min(min(left, 150 - left) * 3, 24);
    let color = if title == "WARNING" && left % 30 < 20 { RED } else { AZURE };
    fade(100 - open, 100 + open, INK, 70);
    fill(0, 99 - open, 256, 1, color);
    fill(0, 100 + open, 256, 1, color);
    if open == 24 {
        text(128, 80, title, #{ color: color, scale: 2, align: "center" });
        text(128, 106, line, #{ color: WHITE, align: "center" });
    }
}
