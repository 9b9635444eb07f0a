// The ending: the bell rings, night falls, and dawn comes to Thimble Hollow. game.rhai runs it.

const WHITE = 0xffffff;
const BLACK = 0x000000;
const NIGHT = 0x404888;
const MORNING = 0xfff8ec;
// A sky has three colours, for its top, its middle and its horizon.
const NIGHT_SKY = [0x1b2a55, 0x25498a, 0x2f7fb0];
const DAWN_SKY = [0x4ca8e0, 0xfbe3d0, 0xffb040];
const SKY_MIDDLE = 90;
const TOLL_TICKS = 90;
const CURTAIN_TICKS = 50;
const NIGHT_TICKS = 150;
const DAWN_TICKS = 240;

fn steps() {
    let toll = [|| ring(), TOLL_TICKS];
    let nightfall = [|| leave_play(), || begin("nightfall")] + toll + toll + toll;
    nightfall + [
        || begin("curtain"),
        CURTAIN_TICKS,
        || go_home(),
        CURTAIN_TICKS,
        || begin("night"),
        NIGHT_TICKS,
        "Night fell on Thimble Hollow, and everyone slept.",
        || begin("dawn"),
        DAWN_TICKS,
        || hero.sprite = "hero-win",
        #{ speaker: "Bramble", portrait: "face-bramble", text: "Good morning, Pip. How I missed saying that!" },
        #{ speaker: "The Moth Queen", portrait: "face-queen", text: "So this is dawn. It will do. Ring it daily." },
        60,
        || finish(),
    ]
}

fn begin(scene) {
    level.scene = scene;
    level.scene_began = ticks();
}

// How far the present scene has got, in percent of some ticks.
fn progress(length) {
    min(100, 100 * (ticks() - level.scene_began) / length)
}

fn leave_play() {
    steer("");
    show_status(false);
}

fn ring() {
    sound("toll");
    shake(20);
}

fn go_home() {
    let bramble = named("Bramble");
    hero.x = bramble.x + 3 * tile_size();
    hero.y = bramble.bottom - hero.h / 2;
    hero.facing = -1;
    hero.sprite = "hero-sit";
    let queen = create("prop", hero.x + 60, hero.y - 70);
    queen.sprite = "queen-fly";
    queen.facing = -1;
    queen.temporary = false;
    music("ending");
}

fn draw() {
    let height = screen_height();
    if level.scene == "nightfall" {
        darkness(0, height, mix(WHITE, NIGHT, progress(3 * TOLL_TICKS)));
    } else if level.scene == "curtain" {
        darkness(0, height, NIGHT);
        fade(0, height, BLACK, progress(CURTAIN_TICKS));
    } else if level.scene == "night" {
        draw_village(0);
        fade(0, height, BLACK, 100 - progress(CURTAIN_TICKS));
    } else if level.scene == "dawn" {
        draw_village(progress(DAWN_TICKS));
    }
}

// The painted dusk is hidden, and a gradient behind the layers takes its place.
fn draw_village(daylight) {
    let height = screen_height();
    let sky = [0, 1, 2].map(|part| mix(NIGHT_SKY[part], DAWN_SKY[part], daylight));
    hide_layers(0, height, "sky");
    backdrop(0, SKY_MIDDLE, sky[0], sky[1]);
    backdrop(SKY_MIDDLE, height, sky[1], sky[2]);
    darkness(0, height, mix(NIGHT, MORNING, daylight));
}
