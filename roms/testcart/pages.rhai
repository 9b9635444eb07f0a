// Left and Right turn the pages. Each is one function below, and A switches its effect off for comparison.

// The title, two lines of caption, and the call that does it.
const PAGES = [
    ["Split screen", "A band of lines leaves out layers and sprites and", "has its own backdrop: a status bar.",
        "hide_layers(top, bottom); hide_sprites(top, bottom)"],
    ["Banded parallax", "This is one flat picture. Each band of its lines", "scrolls at its own speed.",
        "shift(top, bottom, dx, 0)"],
    ["Sky gradient", "Every line has a backdrop colour of its own,", "so a sky needs no picture.",
        "backdrop(top, bottom, from, to)"],
    ["Rippling water", "Each line of the lake shows a line from above it,", "pushed sideways by a sine.",
        "shift(y, y + 1, 3 * sin(phase), 2 * (shore - y))"],
    ["Layers by line", "Night lies over day, and is left out on some", "of its lines.",
        "hide_layers(top, bottom, layer)"],
    ["Palette by line", "Below the waterline, layers and sprites alike", "are shown in another palette.",
        "use_palette(top, bottom, palette)"],
    ["Tint and fade", "A tint multiplies a line, so dark stays dark.", "A fade mixes it with a colour, like fog.",
        "tint(top, bottom, color); fade(top, bottom, ...)"],
    ["Palette swap", "One picture, and four palettes. Colours are", "replaced by value, so art needs no indexing.",
        "swap_color(palette, from, to)"],
    ["Palette cycling", "Nothing here moves. Four colours take", "one another's places.",
        "swap_color(1, colors[n], colors[(n + step) % 4])"],
    ["Flips", "One picture, mirrored either way or both.", "That costs no more than drawing it as it is.",
        "sprite(name, x, y, #{ flip_x: true })"],
    ["Priority", "A sprite can lie between any two layers.", "Its number says how many are behind it.",
        "sprite(name, x, y, #{ over: 2 })"],
    ["Alpha", "The ghost and the glow have alpha in their art.", "The mist is a layer whose opacity changes.",
        "layer(name, x, y, #{ opacity: 60 })"],
    ["Sprites on a line", "A line shows 20 sprites. With more, they take", "turns. The fox is pinned, and never does.",
        "↑↓ more or fewer    F2 no limit    F3 the budget"],
    ["Pixels on a line", "A line shows 320 pixels of sprites, clear ones", "included. An owl is 48 wide.",
        "↑↓ more or fewer    F2 no limit    F3 the budget"],
    ["Sprites in all", "A frame shows 80 sprites, however they", "are spread over its lines.",
        "↑↓ more or fewer    F2 no limit    F3 the budget"],
    ["Text", "The built-in font has a cell of 6×11 and the", "accented Latin letters. It costs no sprites.",
        "text(x, y, value, #{ color: c, scale: 2 })"],
    ["Sound", "Two pulses, a triangle, noise and four voices for", "samples. Effects borrow them from the music.",
        "↑↓ choose    Z play"],
    ["Rotation and scale", "A sprite is charged for its width on each line,", "whichever way it is turned.",
        "sprite(name, x, y, #{ rotation: 30, scale: 2 })"],
    ["Turning a layer", "Each line follows its own straight path across", "the layer, at any angle and any pace.",
        "turn_layers(x, y, degrees, scale)"],
    ["Mode 7", "The paths grow shorter down the screen, so the", "layer lies flat. The trees are scaled sprites.",
        "Hold Z to drive, and steer with ← →"],
    ["Light", "Darkness multiplies the picture, and lights add", "to it. One is soft, and one is dithered.",
        "darkness(top, bottom, color); light(x, y, radius)"],
    ["Windows", "Night is shown outside one circle, and a tint", "inside another. Each line has its own edges.",
        "layer_window(y, y + 1, right, left, \"night\")"],
    ["Mosaic", "Each square shows the colour of its top-left", "pixel: the classic way out of a level.",
        "mosaic(top, bottom, size)"],
    ["Columns", "Every eight pixels, a layer can scroll up or", "down by an amount of its own.",
        "shift_columns(left, right, dy)"],
    ["Interface", "Panels, icons, boxes and text lie over the world", "in the order of the calls, and are never dark.",
        "panel(name, x, y, w, h, border); icon(name, x, y)"],
];
const FIRST_LIMIT = 12;
const TEXT_PAGE = 15;
const SOUND_PAGE = 16;
const TRACK_PAGE = 19;
// For each page about a limit: the count that it starts with, its step, and its most.
const COUNTS = [[24, 1, 36], [8, 1, 12], [96, 4, 128]];
const VOICES = [
    ["pulse-50", "Pulse, 50%"], ["pulse-12", "Pulse, 12%"], ["triangle", "Triangle"], ["noise", "Noise"],
    ["sample", "Sample"], ["", "All, in a song"],
];

const WIDTH = 320;
// The lines between the two bars.
const TOP = 16;
const BOTTOM = 182;

const INK = 0x241a33;
const NIGHT = 0x3a3458;
const STONE = 0x7f83a8;
const PALE = 0xaeb6cf;
const WHITE = 0xfffaf0;
const RED = 0xe2444d;
const GOLD = 0xffc93f;
const LIME = 0xa6d957;
const DEEP = 0x27408c;
const BLUE = 0x3175cf;
const AZURE = 0x52b4ea;
const SKY = 0x8fd3f4;
const MIST = 0xcdeef7;
const COLORS = [
    0x241a33, 0x3a3458, 0x575680, 0x7f83a8, 0xaeb6cf, 0xfffaf0, 0x4d2637, 0x7c4140, 0xab6647, 0xd99a5e, 0xffd9a8,
    0x9c2449, 0xe2444d, 0xf5853a, 0xffc93f, 0xff9aa2, 0x1d474b, 0x2b7550, 0x55a84b, 0xa6d957, 0x27408c, 0x3175cf,
    0x52b4ea, 0x8fd3f4, 0xcdeef7, 0x5f3390, 0xa35bcb, 0x84b4dc, 0xa5cbe8, 0x90cdb8, 0x70b3aa, 0x55978f,
];

fn on_start() {
    turn_to(0);
}

fn turn_to(page) {
    level.page = (page + PAGES.len()) % PAGES.len();
    level.opened = ticks();
    level.on = true;
    level.count = if is_about_a_limit() { COUNTS[level.page - FIRST_LIMIT][0] } else { 0 };
    level.played = -99;
    level.singing = false;
    level.kart = #{ x: 439.0, y: 236.0, angle: 70.0, speed: 0.0, steering: 0, is_driven: false };
    music("");
    emit(`page-${level.page + 1}`);
}

fn is_about_a_limit() {
    level.page in FIRST_LIMIT..TEXT_PAGE
}

fn has_effect_switch() {
    level.page < FIRST_LIMIT || (level.page > SOUND_PAGE && level.page != TRACK_PAGE)
}

fn on_tick() {
    if level.page == TRACK_PAGE {
        drive();
        if held("a") {
            return;
        }
    }
    let up = if pressed("up") { 1 } else if pressed("down") { -1 } else { 0 };
    if pressed("left") || pressed("right") {
        turn_to(level.page + if pressed("left") { -1 } else { 1 });
        sound("blip");
    } else if is_about_a_limit() {
        let counts = COUNTS[level.page - FIRST_LIMIT];
        level.count = clamp(level.count + up * counts[1], counts[1], counts[2]);
    } else if level.page == SOUND_PAGE {
        level.count = (level.count - up + VOICES.len()) % VOICES.len();
        if pressed("a") || up != 0 {
            play(VOICES[level.count][0]);
        }
    } else if pressed("a") && has_effect_switch() {
        level.on = !level.on;
        sound("switch");
    }
}

fn play(effect) {
    level.played = ticks();
    level.singing = effect == "" && !level.singing;
    music(if level.singing { "voices" } else { "" });
    if effect != "" {
        sound(effect);
    }
}

fn on_draw() {
    let time = ticks() - level.opened;
    let on = level.on;
    switch level.page {
        0 => split_screen(time, on),
        1 => banded_parallax(time, on),
        2 => sky_gradient(time, on),
        3 => rippling_water(time, on),
        4 => layers_by_line(time, on),
        5 => palette_by_line(time, on),
        6 => tint_and_fade(time, on),
        7 => palette_swap(time, on),
        8 => palette_cycling(time, on),
        9 => flips(time, on),
        10 => priority(time, on),
        11 => alpha(time, on),
        12 => sprites_on_a_line(time, level.count),
        13 => pixels_on_a_line(time, level.count),
        14 => sprites_in_all(time, level.count),
        15 => letters(time),
        16 => voices(time, level.count),
        17 => rotation(time, on),
        18 => turning_layer(time, on),
        19 => track(),
        20 => lights(time, on),
        21 => windows(time, on),
        22 => squares(time, on),
        23 => columns(time, on),
        24 => interface(time, on),
    }
    captions(PAGES[level.page]);
}

fn bar(top, bottom, from, to) {
    hide_layers(top, bottom);
    hide_sprites(top, bottom);
    backdrop(top, bottom, from, to);
}

fn captions(page) {
    bar(0, TOP, INK, INK);
    bar(BOTTOM, 224, INK, INK);
    text(6, 2, `◀ ${padded(level.page + 1, 2)}/${PAGES.len()} ▶`, #{ color: PALE });
    text(160, 2, page[0], #{ color: GOLD, align: "center" });
    if has_effect_switch() {
        let color = if level.on { LIME } else { RED };
        text(314, 2, if level.on { "Z: effect on" } else { "Z: effect off" }, #{ color: color, align: "right" });
    }
    fill(0, TOP - 1, WIDTH, 1, NIGHT);
    fill(WIDTH * level.page / PAGES.len(), TOP - 1, WIDTH / PAGES.len() + 1, 1, GOLD);
    text(6, BOTTOM + 3, page[1] + "\n" + page[2], #{ color: WHITE });
    text(6, BOTTOM + 28, page[3], #{ color: AZURE });
}

fn label(x, y, words) {
    text(x, y, words, #{ color: WHITE, shadow: INK, align: "center" });
}

// Five layers, from the clouds to the ground.
fn land(scroll) {
    backdrop(TOP, 110, AZURE, MIST);
    backdrop(110, BOTTOM, MIST);
    layer("clouds", scroll / 8, 0);
    layer("mountains", scroll / 5, 0);
    layer("hills", scroll / 3, 0);
    layer("trees", scroll, 0);
    layer("ground", scroll, 0);
}

fn split_screen(time, on) {
    land(time);
    sprite("hero-run", 120, 144);
    // The bees fly up under the bar, to show that it cuts them off.
    for bee in 0..3 {
        sprite("flyer", 170 + 28 * bee, 52 + 22 * sin(time * 2 + bee * 50));
    }
    if on {
        bar(TOP, 48, BLUE, DEEP);
        bar(48, 49, WHITE, WHITE);
    }
    for (item, place) in [["FOX", "♥♥♡"], ["COINS", `● ${padded(time / 50 % 100, 2)}`], ["METRES", time / 16]] {
        label(60 + 100 * place, 20, item[0]);
        text(60 + 100 * place, 33, item[1], #{ color: GOLD, shadow: INK, align: "center" });
    }
}

fn banded_parallax(time, on) {
    backdrop(TOP, 90, AZURE, MIST);
    layer("bands", if on { 0 } else { time }, 0);
    sprite("hero-run", 152, 146);
    if !on {
        return;
    }
    fill(286, TOP, 34, 129, sheer(INK, 60));
    for band in [[TOP, 44, 0.1], [44, 86, 0.2], [86, 106, 0.4], [106, 127, 0.7], [127, 145, 1.0]] {
        shift(band[0], band[1], time * band[2], 0);
        label(303, (band[0] + band[1]) / 2 - 6, `×${band[2]}`);
    }
    for row in [[145, 146, 1.1], [146, 149, 1.2], [149, 153, 1.4], [153, 159, 1.7], [159, 167, 2.1], [167, 182, 2.7]] {
        shift(row[0], row[1], time * row[2], 0);
    }
}

fn sky_gradient(time, on) {
    // The top, the middle and the horizon, at sunset, night, dawn and noon.
    let skies = [[0x5f3390, RED, GOLD], [INK, NIGHT, DEEP], [DEEP, 0xa35bcb, 0xffd9a8], [BLUE, AZURE, MIST]];
    let from = skies[time / 180 % 4];
    let to = skies[(time / 180 + 1) % 4];
    let now = [];
    for place in 0..3 {
        now.push(mix(from[place], to[place], clamp(time % 180 - 80, 0, 100)));
    }
    backdrop(TOP, BOTTOM, now[1]);
    if on {
        backdrop(TOP, 90, now[0], now[1]);
        backdrop(90, 150, now[1], now[2]);
        backdrop(150, BOTTOM, now[2]);
    }
    layer("trees", time / 4, -10, #{ color: now[0] });
    layer("ground", time / 4, -10, #{ color: now[0] });
}

fn rippling_water(time, on) {
    let shore = 118;
    backdrop(TOP, 80, AZURE, MIST);
    backdrop(80, 150, MIST);
    backdrop(150, BOTTOM, MIST, SKY);
    layer("mountains", time / 8, 26);
    layer("hills", time / 5, 26);
    layer("trees", time / 3, 46);
    layer("ground", time / 3, 46);
    if on {
        for y in shore..BOTTOM {
            let depth = y - shore;
            shift(y, y + 1, round((1 + depth / 20.0) * sin(400 * sqrt(depth) - time * 4)), -2 * depth - 1);
        }
        fade(shore, BOTTOM, BLUE, 42);
        fade(shore, shore + 1, WHITE, 60);
    }
}

fn layers_by_line(time, on) {
    land(time / 2);
    layer("night", time / 2, 0);
    sprite("hero-run", 152, 144);
    if on {
        for top in range(TOP, BOTTOM, 14) {
            hide_layers(top, top + clamp(7 + 12 * sin(time * 1.2 + top - 130), 0, 14), 5);
        }
    }
}

fn palette_by_line(time, on) {
    let surface = round(112 + 26 * sin(time));
    land(time / 3);
    sprite("hero-swim", 60, surface - 7);
    sprite("owl", 220, 90 + 44 * sin(time * 1.5));
    if on {
        // Each colour becomes a blue that is about as bright.
        let blues = [INK, INK, INK, INK, DEEP, DEEP, DEEP, DEEP, BLUE, BLUE, BLUE, BLUE, AZURE, SKY, SKY, MIST];
        for color in COLORS {
            swap_color(1, color, blues[(color / 65536 + 2 * (color / 256 % 256) + color % 256) / 64]);
        }
        use_palette(surface, BOTTOM, 1);
        backdrop(surface, BOTTOM, SKY);
        fade(surface, surface + 1, WHITE, 90);
    }
}

fn tint_and_fade(time, on) {
    let amount = 70 + 30 * cos(time * 2);
    land(time / 2);
    sprite("hero-run", 152, 144);
    if on {
        tint(TOP, 96, mix(WHITE, 0xff78b4, amount));
        for y in 96..BOTTOM {
            fade(y, y + 1, WHITE, amount * (BOTTOM - y) / 90);
        }
    }
    label(290, 82, "tint ▲");
    label(290, 98, "fade ▼");
}

fn palette_swap(time, on) {
    // For each palette: the fur, its shade and its light, and the two blues of the clothes.
    let own = [0xf5853a, 0xab6647, GOLD, BLUE, DEEP];
    let coats = [
        [MIST, PALE, WHITE, RED, 0x9c2449], [STONE, 0x575680, PALE, GOLD, 0xf5853a],
        [0xff9aa2, RED, WHITE, 0x55a84b, 0x2b7550], [GOLD, 0xd99a5e, WHITE, 0xa35bcb, 0x5f3390],
    ];
    land(time * 2);
    hide_layers(TOP, BOTTOM, 3);
    for (coat, place) in coats {
        for (color, part) in coat {
            swap_color(place + 1, own[part], color);
        }
    }
    for place in 0..5 {
        sprite("fox", 16 + 60 * place, 112, #{ palette: if on { place } else { 0 }, age: time + 7 * place });
        label(40 + 60 * place, 166, if place == 0 || !on { "none" } else { place });
    }
}

fn palette_cycling(time, on) {
    let water = [MIST, SKY, AZURE, BLUE];
    backdrop(TOP, 70, AZURE, MIST);
    layer("falls", 0, 0, #{ palette: 1 });
    fill(8, 86, 72, 24, INK);
    for place in 0..4 {
        let shown = water[(place + if on { 3 - time / 6 % 4 } else { 0 }) % 4];
        swap_color(1, water[place], shown);
        fill(12 + 16 * place, 90, 16, 16, shown);
    }
}

fn flips(time, on) {
    backdrop(TOP, 99, BLUE, SKY);
    backdrop(99, BOTTOM, SKY, BLUE);
    layer("clouds", time / 4, 0);
    fill(60, 98, 200, 1, WHITE);
    fill(160, 44, 1, 110, WHITE);
    for (words, place) in ["as drawn", "flip_x", "flip_y", "both"] {
        let x = place % 2;
        let y = place / 2;
        sprite("fox", 104 + 64 * x, 48 + 54 * y, #{ flip_x: on && x == 1, flip_y: on && y == 1 });
        label(66 + 186 * x, 72 + 44 * y, words);
    }
}

fn priority(time, on) {
    land(0);
    // Behind the mountains, behind the hills, behind the trees, and in front of all.
    for (owl, place) in [[1, 44], [2, 82], [3, 104], [5, 124]] {
        let x = (time * (2 + place) / 4 + [110, 230, 44, 150][place]) % 380 - 50;
        let y = owl[1] + 8 * sin(time * 2 + 90 * place);
        sprite("owl", x, y, #{ over: if on { owl[0] } else { 5 } });
        label(x + 24, y - 10, if on { owl[0] } else { 5 });
    }
}

fn alpha(time, on) {
    layer("night", 0, 0);
    if on {
        layer("mist", time / 3, 0, #{ opacity: 55 + 35 * sin(time * 1.5) });
        sprite("lantern", 50 + 20 * sin(time), 96 + 6 * sin(time * 3));
    }
    sprite(if on { "ghost" } else { "owl" }, 200 + 60 * sin(time), 50 + 16 * sin(time * 2));
    sprite("hero", 110, 144);
    fill(10, 26, 110, 19, sheer(0xa35bcb, if on { 45 } else { 100 }));
    label(65, 30, "a sheer box");
}

fn gauge(used, limit, what) {
    let color = if used > limit { RED } else { LIME };
    backdrop(TOP, BOTTOM, INK, DEEP);
    layer("ground", 0, -10, #{ color: STONE });
    text(160, 21, `${used} ${what}, of ${limit}`, #{ color: color, align: "center" });
    fill(60, 35, 200, 4, NIGHT);
    fill(60, 35, 110 * used / limit, 4, color);
    fill(170, 33, 1, 8, WHITE);
}

fn sprites_on_a_line(time, count) {
    gauge(count, 20, "sprites");
    sprite("hero", 14, 114, #{ pin: true });
    for place in 1..count {
        sprite("mite", 36 + 270 * (place - 1) / max(count - 2, 1), 120);
    }
    label(160, 104, count);
    for place in 0..20 {
        sprite("mite", 14 + 15 * place, 76);
    }
    label(160, 60, 20);
}

fn pixels_on_a_line(time, count) {
    gauge(48 * count, 320, "pixels");
    for place in 0..count {
        sprite("owl", 272 * place / max(count - 1, 1), 118, #{ age: time + 5 * place });
    }
    label(160, 106, `${count} × 48`);
    for place in 0..6 {
        sprite("owl", 272 * place / 5, 60, #{ age: time + 5 * place });
    }
    label(160, 48, "6 × 48");
}

fn sprites_in_all(time, count) {
    gauge(count, 80, "sprites");
    // Sixteen to a row, which is within both limits of a line.
    for place in 0..count {
        let row = place / 16;
        sprite("coin", 16 + 18 * (place % 16) + 8 * sin(time * 2 + 40 * row), 42 + 16 * row, #{ age: time + place });
    }
}

fn letters(time) {
    backdrop(TOP, BOTTOM, NIGHT, INK);
    for place in 0..8 {
        let color = mix(AZURE, GOLD, place * 14);
        let y = 22 + round(3 * sin(time * 4 - 40 * place));
        text(88 + 18 * place, y, sub_string("Tilebeam", place, 1), #{ color: color, shadow: INK, scale: 3 });
    }
    let rows = [
        ["ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 !?&@#%", WHITE],
        ["abcdefghijklmnopqrstuvwxyz ()[]{}<>=+-*/ .,:;", WHITE],
        ["ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ ĄČĘĞİŁŐŘŠŽ", PALE],
        ["àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ ąčęğıłőřšž", PALE],
        ["Le renard rêve près du château, l’été", LIME],
        ["¿Dónde está el búho? ¡Mañana, señor!", GOLD],
        ["Füchse mögen süße Äpfel · Żółty księżyc", 0xff9aa2],
        ["← → ↑ ↓ ◀ ▶ ▲ ▼ ♥ ♡ ● ○ ★ ♪ ✓ € £ © « » ± × ÷", SKY],
    ];
    for (row, place) in rows {
        text(160, 64 + 14 * place, row[0], #{ color: row[1], align: "center" });
    }
}

// A sketch of a voice's wave, from -1 to 1.
fn wave(voice, x) {
    switch voice {
        0 => if x % 32 < 16 { 1 } else { -1 },
        1 => if x % 32 < 4 { 1 } else { -1 },
        2 => abs(x / 2 % 16 - 8) / 4.0 - 1,
        3 => if sin(x / 2 % 500 * (x / 2 % 500) * 37.7) > 0 { 1 } else { -1 },
        4 => 0.65 * sin(x * 8) + 0.35 * sin(x * 32),
        _ => (wave(0, x) + wave(2, x / 2) + wave(4, x)) / 3.0,
    }
}

fn voices(time, chosen) {
    backdrop(TOP, BOTTOM, NIGHT, INK);
    for (voice, place) in VOICES {
        let y = 33 + 26 * place;
        let sounds = level.singing || (place == chosen && voice[0] != "" && ticks() - level.played < 36);
        let color = if sounds { LIME } else if place == chosen { GOLD } else { STONE };
        text(10, y - 5, (if place == chosen { "▶ " } else { "  " }) + voice[1], #{ color: color });
        fill(116, y - 11, 196, 23, INK);
        let last = ();
        for x in range(0, 192, 2) {
            let height = round(y - 8 * wave(place, x + if sounds { 2 * time } else { 0 }));
            last = last ?? height;
            fill(118 + x, min(height, last), 2, abs(height - last) + 2, color);
            last = height;
        }
    }
}

fn rotation(time, on) {
    backdrop(TOP, BOTTOM, DEEP, AZURE);
    layer("clouds", time / 4, 0);
    let swing = sin(time * 3);
    let styles = [
        ["rotation", #{ rotation: 30 + time * 2 }], ["scale", #{ scale: 1.2 + 0.6 * swing }],
        ["scale_x", #{ scale_x: abs(swing) * 0.6 + 0.4 }], ["opacity", #{ opacity: 55 + 35 * swing }],
        ["additive", #{ additive: true }],
    ];
    for (style, place) in styles {
        sprite("fox", 10 + 63 * place, 76, if on { style[1] } else { #{} });
        label(34 + 63 * place, 146, style[0]);
    }
}

fn turning_layer(time, on) {
    layer("track", 96, 157);
    if on {
        turn_layers(160, 99, time / 3.0, 0.9 + 0.5 * sin(time / 1.5));
    }
}

// The middle of the road lies this far from the middle of the picture, in each direction.
fn road_radius(degrees) {
    165 + 36 * sin(3 * degrees) + 18 * cos(2 * degrees)
}

fn beside_road(degrees, outwards) {
    let radius = road_radius(degrees) + outwards;
    #{ x: 256 + radius * cos(degrees), y: 256 + radius * sin(degrees) }
}

// The kart drives itself until the player takes over.
fn drive() {
    let kart = level.kart;
    let bearing = angle(kart.x - 256, kart.y - 256);
    let off_middle = abs(sqrt(pow(kart.x - 256, 2) + pow(kart.y - 256, 2)) - road_radius(bearing));
    kart.is_driven = kart.is_driven || held("a");
    if kart.is_driven {
        kart.steering = if held("left") { -1 } else if held("right") { 1 } else { 0 };
    } else {
        let ahead = beside_road(bearing + 12, 0);
        kart.steering = clamp(4 * sin(angle(ahead.x - kart.x, ahead.y - kart.y) - kart.angle), -1, 1);
    }
    let top_speed = if kart.is_driven && !held("a") { 0 } else if off_middle < 32 { 1.6 } else { 0.6 };
    kart.speed += (top_speed - kart.speed) / 24;
    kart.angle = (kart.angle + 1.4 * kart.steering * kart.speed + 360) % 360;
    // The picture repeats, so leaving it on one side comes back in on the other.
    kart.x = (kart.x + kart.speed * cos(kart.angle) + 512) % 512;
    kart.y = (kart.y + kart.speed * sin(kart.angle) + 512) % 512;
    level.kart = kart;
}

fn track() {
    let kart = level.kart;
    let horizon = 72;
    let camera = #{
        x: kart.x - 44 * cos(kart.angle), y: kart.y - 44 * sin(kart.angle), angle: kart.angle, height: 22, horizon: horizon,
    };
    backdrop(TOP, horizon, AZURE, MIST);
    layer("mountains", kart.angle * 32 / 9, 52);
    layer("track", 0, 0);
    lay_flat(camera, "track");
    for y in 0..12 {
        fade(horizon + y, horizon + y + 1, MIST, 72 - 6 * y);
    }
    sprite("kart", 146, 140, #{ scale: 2, rotation: 6 * kart.steering, pin: true });

    // Earlier sprites are in front, so the trees are sorted by how far down the screen they stand.
    let places = [];
    let order = [];
    for tree in 0..36 {
        let place = beside_road(10 * tree, if tree % 2 == 0 { 56 } else { -52 });
        places.push(floor_point(camera, place.x, place.y));
        if places[tree] != () && places[tree].scale < 5 {
            order.push(100 * (1000 - places[tree].y) + tree);
        }
    }
    order.sort();
    for key in order {
        let at = places[key % 100];
        sprite("fir", at.x - 8, at.y - 11 - 11 * at.scale, #{ scale: at.scale });
    }
}

fn lights(time, on) {
    land(time / 3);
    sprite("hero-run", 92, 144);
    let ghost = #{ x: 220 + 50 * sin(time), y: 100 + 20 * sin(time * 2) };
    sprite("owl", ghost.x - 24, ghost.y - 16);
    if on {
        darkness(TOP, BOTTOM, 0x1c1c40);
        light(100, 148, 76 + 2 * sin(time * 11), #{ color: 0xffe0a8, core: 24 });
        light(ghost.x, ghost.y, 60, #{ color: MIST, core: 20, dither: true });
    }
}

fn windows(time, on) {
    land(time / 2);
    layer("night", time / 2, 0);
    sprite("hero-run", 152, 144);
    if !on {
        return;
    }
    let x = 160 + 70 * sin(time);
    color_window(TOP, BOTTOM, 0, 0);
    tint(TOP, BOTTOM, 0xff78b4);
    for down in -55..56 {
        let half = sqrt(56 * 56 - down * down);
        layer_window(104 + down, 105 + down, x + half, x - half, "night");
        if down % 2 == 0 {
            color_window(70 + down / 2, 71 + down / 2, 320 - x - half / 2, 320 - x + half / 2);
        }
    }
}

fn squares(time, on) {
    land(time);
    sprite("fox", 136, 112);
    if on {
        mosaic(TOP + 8, BOTTOM, 5 + 4 * sin(time * 2));
    }
}

fn columns(time, on) {
    land(time / 2);
    if on {
        for x in range(0, WIDTH, 8) {
            shift_columns(x, x + 8, -7 + 7 * sin(time * 3 + x));
        }
    }
}

fn interface(time, on) {
    land(time / 2);
    sprite("hero-run", 40, 144);
    darkness(TOP, BOTTOM, 0x504878);
    light(48, 150, 60, #{ core: 20 });
    if !on {
        return;
    }
    let width = round(196 + 10 * sin(time * 2));
    panel("frame", 96, 34, width, 68, 4);
    icon("fox", 104, 44);
    text(160, 46, "This panel is one\npicture of 12×12,\ncut into nine.", #{ color: WHITE });
    panel("frame", 200, 88, 108, 48, 4, #{ scale: 2 });
    icon("coin", 210, 96, #{ scale: 2 });
    text(246, 101, "×12", #{ color: GOLD, shadow: INK, scale: 2 });
}
