// Runs beside every level. It adds to the status bar, and gives cutscenes their captions and their darkness.

const INK = 0x241a33;
const PAPER = 0xfffaf0;
const GEMS = 9;
const BAR_HEIGHT = 30;

// The colours of the art, and apart from them, those of lit windows.
const COLORS = [0x3a3458, 0x575680, 0x7f83a8, 0xaeb6cf, 0xfffaf0, 0x4d2637, 0x7c4140, 0xab6647, 0xd99a5e, 0xffd9a8,
    0x9c2449, 0xe2444d, 0xff9aa2, 0x1d474b, 0x2b7550, 0x55a84b, 0xa6d957, 0x27408c, 0x3175cf, 0x52b4ea, 0x8fd3f4,
    0xcdeef7, 0x5f3390, 0xa35bcb, 0x84b4dc, 0xa5cbe8, 0x90cdb8, 0x70b3aa, 0x55978f];
const WINDOWS = [0xffc93f, 0xf5853a];

fn on_start() {
    level.bar = 0;
    level.dark = 0;
}

// A level's script sets `level.caption` to bring up the bar, and to `()` to put it away.
fn on_tick() {
    level.bar = clamp(level.bar + if level.caption == () { -2 } else { 2 }, 0, BAR_HEIGHT);
}

fn on_draw() {
    // The gem is grey while this level's own is still to be found.
    let found = saved.gems ?? [];
    let bright = level_name() in found || all("gem").len() == 0;
    status(`${found.len()}/${GEMS}`, if bright { "tally" } else { "tally-grey" });

    // `level.dark` is in percent. A sprite with palette 2, which changes nothing, stays bright.
    if level.dark > 0 {
        for color in COLORS { swap_color(1, color, mix(color, 0x1c1640, level.dark * 6 / 10)); }
        for color in WINDOWS { swap_color(1, color, mix(color, 0x3a3458, level.dark)); }
        use_palette(0, screen_height(), 1);
    }
    if level.bar > 0 {
        let top = screen_height() - level.bar;
        fill(0, top, screen_width(), level.bar, INK);
        text(screen_width() / 2, top + 9, level.caption ?? "", #{ color: PAPER, align: "center" });
    }
}
