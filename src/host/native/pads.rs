//! Game pads. The first to be used is player 1's, the next player 2's, and so on. An unplugged pad gives up its seat.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, EventType, Gilrs};

use crate::files::say;
use crate::input::{Button, Buttons, Input};
use crate::pace::TICKS_PER_SECOND;

/// A stick counts as pushed from this far out.
const PUSH_DISTANCE: f32 = 0.4;
/// It goes on counting until it is back within this distance. The gap (hysteresis) keeps it from chattering.
const RELEASE_DISTANCE: f32 = 0.3;
/// The tangent of 22.5°, which gives each of the eight directions an equal share of the circle.
const DIAGONAL: f32 = 0.414;

/// The order in which plain USB pads number their buttons.
const PLAIN_PAD: [Button; 10] = {
    use Button::{A, B, L, R, Select, Start, X, Y};
    [Y, X, A, B, L, R, L, R, Select, Start]
};

/// What a pad did, in terms of our own, so that the mapping can be tested without one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PadEvent {
    /// A button is now down, or up.
    Button(Button, bool),
    /// A stick is now this far right (axis 0) or up (axis 1). A d-pad may report as stick 1.
    Axis {
        stick: usize,
        axis: usize,
        value: f32,
    },
    Unplugged,
}

impl PadEvent {
    /// Whether somebody did it. A pad that lies on the desk drifts, and must not take a seat by that.
    fn is_deliberate(self) -> bool {
        match self {
            Self::Button(_, is_down) => is_down,
            Self::Axis { value, .. } => value.abs() > PUSH_DISTANCE,
            Self::Unplugged => false,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Stick {
    position: [f32; 2],
    is_pushed: bool,
}

impl Stick {
    fn move_axis(&mut self, axis: usize, value: f32) {
        self.position[axis] = value;
        let [x, y] = self.position;
        let threshold = if self.is_pushed { RELEASE_DISTANCE } else { PUSH_DISTANCE };
        self.is_pushed = x.hypot(y) > threshold;
    }

    fn directions(self) -> Buttons {
        if !self.is_pushed {
            return Buttons::NONE;
        }
        let [x, y] = self.position;
        Buttons::NONE
            .with(Button::Left, -x > y.abs() * DIAGONAL)
            .with(Button::Right, x > y.abs() * DIAGONAL)
            .with(Button::Down, -y > x.abs() * DIAGONAL)
            .with(Button::Up, y > x.abs() * DIAGONAL)
    }
}

/// A player's pad, and what is held on it.
#[derive(Clone, Copy, Default)]
struct Seat {
    pad: usize,
    buttons: Buttons,
    sticks: [Stick; 2],
}

#[derive(Default)]
struct Seats([Option<Seat>; Input::MAX_PLAYERS]);

impl Seats {
    fn apply(&mut self, pad: usize, event: PadEvent) {
        let mut player = self.0.iter().position(|seat| seat.is_some_and(|seat| seat.pad == pad));
        if player.is_none() && event.is_deliberate() {
            player = self.0.iter().position(Option::is_none);
        }
        let Some(player) = player else { return };

        let seat = self.0[player].get_or_insert(Seat { pad, ..Seat::default() });
        match event {
            PadEvent::Button(button, is_down) => seat.buttons = seat.buttons.with(button, is_down),
            PadEvent::Axis { stick, axis, value } => seat.sticks[stick].move_axis(axis, value),
            PadEvent::Unplugged => self.0[player] = None,
        }
    }

    fn input(&self) -> Input {
        let mut input = Input::NONE;
        for (player, seat) in self.0.iter().enumerate() {
            if let Some(seat) = seat {
                input = input.with(player, seat.buttons | seat.sticks[0].directions() | seat.sticks[1].directions());
            }
        }
        input
    }
}

/// Returns which of a pad's buttons a raw code stands for, counting from 0. Each system has codes of its own, whose
/// upper half says what kind of control it is.
fn button_number(system: &str, code: u32) -> Option<usize> {
    let (kind, first_code) = match system {
        // A USB usage page of buttons, which are numbered from 1.
        "macos" => (9, 1),
        "windows" => (0, 0),
        // The keys of evdev, in which a joystick's buttons are followed by a gamepad's.
        _ if code & 0xffff >= 0x130 => (1, 0x130),
        _ => (1, 0x120),
    };
    let number = (code & 0xffff).checked_sub(first_code)?;
    (code >> 16 == kind).then_some(number as usize)
}

/// Returns the effect for a rumble, unless it would not be felt. gilrs divides by an effect's length, so one of no
/// length must never reach it.
fn rumble_effect(strength: u8, ticks: u8) -> Option<(u16, Ticks)> {
    let magnitude = u16::MAX / 100 * u16::from(strength.min(100));
    let length = Ticks::from_ms(u32::from(ticks) * 1000 / TICKS_PER_SECOND);
    (magnitude > 0 && length != Ticks::default()).then_some((magnitude, length))
}

/// Our button for one of gilrs's. `code` is the raw number, for a button that gilrs has no name for.
fn map_button(button: gilrs::Button, code: u32) -> Option<Button> {
    use gilrs::Button as Pad;
    match button {
        Pad::South => Some(Button::A),
        Pad::West => Some(Button::B),
        Pad::East => Some(Button::X),
        Pad::North => Some(Button::Y),
        Pad::LeftTrigger | Pad::LeftTrigger2 => Some(Button::L),
        Pad::RightTrigger | Pad::RightTrigger2 => Some(Button::R),
        Pad::Start => Some(Button::Start),
        Pad::Select => Some(Button::Select),
        Pad::DPadUp => Some(Button::Up),
        Pad::DPadDown => Some(Button::Down),
        Pad::DPadLeft => Some(Button::Left),
        Pad::DPadRight => Some(Button::Right),
        Pad::Unknown => PLAIN_PAD.get(button_number(std::env::consts::OS, code)?).copied(),
        _ => None,
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, code) => Some(PadEvent::Button(map_button(button, code.into_u32())?, true)),
        EventType::ButtonReleased(button, code) => Some(PadEvent::Button(map_button(button, code.into_u32())?, false)),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => Some(PadEvent::Axis { stick: 0, axis: 0, value }),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => Some(PadEvent::Axis { stick: 0, axis: 1, value }),
        EventType::AxisChanged(Axis::DPadX, value, _) => Some(PadEvent::Axis { stick: 1, axis: 0, value }),
        EventType::AxisChanged(Axis::DPadY, value, _) => Some(PadEvent::Axis { stick: 1, axis: 1, value }),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

pub(super) struct Pads {
    /// There is none where the system has no support for pads.
    gilrs: Option<Gilrs>,
    seats: Seats,
    /// An effect stops when it is dropped, so each player's is kept.
    rumbles: [Option<Effect>; Input::MAX_PLAYERS],
}

impl Pads {
    pub(super) fn new() -> Self {
        let gilrs =
            Gilrs::new().inspect_err(|error| say(format_args!("warning: game pads cannot be used: {error}"))).ok();
        Self { gilrs, seats: Seats::default(), rumbles: Default::default() }
    }

    /// Takes in one waiting event, if there is one, and gives what the pads hold after it.
    pub(super) fn poll(&mut self) -> Option<Input> {
        let event = self.gilrs.as_mut()?.next_event()?;
        if let Some(translated) = translate(event.event) {
            self.seats.apply(event.id.into(), translated);
        }
        Some(self.seats.input())
    }

    /// Shakes a player's pad, if it can shake, with a strength in percent for some ticks.
    pub(super) fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(seat) = self.seats.0[player] else { return };
        let pad = gilrs.gamepads().find(|(id, pad)| usize::from(*id) == seat.pad && pad.is_ff_supported());
        let Some((id, _)) = pad else { return };

        let Some((magnitude, length)) = rumble_effect(strength, ticks) else { return };
        let scheduling = gilrs::ff::Replay { play_for: length, ..Default::default() };
        let mut builder = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            builder.add_effect(BaseEffect { kind, scheduling, ..Default::default() });
        }
        builder.repeat(Repeat::For(length)).gamepads(&[id]);
        if let Ok(effect) = builder.finish(gilrs)
            && effect.play().is_ok()
        {
            self.rumbles[player] = Some(effect);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_take_seats_as_they_are_used_and_free_them_when_unplugged() {
        let mut seats = Seats::default();
        seats.apply(3, PadEvent::Axis { stick: 0, axis: 0, value: 0.2 });
        seats.apply(7, PadEvent::Button(Button::A, true));
        seats.apply(3, PadEvent::Button(Button::B, true));
        for pad in [1, 2, 9] {
            seats.apply(pad, PadEvent::Button(Button::X, true));
        }
        let others = Input::NONE.with(1, Button::B).with(2, Button::X).with(3, Button::X);
        assert_eq!(seats.input(), others.with(0, Button::A));
        seats.apply(7, PadEvent::Unplugged);
        assert_eq!(seats.input(), others);
        seats.apply(9, PadEvent::Axis { stick: 1, axis: 1, value: -1.0 });
        assert_eq!(seats.input(), others.with(0, Button::Down));
    }

    #[test]
    fn a_stick_has_a_dead_zone_that_does_not_chatter_and_eight_equal_directions() {
        let mut seats = Seats::default();
        let mut push = |axis, value| {
            seats.apply(0, PadEvent::Axis { stick: 0, axis, value });
            seats.input().player(0)
        };
        let right = Button::Right.into();
        assert_eq!(
            [push(0, 0.35), push(0, 0.45), push(0, 0.35), push(0, 0.25), push(0, 0.35)],
            [Buttons::NONE, right, right, Buttons::NONE, Buttons::NONE]
        );
        assert_eq!(
            [push(0, 0.9), push(1, 0.3), push(1, 0.45), push(0, 0.1)],
            [right, right, Button::Right | Button::Up, Button::Up.into()]
        );
    }

    #[test]
    fn a_pad_that_gilrs_does_not_know_can_still_jump_and_start_on_each_system() {
        let systems = [("linux", [0x1_0122, 0x1_0129]), ("windows", [2, 9]), ("macos", [0x9_0003, 0x9_000a])];
        for (system, codes) in systems {
            let buttons = codes.map(|code| PLAIN_PAD[button_number(system, code).unwrap()]);
            assert_eq!(buttons, [Button::A, Button::Start], "{system}");
        }
        assert_eq!(button_number("windows", 0x2_0000), None);
    }

    #[test]
    fn a_rumble_of_no_length_is_none_and_one_of_a_tick_is_felt() {
        assert!(rumble_effect(100, 0).is_none());
        assert!(rumble_effect(255, 1).is_some());
    }
}
