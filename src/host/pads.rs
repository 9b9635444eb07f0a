//! Game pads. The first to be used is player 1's and the next player 2's; an unplugged one gives up its seat.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, EventType, Gilrs};

use crate::input::{Button, Buttons, Input};

/// A stick counts from this far out, and goes on counting until it is back within the second.
const DEAD_ZONE: (f32, f32) = (0.4, 0.3);
/// The tangent of 22.5°, which gives each of the eight directions an equal share of the circle.
const DIAGONAL: f32 = 0.414;

/// What a pad did, in terms of our own, so that the mapping can be tested without one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PadEvent {
    Button(Button, bool),
    /// Which stick (a d-pad may report as a second one), which axis, and how far right or up.
    Stick(usize, usize, f32),
    Unplugged,
}

#[derive(Clone, Copy, Default)]
struct Seat {
    pad: usize,
    buttons: Buttons,
    sticks: [[f32; 2]; 2],
    pushed: [bool; 2],
}

impl Seat {
    fn held(&self) -> Buttons {
        self.sticks.iter().zip(self.pushed).filter(|(_, pushed)| *pushed).fold(self.buttons, |held, (&[x, y], _)| {
            let sides = [(Button::Left, -x, y), (Button::Right, x, y), (Button::Down, -y, x), (Button::Up, y, x)];
            sides
                .into_iter()
                .filter(|&(_, along, across)| along > across.abs() * DIAGONAL)
                .fold(held, |held, (button, ..)| held | button)
        })
    }
}

#[derive(Default)]
struct Seats([Option<Seat>; Input::PLAYERS]);

impl Seats {
    fn apply(&mut self, pad: usize, event: PadEvent) {
        // Only a deliberate move takes a seat, so a pad that lies drifting on the desk does not.
        let deliberate = matches!(event, PadEvent::Button(_, true))
            || matches!(event, PadEvent::Stick(.., value) if value.abs() > DEAD_ZONE.0);
        let own = self.0.iter().position(|seat| seat.is_some_and(|seat| seat.pad == pad));
        let Some(place) = own.or_else(|| self.0.iter().position(Option::is_none).filter(|_| deliberate)) else {
            return;
        };
        let seat = self.0[place].get_or_insert(Seat { pad, ..Seat::default() });
        match event {
            PadEvent::Button(button, down) => seat.buttons = seat.buttons.with(button, down),
            PadEvent::Stick(stick, axis, value) => {
                seat.sticks[stick][axis] = value;
                let [x, y] = seat.sticks[stick];
                seat.pushed[stick] = x.hypot(y) > if seat.pushed[stick] { DEAD_ZONE.1 } else { DEAD_ZONE.0 };
            }
            PadEvent::Unplugged => self.0[place] = None,
        }
    }

    fn input(&self) -> Input {
        self.0.iter().enumerate().fold(Input::NONE, |input, (player, seat)| {
            input.with(player, seat.map_or(Buttons::NONE, |seat| seat.held()))
        })
    }
}

/// `code` is the raw number of a button that gilrs has no name for.
fn button(button: gilrs::Button, code: u32) -> Option<Button> {
    use gilrs::Button as Pad;
    Some(match button {
        Pad::South => Button::A,
        Pad::West => Button::B,
        Pad::East => Button::X,
        Pad::North => Button::Y,
        Pad::LeftTrigger | Pad::LeftTrigger2 => Button::L,
        Pad::RightTrigger | Pad::RightTrigger2 => Button::R,
        Pad::Start => Button::Start,
        Pad::Select => Button::Select,
        Pad::DPadUp => Button::Up,
        Pad::DPadDown => Button::Down,
        Pad::DPadLeft => Button::Left,
        Pad::DPadRight => Button::Right,
        // Plain USB pads number their buttons in this order.
        Pad::Unknown => *[
            Button::Y,
            Button::X,
            Button::A,
            Button::B,
            Button::L,
            Button::R,
            Button::L,
            Button::R,
            Button::Select,
            Button::Start,
        ]
        .get(code as usize % 16)?,
        _ => return None,
    })
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(pressed, code) => PadEvent::Button(button(pressed, code.into_u32())?, true),
        EventType::ButtonReleased(released, code) => PadEvent::Button(button(released, code.into_u32())?, false),
        EventType::AxisChanged(axis, value, _) => {
            let index = [Axis::LeftStickX, Axis::LeftStickY, Axis::DPadX, Axis::DPadY]
                .iter()
                .position(|&known| known == axis)?;
            PadEvent::Stick(index / 2, index % 2, value)
        }
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

pub(super) struct Pads {
    /// `None` where the system has no support for pads.
    gilrs: Option<Gilrs>,
    seats: Seats,
    /// An effect stops when it is dropped.
    rumbles: [Option<Effect>; Input::PLAYERS],
}

impl Pads {
    pub(super) fn new() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| eprintln!("warning: game pads cannot be used: {error}")).ok();
        Self { gilrs, seats: Seats::default(), rumbles: Default::default() }
    }

    /// Takes in one waiting event, and says whether there was one.
    pub(super) fn poll(&mut self) -> bool {
        let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) else { return false };
        translate(event.event).into_iter().for_each(|translated| self.seats.apply(event.id.into(), translated));
        true
    }

    /// Shakes a player's pad, if it can shake, with a strength in percent for some ticks.
    pub(super) fn rumble(&mut self, player: usize, (strength, ticks): (u8, u8)) -> Option<()> {
        let (gilrs, seat) = (self.gilrs.as_mut().filter(|_| strength > 0)?, self.seats.0[player]?);
        let (id, _) = gilrs.gamepads().find(|(id, pad)| usize::from(*id) == seat.pad && pad.is_ff_supported())?;
        let (magnitude, length) = (u16::MAX / 100 * u16::from(strength), Ticks::from_ms(u32::from(ticks) * 1000 / 60));
        let motor = |kind| BaseEffect {
            kind,
            scheduling: gilrs::ff::Replay { play_for: length, ..Default::default() },
            ..Default::default()
        };
        let mut effect = EffectBuilder::new();
        effect
            .add_effect(motor(BaseEffectType::Strong { magnitude }))
            .add_effect(motor(BaseEffectType::Weak { magnitude }));
        self.rumbles[player].insert(effect.repeat(Repeat::For(length)).gamepads(&[id]).finish(gilrs).ok()?).play().ok()
    }

    pub(super) fn input(&self) -> Input {
        self.seats.input()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_take_seats_as_they_are_used_and_free_them_when_unplugged() {
        let mut seats = Seats::default();
        seats.apply(3, PadEvent::Stick(0, 0, 0.2));
        seats.apply(7, PadEvent::Button(Button::A, true));
        seats.apply(3, PadEvent::Button(Button::B, true));
        seats.apply(9, PadEvent::Button(Button::X, true));
        assert_eq!(seats.input(), Input::from(Button::A).with(1, Button::B));
        seats.apply(7, PadEvent::Unplugged);
        assert_eq!(seats.input(), Input::NONE.with(1, Button::B));
        seats.apply(9, PadEvent::Stick(1, 1, -1.0));
        assert_eq!(seats.input(), Input::from(Button::Down).with(1, Button::B));
    }

    #[test]
    fn a_stick_has_a_dead_zone_that_does_not_chatter_and_eight_equal_directions() {
        let mut seats = Seats::default();
        let mut push = |axis, value| {
            seats.apply(0, PadEvent::Stick(0, axis, value));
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
    fn a_pad_that_gilrs_does_not_know_can_still_jump_and_start() {
        assert_eq!(
            [0x1_0122, 0x1_0129].map(|code| button(gilrs::Button::Unknown, code)),
            [Some(Button::A), Some(Button::Start)]
        );
    }
}
