//! What the stock game sounds like.

use std::time::Duration;

use tilebeam::internal::{Frontend, HostEvent, Pacing, Settings, SoundQueue};
use tilebeam::{Button, Console, Platformer};

use crate::listen;
use crate::signal::peak;
use crate::support::{Play, inputs, object, recordings};

fn meadow() -> Console<Platformer> {
    Play::of(&tilebeam::starter_rom()).console
}

#[test]
fn every_event_of_the_showcases_has_an_effect() {
    let mut events = std::collections::BTreeSet::new();
    for recording in recordings() {
        let mut play = Play::of(&recording.rom());
        (0..recording.script.ticks()).for_each(|tick| play.step(recording.script.at(tick).unwrap()));
        events.extend(play.events);
    }
    let silent: Vec<_> =
        events.iter().filter(|event| *event != "trigger" && tilebeam::Sound::effect(event).is_err()).collect();
    assert!(events.len() > 15 && silent.is_empty(), "{silent:?}");
}

#[test]
fn the_built_in_level_has_a_tune_and_the_two_volumes_are_apart() {
    let heard = |music, effects, jumps: bool| {
        let mut console = meadow();
        console.set_volumes(music, effects);
        let before = listen(&mut console, 60);
        console.step(if jumps { Button::A } else { Button::Select });
        peak(&before[0]).max(peak(&listen(&mut console, 5)[0])) > 0.01
    };
    assert_eq!(
        [heard(100, 0, false), heard(0, 100, false), heard(0, 100, true), heard(0, 0, true)],
        [true, false, true, false]
    );
}

#[test]
fn listening_and_volumes_leave_the_state_alone() {
    let (mut heard, mut unheard) = (meadow(), meadow());
    heard.set_volumes(30, 0);
    for input in inputs("30 right, 20 right+a, 60 right") {
        heard.step(input);
        heard.samples();
        unheard.step(input);
    }
    assert_eq!(heard.hash(), unheard.hash());
}

#[test]
fn running_ahead_shows_a_later_picture_and_doubles_no_sound() {
    let play = |run_ahead| {
        let (mut frontend, mut settings, (queue, mut drain)) =
            (Frontend::new(meadow(), Pacing::Strict), Settings::default(), SoundQueue::new(48_000));
        settings.run_ahead = run_ahead;
        frontend.hand_to_player(settings);
        frontend.announce("", 0);
        frontend.handle(HostEvent::SoundDevice(Some(queue)));
        let (mut heard, mut frames) = (Vec::new(), Vec::new());
        for (input, frame) in inputs("10 right, 30 right+a").zip(0..) {
            frontend.handle(HostEvent::Pads(input));
            (0..frontend.begin_frame(Duration::from_secs(frame) / 60, Duration::ZERO).ticks)
                .for_each(|_| frontend.tick());
            frames.push(vec![0; (frontend.frame_size().x * frontend.frame_size().y * 4) as usize]);
            frontend.draw(&mut frames[frame as usize]);
            heard.extend(drain.by_ref().take(800));
        }
        (heard, frontend.console().hash(), frames)
    };
    let (plain, ahead) = (play(0), play(2));
    assert!(plain.0 == ahead.0 && plain.1 == ahead.1 && plain.0.iter().any(|frame| frame[0] > 0.01));
    assert!(plain.2[20] != ahead.2[20] && plain.2[22] == ahead.2[20]);
}

#[test]
fn damage_and_a_hard_landing_rumble_and_a_hop_does_not() {
    let rumbles = |height: usize, objects: &str, script: &str| {
        let rows = [vec!["", " @"], vec![""; height], vec!["##########"]].concat();
        let mut play = Play::new(&rows, "", objects);
        inputs(script).any(|input| {
            play.step(input);
            play.console.rumble(0).0 > 0
        })
    };
    let enemy = object(1, "walker", [48, 16, 16, 16], "");
    assert_eq!(
        [rumbles(0, "", "3 a, 60 -"), rumbles(20, "", "200 -"), rumbles(0, &enemy, "40 right")],
        [false, true, true]
    );
}
