//! The lab as a game, worked by its buttons and by the pointer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tilebeam::lab::{Lab, Scenario};
use tilebeam::{Bitmap, Button, Buttons, Color, Console, Input, Point, Rng};

use crate::{LESSONS, assert_near, scenario};

const BUTTONS: [Button; 12] = {
    use Button::*;
    [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select]
};

struct Room(Console<Lab>);

impl Room {
    fn new(lab: Lab) -> Self {
        Self(Console::new(Lab::rom(), lab))
    }

    fn at(words: &str) -> Self {
        Self::new(Lab::new(scenario(words)))
    }

    fn hold(&mut self, buttons: impl Into<Input> + Copy, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.step(buttons));
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Input::NONE, ticks)
    }

    /// Each press takes two ticks.
    fn press(&mut self, buttons: &[Button]) -> &mut Self {
        buttons.iter().fold(self, |room, &button| room.hold(button, 1).wait(1))
    }

    /// A click takes two ticks too.
    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        let pointer = |is_down| Input::NONE.with_pointer(Point::new(x, y), is_down);
        self.hold(pointer(true), 1).hold(pointer(false), 1)
    }

    fn state(&self) -> serde_json::Value {
        serde_json::to_value(self.0.game()).unwrap()
    }

    fn now_s(&self) -> f64 {
        self.state()["now_s"].as_f64().unwrap()
    }

    /// The first line of the summary, which lists the dials.
    fn dials(&self) -> String {
        let state = self.state();
        let open = state["scenarios"][state["lesson"].as_u64().unwrap() as usize].clone();
        serde_json::from_value::<Scenario>(open).unwrap().run().unwrap().to_string().lines().next().unwrap().into()
    }

    fn picture(&mut self) -> Bitmap {
        self.0.screenshot()
    }

    /// For each pane of `loops`, whether its banner says that the fox made it, if it has one.
    fn verdicts(&mut self) -> [Option<bool>; 4] {
        let picture = self.picture();
        [(56, 78), (374, 78), (56, 213), (374, 213)].map(|(x, y)| {
            let color = picture.get(x, y);
            [(0xfffaf0, true), (0x241a33, false)]
                .iter()
                .find(|(rgb, _)| Color::hex(*rgb) == color)
                .map(|banner| banner.1)
        })
    }
}

#[test]
fn the_menu_opens_each_lesson_and_none_lacks_a_picture() {
    let mut room = Room::new(Lab::default());
    for lesson in LESSONS {
        room.press(&[Button::A]);
        if lesson == "load" {
            room.press(&[Button::Start]);
        }
        let picture = room.wait(200).picture();
        assert!(room.dials().starts_with(lesson));
        assert!(!picture.to_rgba().as_chunks().0.contains(&[255, 0, 255, 255]), "{lesson}");
        assert_ne!(room.wait(37).picture(), picture);
        room.press(&[Button::Select, Button::Down]);
    }
}

#[test]
fn dials_turn_between_their_stops_and_presets_set_them_all() {
    let mut room = Room::at("loops fps=22");
    room.press(&[Button::Right, Button::R, Button::Down, Button::Left, Button::Right]);
    assert!(room.dials().starts_with("loops: fps=30  spike-ms=10 "));
    assert!(room.press(&[Button::Y, Button::Y]).dials().starts_with("loops: fps=60  spike-ms=0 "));
    assert!(room.press(&[Button::Up]).press(&[Button::Right; 9]).dials().starts_with("loops: fps=240 "));
    assert!(room.press(&[Button::L; 20]).dials().starts_with("loops: fps=10 "));
}

#[test]
fn pause_holds_step_shows_one_frame_and_slow_motion_takes_four_times_as_long() {
    let mut room = Room::at("loops fps=20");
    let paused = room.wait(60).press(&[Button::Start]).picture();
    assert_eq!(room.wait(30).picture(), paused);
    assert_near(room.press(&[Button::B, Button::B]).now_s(), 1.1, 1e-9);
    assert_near(room.press(&[Button::X]).hold(Button::Start, 24).now_s(), 1.2, 1e-9);
    assert!(room.press(&[Button::A]).now_s() < 0.01);
}

#[test]
fn a_lesson_rests_at_its_end_and_starts_again() {
    let mut room = Room::at("spiral seconds=1");
    assert_eq!(room.wait(120).now_s(), 1.0);
    assert_near(room.wait(90).now_s(), 0.5, 0.05);
}

#[test]
fn live_keys_reach_all_four_foxes_and_only_the_accumulators_make_the_jump() {
    let mut room = Room::at("loops fps=20 input=live");
    assert_eq!(room.wait(300).verdicts(), [None; 4]);
    // The frame-counted fox has hardly left the start when the jump comes.
    room.hold(Button::Right, 85).hold(Button::Right | Button::A, 1).hold(Button::Right, 70);
    assert_eq!(room.verdicts(), [None, Some(false), Some(true), Some(true)]);
}

#[test]
fn burning_spends_the_time_and_the_loops_run_on_what_it_measures() {
    let readings = Arc::new(AtomicU64::new(0));
    let burning = |words: &str, reading_ms: u64| {
        let readings = readings.clone();
        let clock = move || Duration::from_millis(reading_ms * readings.fetch_add(1, Ordering::Relaxed));
        Room::new(Lab::new(scenario(words)).with_clock(clock))
    };
    burning("loops fps=20", 1).wait(40);
    assert_eq!(readings.load(Ordering::Relaxed), 0);
    assert_near(burning("loops fps=20 burn=on", 1).wait(40).now_s(), 2.0, 0.05);
    assert_near(readings.load(Ordering::Relaxed) as f64, 2000.0, 50.0);
    // This machine takes 100 ms over a frame whatever the dial says, and that drops the delta-time fox through the plank.
    assert_eq!(burning("loops fps=60 burn=on", 100).wait(24).verdicts(), [None, Some(false), Some(true), Some(true)]);
    assert_eq!(burning("loops burn=on", 0).wait(1).now_s(), 0.0);
}

#[test]
fn whatever_is_pressed_the_state_holds_all_that_is_shown() {
    let (rom, mut rng) = (Lab::rom(), Rng::new(4));
    for words in
        ["loops input=live", "smoothing", "spiral", "vsync", "displays", "latency", "dice", "frameless", "network"]
    {
        // Select is left out, since the menu leads to the one lesson that is slow to rebuild on every tick.
        let press = |_| if rng.one_in(2) { Buttons::NONE } else { BUTTONS[rng.range(0..=10) as usize].into() };
        let inputs = Vec::from_iter((0..60).map(press).map(Input::from));
        tilebeam::sync_test(&rom, Lab::new(scenario(words)), inputs).unwrap();
    }
}

#[test]
fn every_row_dial_and_control_takes_a_click() {
    for (row, lesson) in LESSONS.into_iter().enumerate() {
        assert!(Room::new(Lab::default()).click(300, 57 + 27 * row as i32).dials().starts_with(lesson), "{lesson}");
    }
    // Six dials share the width of 640, and so do six controls under them.
    let mut room = Room::at("loops fps=20");
    assert!(room.click(100, 330).click(100, 330).click(205, 330).dials().starts_with("loops: fps=30  spike-ms=10 "));
    assert!(room.click(5, 330).click(50, 330).dials().starts_with("loops: fps=24  spike-ms=10 "));
    let [menu, preset, pause, step, slow, again] = [50, 160, 270, 370, 480, 590];
    assert!(room.click(preset, 352).dials().starts_with("loops: fps=20  spike-ms=0 "));
    assert_eq!(room.click(pause, 352).click(again, 352).wait(9).now_s(), 0.0);
    assert_near(room.click(step, 352).click(step, 352).now_s(), 0.1, 1e-9);
    assert_near(room.click(slow, 352).click(pause, 352).wait(23).now_s(), 0.2, 1e-9);
    assert_eq!(room.click(menu, 352).state()["in_menu"], true);
}

#[test]
fn in_live_play_the_pointer_runs_the_fox_and_still_turns_the_dials() {
    let mut room = Room::at("loops fps=20 input=live");
    // There are eight controls now, and the seventh runs to the right. Nobody jumps, so all who get that far fall in.
    room.hold(Input::NONE.with_pointer(Point::new(520, 352), true), 140);
    assert_eq!(room.verdicts(), [None, Some(false), Some(false), Some(false)]);
    assert!(room.wait(1).click(100, 330).dials().starts_with("loops: fps=24 "));
}

#[test]
fn the_lesson_that_flickers_stands_still_until_it_is_told_to_play() {
    let mut room = Room::at("load");
    let warning = room.wait(1).picture();
    assert!(room.wait(1).picture() == warning && room.press(&[Button::Y]).wait(60).now_s() == 0.0);
    assert!(room.click(320, 230).wait(30).now_s() > 0.4);
}
