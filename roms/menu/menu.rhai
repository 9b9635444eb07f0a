// The menu of built-in games. The window opens `:NAME` on the event `open-NAME`.

const CARTS = [
    #{ name: "foxfire", title: "Foxfire", line: "A platformer of ten levels, through wood, caves and keep" },
    #{ name: "duskbell", title: "Duskbell", line: "A metroidvania: a mouse, a needle and a bell that will not ring" },
    #{ name: "nebula", title: "Nebula", line: "A shoot-em-up within the NES's sprite limits, flicker and all" },
    #{ name: "testcart", title: "Test cart", line: "The test cartridge: every raster effect and limit, a page each" },
    #{ name: "meadow", title: "Meadow", line: "One Tiled map, played as it is, with no code" },
];

const INK = 0x241a33;
const WHITE = 0xfffaf0;
const PALE = 0xaeb6cf;
const GOLD = 0xffc93f;
// The colours that the cartridges and the logo are drawn in.
const COLORS = [
    0x3a3458, 0x575680, 0x7f83a8, 0xaeb6cf, 0xfffaf0, 0x4d2637, 0x7c4140, 0xab6647, 0xd99a5e, 0xffd9a8, 0x9c2449,
    0xe2444d, 0xf5853a, 0xffc93f, 0xff9aa2, 0x1d474b, 0x2b7550, 0x55a84b, 0xa6d957, 0x27408c, 0x3175cf, 0x52b4ea,
    0x8fd3f4, 0xcdeef7, 0x5f3390, 0xa35bcb, 0x84b4dc, 0xa5cbe8, 0x90cdb8, 0x70b3aa, 0x55978f,
];
const DIM = 1;
const LIT = 2;
const UNCHANGED = 3;

const LOGO_TOP = 10;
const LOGO_HEIGHT = 40;
const CART_TOP = 64;
const CART_WIDTH = 94;
const CART_HEIGHT = 92;
const LIFT = 6;
const GROUND = 180;
// Ticks from choosing to the fox's bump, to the event, and to coming back if the game has not opened.
const BUMP = 6;
const OPEN = 26;
const GIVE_UP = 150;

// The cartridges overlap, and never move sideways, so that they keep still under the pointer.
fn middle(place) {
    51 + 81 * place
}

// Their places from the front to the back: the cursor's, and then outwards from it.
fn stacked() {
    let places = [level.cursor];
    for away in 1..CARTS.len() {
        places += [level.cursor - away, level.cursor + away].filter(|place| place in 0..CARTS.len());
    }
    places
}

fn on_start() {
    level.cursor = 0;
    level.lifts = CARTS.map(|cart| 0);
    level.fox = -10.0;
    level.chosen = -1;
    sound("hello");
}

fn on_tick() {
    for place in 0..CARTS.len() {
        level.lifts[place] = clamp(level.lifts[place] + if place == level.cursor { 1 } else { -1 }, 0, LIFT);
    }
    let away = middle(level.cursor) - level.fox;
    level.fox += clamp(away * if level.chosen < 0 { 0.2 } else { 0.6 }, -30.0, 30.0);
    if level.chosen >= 0 {
        level.chosen = if level.chosen < GIVE_UP { level.chosen + 1 } else { -1 };
        if level.chosen == BUMP {
            sound("choose");
        } else if level.chosen == OPEN {
            emit("open-" + CARTS[level.cursor].name);
        }
    } else if pressed("a") || pressed("start") {
        open_cart();
    } else if pressed("right") || pressed("down") || pressed("select") {
        step(1);
    } else if pressed("left") || pressed("up") {
        step(CARTS.len() - 1);
    } else {
        follow_pointer();
    }
}

fn follow_pointer() {
    let top = CART_TOP - LIFT;
    for place in stacked() {
        let left = middle(place) - CART_WIDTH / 2;
        let is_clicked = clicked(left, top, CART_WIDTH, CART_HEIGHT + LIFT);
        if is_clicked || pointed(left, top, CART_WIDTH, CART_HEIGHT + LIFT) {
            if place != level.cursor {
                step(place - level.cursor);
            }
            if is_clicked {
                open_cart();
            }
            return;
        }
    }
}

fn open_cart() {
    level.chosen = 0;
    sound("jump");
}

fn step(by) {
    level.cursor = (level.cursor + by) % CARTS.len();
    sound("move");
}

fn on_draw() {
    for color in COLORS {
        swap_color(DIM, color, mix(color, INK, 36));
        swap_color(LIT, color, mix(color, WHITE, 70));
    }
    draw_land();
    draw_logo();
    draw_fox();
    for place in stacked() {
        draw_cart(place);
    }
    text(213, 196, CARTS[level.cursor].line, #{ color: WHITE, align: "center" });
    fill(12, 211, 402, 1, 0x3a3458);
    key(48, "← →", "choose");
    key(168, "{a} or {start}", "play");
    key(234, "Esc", "leave a game");
    key(342, "F1", "all keys");
    hint(226, ["", "Drop a ", "Tiled map", " here to play it   Try ", "tilebeam lab", " for timing"]);
    let dark = if level.chosen < 0 { 0 } else { min(level.chosen - OPEN + 12, GIVE_UP - level.chosen) };
    fill(0, 0, 426, 240, sheer(INK, 9 * dark));
}

fn draw_land() {
    backdrop(0, 44, INK, 0x3a3458);
    backdrop(44, 80, 0x3a3458, 0xa35bcb);
    backdrop(80, 130, 0xa35bcb, 0xf5853a);
    backdrop(130, GROUND, 0xf5853a);
    layer("stars", 0, 0, #{ palette: UNCHANGED });
    layer("mountains", ticks() / 12 + level.fox / 16, 0);
    layer("woods", ticks() / 5 + level.fox / 6, 0);
    layer("ground", 0, 0);
}

// A beam runs down the logo, and lights the lines that it has just passed. The first time, it draws them.
fn draw_logo() {
    let line = LOGO_TOP + ticks() % 300;
    sprite("logo", 93, LOGO_TOP);
    if line < LOGO_TOP + LOGO_HEIGHT {
        use_palette(line - 4, line, LIT);
        let strength = min(min(line - LOGO_TOP, LOGO_TOP + LOGO_HEIGHT - line), 5);
        for reach in [213, 180, 150, 130] {
            fill(213 - reach, line, 2 * reach, 1, sheer(0xcdeef7, 7 * strength));
        }
        if ticks() < LOGO_HEIGHT {
            hide_sprites(line, LOGO_TOP + LOGO_HEIGHT);
        }
    }
}

fn draw_fox() {
    let away = middle(level.cursor) - level.fox;
    let height = if level.chosen in 0..(2 * BUMP) { level.chosen * (2 * BUMP - level.chosen) / 2 } else { 0 };
    let pose = if height > 0 {
        "hero-jump"
    } else if level.chosen > 0 {
        "hero-win"
    } else if abs(away) > 2 {
        "hero-run"
    } else {
        "hero"
    };
    sprite(pose, round(level.fox) - 8, GROUND - 16 - height, #{ flip_x: away < -2 });
}

fn draw_cart(place) {
    let cart = CARTS[place];
    let x = middle(place);
    let y = CART_TOP - level.lifts[place];
    if place != level.cursor {
        sprite(cart.name, x - CART_WIDTH / 2, y, #{ palette: DIM, age: 0 });
        text(x, y + 66, cart.title, #{ color: PALE, align: "center" });
        return;
    }
    let bumped = level.chosen - BUMP;
    if bumped in 0..12 {
        y -= bumped * (12 - bumped) / 4;
    }
    sprite(cart.name, x - CART_WIDTH / 2, y, #{ palette: if bumped in 0..4 { LIT } else { 0 } });
    text(x, y + 66, `▶ ${cart.title} ◀`, #{ color: GOLD, align: "center" });
}

// A key's name ends at `x`, since its length depends on the player's controls.
fn key(x, name, action) {
    text(x, 214, name, #{ color: GOLD, align: "right" });
    text(x + 6, 214, action, #{ color: PALE });
}

// Centres a line of pieces that are bright and dim by turns.
fn hint(y, pieces) {
    let x = 213;
    for piece in pieces {
        x -= text_width(piece) / 2;
    }
    for (piece, place) in pieces {
        text(x, y, piece, #{ color: if place % 2 == 0 { GOLD } else { PALE } });
        x += text_width(piece);
    }
}
