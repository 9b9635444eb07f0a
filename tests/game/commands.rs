//! What a Rust game can have the kit do.

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;

use crate::support::{inputs, rom, tmx};

/// X wins, Y speaks, L takes five coins, and R gives three and shakes the picture.
#[derive(Clone, Serialize, Deserialize)]
struct Director(Platformer);

impl Game for Director {
    fn update(&mut self, tick: &mut Tick) {
        let pad = tick.pad(0);
        if pad.pressed(Button::X) {
            self.0.win(tick);
        }
        if pad.pressed(Button::Y) {
            self.0.say(tick, "One");
            self.0.say(tick, "Two");
        }
        if pad.pressed(Button::L) {
            self.0.add_coins(-5);
        }
        if pad.pressed(Button::R) {
            self.0.add_coins(3);
            self.0.shake(20);
        }
        self.0.update_with(tick, &mut ());
    }

    fn draw(&self, scene: &mut Scene) {
        self.0.draw(scene);
    }
}

fn power_on() -> Console<Director> {
    let mut rows = vec![String::new(); 30];
    rows.push(format!("{:>40}", "@"));
    rows.extend(vec!["#".repeat(80); 20]);
    let rom = rom(&tmx(&rows, "", ""));
    Console::new(rom.clone(), Director(Platformer::new(&rom)))
}

fn play(console: &mut Console<Director>, script: &str) -> Platformer {
    for input in inputs(script) {
        console.step(input);
    }
    console.game().0.clone()
}

#[test]
fn it_wins_with_the_event_of_a_goal() {
    let console = &mut power_on();
    assert!(!play(console, "5 -").is_won());
    assert!(play(console, "1 x").is_won());
    assert_eq!(console.events(), [Name::new("goal")]);
}

#[test]
fn it_gives_and_takes_coins_but_leaves_no_debt() {
    let console = &mut power_on();
    let coins = ["1 r, 1 -", "1 r, 1 -", "1 l, 1 -", "1 l"].map(|script| play(console, script).coins());
    assert_eq!(coins, [3, 6, 1, 0]);
}

#[test]
fn the_level_stands_still_until_both_pages_have_been_read() {
    let console = &mut power_on();
    assert_eq!(play(console, "5 -, 1 y, 30 -, 1 a, 30 -").ticks(), 5);
    assert_eq!(play(console, "1 a, 4 -").ticks(), 9);
}

#[test]
fn the_picture_shakes_and_comes_to_rest() {
    let console = &mut power_on();
    let corner = |console: &mut Console<Director>, script| play(console, script).camera().corner(console.rom());
    let still = corner(console, "120 -");
    assert!((0..10).any(|_| corner(console, "1 r") != still));
    assert_eq!(corner(console, "30 -"), still);
}
