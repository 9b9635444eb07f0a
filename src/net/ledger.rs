//! Every seat's buttons on every tick, as the host has decided them.

use serde::{Deserialize, Serialize};

use super::stream::{Slice, Stream};
use crate::input::{Button, Buttons, Input};
use crate::math::Point;

/// A seat is a player's place in the game.
pub(super) const SEATS: usize = Input::MAX_PLAYERS;
/// One seat's buttons take no more of a packet than this many bytes.
const SLICE_BYTES: usize = 220;

const SCREEN_SHIFT: u64 = 12;
const SCREEN_BITS: u64 = 0b111 << SCREEN_SHIFT;
const POINTER_BIT: u64 = 1 << 15;

/// What one seat does on one tick. The default is a seat that nobody is in.
///
/// It is one number, since ggrs needs inputs that are all of one size. From the lowest bit up it has the twelve buttons,
/// the number of the player's screen plus one, whether the pointer is down, and 16 bits each for where that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeatInput(u64);

impl SeatInput {
    /// Takes one player's part out of an input. The pointer is the first player's, and is sent only while it is down.
    pub(super) fn of(input: Input, player: usize) -> Self {
        let mut bits = 0;
        for (bit, (_, button)) in Button::NAMES.into_iter().enumerate() {
            bits |= u64::from(input.player(player).contains(button)) << bit;
        }
        if let Some(pointer) = input.pointer.filter(|pointer| pointer.is_down && player == 0) {
            bits |= POINTER_BIT | u64::from(pointer.at().x as u16) << 16 | u64::from(pointer.at().y as u16) << 32;
        }
        Self(bits)
    }

    /// Returns the same for a player who looks at a screen.
    pub(super) fn at_screen(self, screen: usize) -> Self {
        const USED_BITS: u64 = (1 << 48) - 1;
        Self(self.0 & USED_BITS & !SCREEN_BITS | (screen as u64 + 1) << SCREEN_SHIFT)
    }

    /// Puts it into the input of a whole tick.
    fn add_to(self, mut input: Input, seat: usize) -> Input {
        let Some(screen) = ((self.0 & SCREEN_BITS) >> SCREEN_SHIFT).checked_sub(1) else { return input };
        let mut buttons = Buttons::NONE;
        for (bit, (_, button)) in Button::NAMES.into_iter().enumerate() {
            buttons = buttons.with(button, self.0 & 1 << bit != 0);
        }
        if self.0 & POINTER_BIT != 0 && input.pointer.is_none() {
            let at = Point::new(((self.0 >> 16) as i16).into(), ((self.0 >> 32) as i16).into());
            input = input.with_pointer(at, true);
        }
        input.with(seat, buttons).with_screen(seat, screen as usize)
    }

    /// How many bytes a run of it takes in a packet, at most.
    fn packed_size(self) -> usize {
        if self.0 <= u16::MAX.into() { 6 } else { 12 }
    }
}

/// Joins what each seat does into the input of a tick.
pub(super) fn combine(seats: impl IntoIterator<Item = SeatInput>) -> Input {
    let mut input = Input::NONE;
    for (seat, part) in seats.into_iter().enumerate() {
        input = part.add_to(input, seat);
    }
    input
}

/// Returns as much of a seat's stream, from a tick on, as fits in its share of a packet.
pub(super) fn slice_of(stream: &Stream<SeatInput>, from: u64) -> Slice<SeatInput> {
    stream.slice(from, SLICE_BYTES, SeatInput::packed_size)
}

/// A seat of this computer's, with the buttons that have been pressed in it.
pub(super) struct OwnSeat {
    pub seat: usize,
    pub pressed: Stream<SeatInput>,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// What the host has written for each seat. It never changes afterwards.
    pub written: [Stream<SeatInput>; SEATS],
    /// What this computer's players have pressed, which the host may not have written yet.
    pub own: Vec<OwnSeat>,
}

impl Ledger {
    pub(super) fn starting_at(tick: u64) -> Self {
        Self { written: std::array::from_fn(|_| Stream::starting_at(tick)), own: Vec::new() }
    }

    /// For each seat, the first tick that has not been written.
    pub(super) fn ends(&self) -> [u64; SEATS] {
        self.written.each_ref().map(Stream::end)
    }

    /// The first tick that is not yet confirmed.
    pub(super) fn complete(&self) -> u64 {
        self.ends().into_iter().min().unwrap_or(0)
    }

    /// Returns the input of a tick, if it is confirmed.
    pub(super) fn confirmed(&self, tick: u64) -> Option<Input> {
        let [first, second, third, fourth] = self.written.each_ref().map(|stream| stream.get(tick));
        Some(combine([first?, second?, third?, fourth?]))
    }

    /// Returns what a seat does on a tick, unless that has to be guessed.
    pub(super) fn known(&self, seat: usize, tick: u64) -> Option<SeatInput> {
        let own = self.own.iter().find(|own| own.seat == seat);
        self.written[seat].get(tick).or_else(|| own?.pressed.get(tick))
    }

    /// Takes this computer's buttons for each tick before `end` that it has none for yet.
    pub(super) fn press_until(&mut self, end: u64, buttons_for: &mut dyn FnMut(u64) -> Input) {
        while let Some(first) = self.own.first()
            && first.pressed.end() < end
        {
            let screen = first.seat;
            let input = buttons_for(first.pressed.end());
            for (player, own) in self.own.iter_mut().enumerate() {
                own.pressed.push(SeatInput::of(input, player).at_screen(screen));
            }
        }
    }

    pub(super) fn forget_before(&mut self, tick: u64) {
        for stream in self.written.iter_mut().chain(self.own.iter_mut().map(|own| &mut own.pressed)) {
            stream.forget_before(tick);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guests_buttons_and_pointer_arrive_in_its_seat_and_an_empty_seat_holds_nothing() {
        let pressed =
            Input::from(Button::Select | Button::Up).with(1, Button::A).with_pointer(Point::new(-3, 200), true);
        let empty = SeatInput(0b1111);
        let input = combine([empty, SeatInput::of(pressed, 0).at_screen(1), SeatInput::of(pressed, 1).at_screen(1)]);
        let expected = Input::NONE.with(1, Button::Select | Button::Up).with(2, Button::A);
        assert_eq!(input, expected.with_screen(1, 1).with_screen(2, 1).with_pointer(Point::new(-3, 200), true));
    }
}
