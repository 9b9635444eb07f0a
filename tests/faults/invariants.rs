//! Random levels of the whole vocabulary, played with random buttons, and what must hold in every one of them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;
use tilebeam::{Buttons, Rng, Rules};

use crate::rom;
use crate::support::{object, seeded, shape, tmx};

const COLUMNS: i32 = 70;
const ROWS: i32 = 18;
const TICKS: u32 = 1200;
/// Each lift's path has this id, plus the lift's own.
const PATH_ID: u32 = 1000;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.range(0..=choices.len() as i32 - 1) as usize]
}

fn random_terrain(rng: &mut Rng) -> Vec<String> {
    let mut rows = vec![vec![' '; COLUMNS as usize]; ROWS as usize];
    for cell in &mut rows[ROWS as usize - 1] {
        *cell = pick(rng, &['#', '#', '#', '#', '#', '#', '=', '=', 'i', '>', '^', ' ', ' ']);
    }
    for _ in 0..45 {
        let tile = pick(rng, &['#', '=', '=', '=', 'H', 'H', '~', 'B', 'o', '/', '^']);
        let step = if tile == 'H' { Point::new(0, 1) } else { Point::new(1, 0) };
        let first = Point::new(rng.range(0..=COLUMNS - 5), rng.range(5..=ROWS - 5));
        for index in 0..rng.range(1..=4) {
            let cell = first + step * index;
            rows[cell.y as usize][cell.x as usize] = tile;
        }
    }
    rows[ROWS as usize - 2][8] = '@';
    rows[ROWS as usize - 1][8] = '#';
    rows.into_iter().map(String::from_iter).collect()
}

/// Wires only ever lead to an object with a higher id, so that no pan starts itself.
fn random_objects(rng: &mut Rng) -> String {
    let senders = ["trigger", "trigger", "trigger", "switch", "coin", "heart", "key", "checkpoint", "checkpoint"];
    let enemies = ["walker", "hopper", "flyer", "shooter", "chaser", "saw", "spawner"];
    let others = ["spring", "spring", "lift", "lift", "crumble", "crate", "breakable", "door", "room"];
    let mut objects = String::new();
    for id in 1..=70 {
        let class = match id {
            1..=25 => pick(rng, &senders),
            26..=33 => pick(rng, &enemies),
            34..=55 => pick(rng, &others),
            56..=60 => "pan",
            61..=66 => "sign",
            67..=69 => "gate",
            _ => "goal",
        };
        let mut place = [rng.range(0..=COLUMNS - 4) * 16, rng.range(ROWS - 8..=ROWS - 2) * 16, 16, 16];
        let words = match class {
            "trigger" => {
                place = [rng.range(0..=20) * 16, 100, 16, 172];
                format!("text=Hello target={}", rng.range(56..=69))
            }
            "pan" => format!("seconds=0.1 target={}", rng.range(61..=69)),
            "sign" => "text=Hello".to_owned(),
            "spring" => format!("height={}", rng.range(1..=12)),
            "door" => format!("to={}", rng.range(61..=66)),
            "goal" => "wait=true".to_owned(),
            "lift" => {
                place[2] = 48;
                let travel = pick(rng, &["96,0", "0,-160", "0,-64"]);
                objects += &shape(PATH_ID + id, "", "polyline", &format!("0,0 {travel}"));
                format!("path={} pause=0 speed={}", PATH_ID + id, pick(rng, &[1.875, 7.5, 30.0]))
            }
            "switch" | "coin" | "checkpoint" | "walker" => format!("target={}", rng.range(56..=69)),
            _ => String::new(),
        };
        objects += &object(id, class, place, &words);
    }
    objects
}

/// Counts what is switched on, and what then happens.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    counts: BTreeMap<String, u32>,
    has_moved: bool,
}

impl Tally {
    fn add(&mut self, what: &str) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    fn of(&self, what: &str) -> u32 {
        self.counts.get(what).copied().unwrap_or(0)
    }
}

impl Rules for Tally {
    fn tick(&mut self, game: &mut Platformer, tick: &mut Tick) {
        self.has_moved = true;
        if game.pad(tick, 0).pressed(Button::L) {
            self.add("press seen");
        }
    }

    fn event(&mut self, game: &mut Platformer, _: &mut Tick, actor: Handle, name: Name, from: Option<Handle>) {
        let class = |handle: Handle| game.world().get(handle).map(|actor| actor.class).unwrap_or_default();
        if name == "on" {
            self.add(&format!("{} switched", class(actor)));
            self.add(&format!("switched by {}", from.map(class).unwrap_or_default()));
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Watched {
    game: Platformer,
    tally: Tally,
}

impl Game for Watched {
    fn update(&mut self, tick: &mut Tick) {
        self.tally.has_moved = false;
        self.game.update_with(tick, &mut self.tally);
        for event in tick.events() {
            self.tally.add(event.as_str());
        }
    }

    fn draw(&self, _: &mut Scene) {}
}

fn has_event(console: &Console<Watched>, event: &str) -> bool {
    console.events().iter().any(|name| *name == event)
}

fn hero(game: &Platformer) -> Option<&Actor<tilebeam::Role>> {
    game.world().get(game.player(0)?)
}

/// A hero who was above a one-way floor or a lift, and is still over it, is not below it now.
fn check_floors(rom: &Rom, before: &Platformer, after: &Platformer) {
    let (Some(old), Some(new)) = (hero(before), hero(after)) else { return };
    let (old, new) = (old.body.rect, new.body.rect);
    let is_over = |hero: Rect, floor: Rect| hero.x < floor.right() && floor.x < hero.right();
    let has = |rect: Rect, matter: Matter| after.world().matter(rom.level(), rect, matter) != Matter::NONE;
    // A lift cannot hold someone whom it presses against a ceiling.
    let near = old.union(new).grown(0, 9);
    let is_block = |actor: &Actor<_>| actor.body.blocking == Some(tilebeam::Blocking::Solid);
    let is_under_ceiling = before.world().matter(rom.level(), near, Matter::SOLID).has(Matter::SOLID)
        || before.world().in_area(near).any(|(_, actor)| is_block(actor));
    for (handle, lift) in after.world().awake().filter(|(_, actor)| actor.class == "lift") {
        let (was, is) = (before.world().get(handle).unwrap().body.rect, lift.body.rect);
        let stays_over = is_over(old, was) && is_over(new, is) && is_over(old, is);
        let has_passed = old.bottom() <= was.y && new.bottom() > is.y && was.y.abs_diff(is.y) <= 8;
        let may_pass = is_under_ceiling;
        assert!(!(stays_over && has_passed) || may_pass, "{old:?} to {new:?} through {was:?} to {is:?}");
    }
    let (left, right) = (old.x.max(new.x), old.right().min(new.right()));
    let shared = Rect::new(left, old.bottom(), right - left, new.bottom() - old.bottom());
    for y in (shared.y..shared.bottom()).filter(|y| y % 16 == 0) {
        let row = Rect { y, h: 1, ..shared };
        let is_floor = after.world().tile_matter(rom.level(), row).has(Matter::ONEWAY);
        assert!(!is_floor || has(row.grown(8, 1), Matter::LADDER), "{old:?} to {new:?} through the floor at {y}");
    }
}

/// A lift with no pause goes to and fro like a triangle wave of the level's time.
fn check_lifts(rom: &Rom, game: &Platformer) {
    for (_, lift) in game.world().awake().filter(|(_, actor)| actor.class == "lift") {
        let spawn = lift.origin(rom.level()).unwrap();
        let path = &rom.level().spawns().iter().find(|other| other.id == PATH_ID + spawn.id).unwrap().path;
        let length = f64::from(path[0].x.abs_diff(path[1].x) + path[0].y.abs_diff(path[1].y));
        let speed = spawn.properties.get("speed").unwrap().as_number().unwrap().to_f64() * 16.0 / 60.0;
        let expected = length - ((speed * f64::from(game.ticks())) % (2.0 * length) - length).abs();
        let gone = lift.body.rect.x.abs_diff(spawn.rect.x) + lift.body.rect.y.abs_diff(spawn.rect.y);
        assert!((f64::from(gone) - expected).abs() <= 1.0, "{gone} and not {expected}");
    }
}

/// A jump or a blow never leaves a hero whom a spring has thrown rising more slowly than gravity alone would.
fn check_throw(console: &Console<Watched>, thrown: Option<Fx>) -> Option<Fx> {
    let actor = hero(&console.game().game)?;
    let speed = actor.body.velocity.y;
    let is_free = ["hero-jump", "hero-fall", "hero-hurt"].iter().any(|state| actor.state.is(*state));
    if !console.game().tally.has_moved {
        return thrown.filter(|_| speed != Fx::ZERO);
    }
    let gravity = Fx::ratio(2 * 56, 22 * 22) + Fx::ratio(1, 1000);
    let left = thrown
        .map(|thrown| thrown + gravity)
        .filter(|&left| left < Fx::ZERO && is_free && !actor.body.contacts.ceiling);
    assert!(left.is_none_or(|left| speed <= left), "{speed:?} is less than {left:?}");
    let has_been_sprung = has_event(console, "spring") && actor.last().velocity.y >= Fx::ZERO && speed < Fx::ZERO;
    let mut springs = console.game().game.world().in_area(actor.body.rect);
    if has_been_sprung && !has_event(console, "jump") && springs.any(|(_, other)| other.class == "spring") {
        Some(speed)
    } else {
        left
    }
}

fn check_respawn(console: &Console<Watched>) {
    let mut idle = Console::new(console.rom().clone(), console.game().clone());
    for _ in 0..150 {
        idle.step(Input::NONE);
        assert!(!has_event(&idle, "death"), "he came back at {:?}", hero(&console.game().game).unwrap().body.rect);
    }
}

fn random_buttons(rng: &mut Rng) -> Buttons {
    let mut buttons = Buttons::from(pick(rng, &[Button::Right, Button::Right, Button::Left]));
    for (button, odds) in [(Button::A, 2), (Button::B, 5), (Button::X, 9), (Button::Up, 6), (Button::Down, 6)] {
        buttons = buttons.with(button, rng.one_in(odds));
    }
    buttons
}

fn play_random_level(seed: u64) {
    let mut rng = Rng::new(seed);
    let moves = "double_jump=true wall_jump=true dash=true shoot=true";
    let rom = rom(&tmx(&random_terrain(&mut rng), moves, &random_objects(&mut rng)), "");
    let mut console = Console::new(rom.clone(), Watched { game: Platformer::new(&rom), tally: Tally::default() });

    let mut buttons = Buttons::NONE;
    let mut thrown = None;
    let mut ticks_since_drop = 0;
    let mut ticks_since_jump = 0;
    for _ in 0..TICKS {
        if rng.one_in(8) {
            buttons = random_buttons(&mut rng);
        }
        let before = console.game().game.clone();
        console.step(buttons);
        let Watched { game, tally } = console.game();

        // Down with a jump that is still in the buffer drops him on purpose.
        let ticks = u32::from(tally.has_moved);
        ticks_since_jump = if buttons.contains(Button::A) { 0 } else { ticks_since_jump + ticks };
        ticks_since_drop =
            if buttons.contains(Button::Down) && ticks_since_jump < 9 { 0 } else { ticks_since_drop + ticks };
        let has_stayed = before.player(0) == game.player(0) && tally.has_moved;
        if has_stayed && ticks_since_drop > 2 {
            check_floors(&rom, &before, game);
        }
        if tally.has_moved {
            check_lifts(&rom, game);
        }
        thrown = check_throw(&console, thrown);
        if has_event(&console, "respawn") {
            check_respawn(&console);
        }
        let is_interrupted = ["read", "door"].iter().any(|event| has_event(&console, event));
        if ["hurt", "hit", "defeat"].iter().any(|event| has_event(&console, event)) && !is_interrupted {
            let mut tapped = Console::new(rom.clone(), console.game().clone());
            let mut has_moved = false;
            for buttons in [Button::L.into(), Buttons::NONE, Buttons::NONE, Buttons::NONE, Buttons::NONE] {
                tapped.step(buttons);
                has_moved |= tapped.game().tally.has_moved;
            }
            // A text that was waiting may have opened instead.
            let has_read = tapped.game().tally.of("read") > tally.of("read");
            assert!(tapped.game().tally.of("press seen") == 1 || (has_read && !has_moved));
        }
    }

    // Whatever is still waiting gets its turn, and the player reads it all.
    let is_done = |tally: &Tally| {
        tally.of("read") >= tally.of("trigger") + tally.of("sign switched")
            && tally.of("switched by pan") == tally.of("pan switched")
    };
    for tick in 0..5000 {
        console.step(Buttons::NONE.with(Button::Start, tick % 2 == 0));
        if is_done(&console.game().tally) {
            break;
        }
    }
    assert!(is_done(&console.game().tally), "{:?}", console.game().tally.counts);
}

proptest! {
    #![proptest_config(seeded(std::env::var("TILEBEAM_LEVELS").map_or(40, |count| count.parse().unwrap())))]

    #[test]
    fn nothing_is_lost_in_any_level(seed: u64) {
        play_random_level(seed);
    }
}
