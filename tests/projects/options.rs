//! The options menu and the window's keys.

use tilebeam::internal::{Request, Scaling};

use crate::{Seat, feet, in_level, load, project};

fn seat(manifest: &str) -> Seat {
    Seat::new(in_level(&load(&project(manifest, "", &[]))))
}

fn presses(seat: &mut Seat, buttons: &str) {
    buttons.split(' ').for_each(|button| seat.play(&format!("1 -, 1 {button}, 1 -")));
}

#[test]
fn a_pad_alone_reaches_every_option_and_remaps_itself() {
    let mut seat = seat("");
    presses(&mut seat, "start down down a left down left left down a down right down a down a down left");
    let settings = seat.frontend.settings();
    assert_eq!(
        (settings.music, settings.effects, settings.fullscreen, settings.scaling, settings.flicker, settings.speed),
        (90, 80, true, Scaling::Fit, false, 75)
    );
    assert!(seat.frontend.presentation().crt);
    assert!(!seat.console().sprite_cap() && seat.frontend.next_request() == Some(Request::SaveSettings));
    // Back to full speed, then to the pad's page, where `up` is first and `right` fourth.
    presses(&mut seat, "right down down down down down a down down down a l b b b");
    seat.play("9 right");
    assert_eq!(feet(seat.console()).0, 24);
    seat.play("9 l");
    assert!(feet(seat.console()).0 > 24);
}

#[test]
fn a_key_can_be_bound_even_over_a_tool() {
    let mut seat = seat("");
    seat.tap("F10");
    presses(&mut seat, "up up up up up a down down down a");
    ["KeyP", "F10"].into_iter().for_each(|key| seat.tap(key));
    seat.hold("ArrowRight", "9 -");
    assert_eq!(feet(seat.console()).0, 24);
    seat.hold("KeyP", "9 -");
    assert!(feet(seat.console()).0 > 24);
}

#[test]
fn escape_asks_twice_before_it_leaves_a_project() {
    let mut seat = seat("");
    seat.tap("Escape");
    seat.play("300 -");
    seat.tap("Escape");
    assert_eq!(seat.frontend.next_request(), None);
    seat.tap("Escape");
    assert_eq!(seat.frontend.next_request(), Some(Request::Quit));
}

#[test]
fn a_message_between_two_escapes_does_not_cancel_the_first() {
    let mut seat = seat("");
    seat.tap("Escape");
    seat.frontend.announce("Saved in slot 1", 600);
    seat.tap("Escape");
    assert_eq!(seat.frontend.next_request(), Some(Request::Quit));
}

#[test]
fn a_manifest_can_switch_the_tools_off() {
    let mut seat = seat("tools = false");
    let screen = seat.frontend.frame_size();
    ["F3", "F8", "Backquote", "Minus", "Period", "KeyB", "Tab"].into_iter().for_each(|key| seat.tap(key));
    assert_eq!((seat.frontend.frame_size(), seat.frontend.next_request(), seat.console().ticks()), (screen, None, 7));
}

#[test]
fn the_lab_keeps_real_time_whatever_speed_is_chosen_for_games() {
    use tilebeam::internal::{Frontend, Pacing, Settings};
    use tilebeam::lab::Lab;

    let (mut frontend, mut settings) =
        (Frontend::new(tilebeam::Console::new(Lab::rom(), Lab::default()), Pacing::Strict), Settings::default());
    settings.speed = 25;
    frontend.hand_to_player(settings);
    let frame = |frame| frontend.begin_frame(std::time::Duration::from_secs(frame) / 60, Default::default()).ticks;
    assert_eq!((0..20).map(frame).sum::<u32>(), 20);
}
