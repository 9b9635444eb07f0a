//! What ticks, scripts, snapshots, sound and large levels cost: `cargo bench --bench load`. `docs/performance.md` has the method.

#[path = "../tests/support/mod.rs"]
mod levels;
mod support;

use std::time::Instant;

use levels::{Play, folder, object, rom, tmx};
use support::race;
use tilebeam::{Button, Console, Flow, Game, Input, Progress};

const FRAMES: usize = 64;
const ROUNDS: usize = 20;

/// Floors every five rows, with the hero on the lowest.
fn floors(side: usize) -> Vec<String> {
    let mut rows: Vec<String> =
        (0..side).map(|y| ["    ", " o  ", "    ", "    ", "##=#"][y % 5].repeat(side / 4)).collect();
    rows[side - 2].replace_range(side / 2..=side / 2, "@");
    rows
}

/// To and fro, so that the camera moves.
fn pace(frame: usize) -> Input {
    if frame < FRAMES / 2 { Button::Right } else { Button::Left }.into()
}

fn map_size() {
    let files = folder(&[("large.tmx", &tmx(&floors(2000), "", ""))]);
    let load = || {
        let start = Instant::now();
        (tilebeam::load(files.path().join("large.tmx")).unwrap(), start.elapsed().as_secs_f64())
    };
    let load_s = (0..3).map(|_| load().1).fold(f64::INFINITY, f64::min);
    let peak_mb = allocation_counter::measure(|| drop(load())).bytes_max as f64 / 1e6;
    let [mut small, mut large] = [rom(&tmx(&floors(100), "", "")), load().0].map(|rom| {
        let (mut play, mut pixels) =
            (Play::of(&rom), vec![0; (rom.profile().screen().x * rom.profile().screen().y * 4) as usize]);
        move |frame| {
            play.console.step(pace(frame));
            play.console.draw(&mut pixels);
        }
    });
    let [small_us, large_us] = race(FRAMES, ROUNDS, [&mut small, &mut large]);
    println!(
        r#"{{"bench":"map","frame_100_us":{small_us:.1},"frame_2000_us":{large_us:.1},"ratio":{:.2},"load_s":{load_s:.2},"load_peak_mb":{peak_mb:.0}}}"#,
        large_us / small_us
    );
}

/// Walkers, one for every eight tiles of floor, from the hero's end of the level on.
fn spread(count: u32) -> Play {
    let mut rows = vec![String::new(); 15];
    (rows[4], rows[9], rows[13], rows[14]) = ("#".repeat(28_000), "#".repeat(28_000), " @".into(), "#".repeat(28_000));
    let walker = |index: u32| {
        object(
            1 + index,
            "walker",
            [64 + index as i32 / 3 * 128, [48, 128, 208][index as usize % 3], 16, 16],
            "damage=0",
        )
    };
    Play::of(&rom(&tmx(&rows, "", &(0..count).map(walker).collect::<String>())))
}

/// 256 actors on one screen: walkers that bump into one another, with crates, hoppers and flyers among them.
fn crowd() -> Play {
    let rows: Vec<String> = (0..17)
        .map(|y| if y % 2 == 0 { "#".repeat(32) } else { format!("{:>16}", if y == 9 { "@" } else { "" }) })
        .collect();
    let actor = |index: u32| {
        let class = ["crate", "hopper", "flyer"].get(index as usize % 16).unwrap_or(&"walker");
        object(1 + index, class, [index as i32 % 32 * 16, 16 + index as i32 / 32 * 32, 15, 16], "damage=0")
    };
    Play::of(&rom(&tmx(&rows, "", &(0..256).map(actor).collect::<String>())))
}

fn actors() {
    let mut plays = [spread(100), spread(10_000), crowd()];
    let [mut few, mut many, mut crowd] = plays.each_mut().map(|play| |_| play.console.step(Input::NONE));
    let [few_us, many_us, crowd_us] = race(FRAMES, ROUNDS, [&mut few, &mut many, &mut crowd]);
    let [few, many, crowd] = plays.map(|play| play.console.game().world().awake().count());
    println!(
        r#"{{"bench":"sleep","tick_100_us":{few_us:.2},"tick_10000_us":{many_us:.2},"ratio":{:.2},"awake":[{few},{many}]}}"#,
        many_us / few_us
    );
    println!(r#"{{"bench":"crowd","tick_us":{crowd_us:.1},"awake":{crowd}}}"#);
}

fn snapshots() {
    let mut play = crowd();
    play.run("60 -");
    let mut ticking = crowd();
    let mut round_trip = |_| {
        let snapshot = play.console.snapshot();
        play.console.restore(&snapshot);
    };
    let [both_us, tick_us] = race(FRAMES, ROUNDS, [&mut round_trip, &mut |_| ticking.console.step(Input::NONE)]);
    println!(r#"{{"bench":"snapshot","snapshot_and_restore_us":{both_us:.1},"over_a_tick":{:.2}}}"#, both_us / tick_us);
}

fn project(files: &[(&str, &str)]) -> Console<Flow> {
    let rom = tilebeam::load(folder(files).path()).unwrap();
    Console::new(rom.clone(), Flow::in_level(&rom, Progress::default()))
}

/// 200 actors that each keep a field, ask where the hero is and steer, beside 200 stock flyers.
fn scripts() {
    let script = "
        fn on_start(me) { me.phase = random(0, 359); }
        fn on_tick(me) {
            me.phase += 3;
            me.vy = sin(me.phase) / 2.0;
            me.vx = if hero.x < me.x { -0.01 } else { 0.01 };
        }";
    let [mut scripted, mut stock] = ["moth", "flyer"].map(|class| {
        let actor =
            |index: u32| object(1 + index, class, [64 + index as i32 % 20 * 18, index as i32 / 20 * 20, 8, 8], "");
        let rows = [vec![""; 14], vec![" @", "############################"]].concat();
        let level = tmx(&rows, "profile=wide", &(0..200).map(actor).collect::<String>());
        project(&[("tilebeam.toml", "levels = ['a.tmx']"), ("a.tmx", &level), ("actors/moth.rhai", script)])
    });
    let [script_us, stock_us] =
        race(FRAMES, ROUNDS, [&mut |_| scripted.step(Input::NONE), &mut |_| stock.step(Input::NONE)]);
    assert_eq!(scripted.game().failure(), None);
    let awake = scripted.game().platformer().world().awake().count();
    println!(
        r#"{{"bench":"scripts","tick_us":{script_us:.0},"over_stock":{:.1},"awake":{awake}}}"#,
        script_us / stock_us
    );
}

/// 1,000 bullets that a script steers and that hurt the hero, beside as many stock shots.
fn bullets() {
    let bullet = r#"
        const TOUCHES = ["player"];
        fn on_tick(me) { me.vy += 0.0001; }
        fn on_touch(me, other) { hurt(other, 1); }"#;
    let shots = [
        "let it = create(\"bullet\", x, y); it.vx = 0.05;",
        "let gun = create(\"coin\", x, y); fire(gun, 0.05, 0); remove(gun);",
    ];
    let [mut scripted, mut stock] = shots.map(|shoot| {
        let places = "for i in 0..1000 { let x = 64 + i % 40 * 10; let y = 10 + i / 40 * 8;";
        let game = format!("fn on_start() {{ {places} {shoot} }} }}");
        let level = tmx(&[vec![""; 14], vec![" @", &"#".repeat(32)]].concat(), "profile=wide", "");
        let manifest = "rules = 2\nlevels = ['a.tmx']\nscript = 'a.rhai'\n[map]\nactors = 2100";
        let mut console = project(&[
            ("tilebeam.toml", manifest),
            ("a.tmx", &level),
            ("a.rhai", &game),
            ("actors/bullet.rhai", bullet),
        ]);
        console.step(Input::NONE);
        // A stock shot does not last through all the rounds, so each round has a frame that starts afresh.
        let start = console.snapshot();
        move |frame| {
            if frame == 0 {
                console.restore(&start);
            }
            console.step(Input::NONE);
            assert!(frame > 0 || console.game().platformer().world().awake().count() > 1000);
        }
    });
    let [script_us, stock_us] = race(FRAMES, ROUNDS, [&mut scripted, &mut stock]);
    println!(
        r#"{{"bench":"bullets","tick_us":{script_us:.0},"stock_us":{stock_us:.0},"ratio":{:.1}}}"#,
        script_us / stock_us
    );
}

/// A thousand reads and writes of an array that is kept in a field, with 64 items and with 8,192.
fn arrays() {
    let [mut short, mut long] = [64, 8192].map(|length| {
        let script = format!(
            "fn on_start() {{ level.grid = []; for i in 0..{length} {{ level.grid.push(0); }} }}
            fn on_tick() {{ for i in 0..1000 {{ level.grid[i * 37 % {length}] += 1; }} }}"
        );
        project(&[("tilebeam.toml", "rules = 2\nscript = 'a.rhai'"), ("a.rhai", &script)])
    });
    let [short_us, long_us] = race(FRAMES, 5, [&mut |_| short.step(Input::NONE), &mut |_| long.step(Input::NONE)]);
    assert_eq!(long.game().failure(), None);
    println!(
        r#"{{"bench":"arrays","tick_64_us":{short_us:.0},"tick_8192_us":{long_us:.0},"ratio":{:.2}}}"#,
        long_us / short_us
    );
}

/// All eight voices, each with vibrato, beside a tick of Ogg Vorbis.
fn sound() {
    let tone = levels::repository("tests/sound/files/tone.flac").display().to_string().replace('\\', "/");
    let sample = format!("sample=\"{tone}\" vibrato=1");
    let manifest =
        format!("script = 'a.rhai'\n[music]\nsong = 'a.mml'\n[sounds]\nall = '{}'", [&*sample; 4].join(" + "));
    let song = ["pulse1", "pulse2", "triangle", "noise"].map(|track| format!("{track}: @i q8 l16 o3 c e g > c"));
    let song = format!("@i = vibrato=1 sweep=50\n{}", song.join("\n"));
    let script = r#"fn on_start() { music("song"); cycle([|| sound("all"), 100]); }"#;
    let ogg =
        format!("script = 'a.rhai'\n[music]\nsong = '{}'\n[sounds]\nall = 'volume=0'", tone.replace(".flac", ".ogg"));
    let [mut chip, mut recorded] = [manifest, ogg].map(|manifest| {
        let mut console = project(&[("tilebeam.toml", &manifest), ("a.mml", &song), ("a.rhai", script)]);
        move |_| {
            console.step(Input::NONE);
            std::hint::black_box(console.samples());
        }
    });
    let [chip_us, ogg_us] = race(FRAMES, ROUNDS, [&mut chip, &mut recorded]);
    println!(
        r#"{{"bench":"sound","chip_tick_us":{chip_us:.1},"ogg_tick_us":{ogg_us:.1},"ratio":{:.2}}}"#,
        chip_us / ogg_us
    );
}

/// Runs every benchmark, or those whose names are given after `--`.
fn main() {
    let all: [(&str, fn()); _] = [
        ("map", map_size),
        ("actors", actors),
        ("snapshot", snapshots),
        ("scripts", scripts),
        ("bullets", bullets),
        ("arrays", arrays),
        ("sound", sound),
    ];
    for (name, bench) in all {
        if support::is_wanted(name) {
            bench();
        }
    }
}
