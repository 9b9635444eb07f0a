//! Decides who presses which seat's buttons.
//!
//! Every seat has buttons for every tick, so the game never stops for somebody to come or go. The host writes those of a
//! seat that is empty, or whose player has fallen silent, and hands the seat over from a tick that lies a little ahead.

use std::time::Duration;

use super::super::ledger::{SEATS, SeatInput};
use super::super::message::Grant;
use super::super::netplay::Table;
use super::super::rollback::MAX_PREDICTION;
use super::Host;
use super::visitor::Visitor;

/// A guest has caught up once it is no more ticks behind than this and a round trip.
const CAUGHT_UP_TICKS: u64 = 30;
/// It must also have been heard from this lately.
const LATELY: Duration = Duration::from_millis(200);
/// A grant begins this many ticks and two round trips ahead, which gives the guest time to learn of it and run ahead.
const NOTICE_TICKS: u64 = 20;

impl Visitor {
    fn has_caught_up(&self, table: &Table) -> bool {
        let allowance = CAUGHT_UP_TICKS + self.ping.ticks() as u64;
        let is_near =
            self.progress.as_ref().is_some_and(|own| own.confirmed.saturating_add(allowance) >= table.confirmed);
        is_near && self.ping.is_known() && table.now < self.heard_at + LATELY
    }

    /// Whether the host's game stands still for lack of this guest's buttons.
    fn is_waited_for(&self, table: &Table) -> bool {
        let is_at_end = table.end.is_some_and(|end| table.shown >= end);
        let guessed = |&seat: &u8| table.shown.saturating_sub(table.ledger.written[usize::from(seat)].end());
        self.seats.iter().map(guessed).any(|ticks| ticks + 1 >= MAX_PREDICTION || (is_at_end && ticks > 0))
    }
}

impl Host {
    pub(super) fn update_seats(&mut self, table: &mut Table) {
        for index in 0..self.visitors.len() {
            let visitor = &mut self.visitors[index];
            if visitor.grant.is_none() {
                self.offer_seats(index, table);
            } else if !visitor.is_waited_for(table) {
                visitor.pressed_at = table.now;
            } else if table.now > visitor.pressed_at + self.plan.patience {
                visitor.grant = None;
            }
        }
        let guests: usize = self.visitors.iter().map(|visitor| visitor.seats.len()).sum();
        let players = guests + table.ledger.own.len();
        table.has_started |= self.plan.starts_with.is_some_and(|wanted| players >= wanted.into()) && self.is_open();
        self.write_own_seats(table);
    }

    fn offer_seats(&mut self, index: usize, table: &mut Table) {
        if !self.visitors[index].has_caught_up(table) {
            return;
        }
        let is_free = |seat: &u8| self.visitors.iter().all(|visitor| !visitor.seats.contains(seat));
        let free: Vec<u8> = (table.ledger.own.len() as u8..self.plan.seats.min(SEATS) as u8).filter(is_free).collect();
        let visitor = &mut self.visitors[index];
        if visitor.seats.is_empty() {
            visitor.seats = free.into_iter().take(visitor.seats_wanted.into()).collect();
        }
        let Some(&screen) = visitor.seats.first() else { return };

        let notice = if table.has_started { NOTICE_TICKS + 2 * visitor.ping.ticks() as u64 } else { 0 };
        let ends = visitor.seats.iter().map(|&seat| table.ledger.written[usize::from(seat)].end());
        let from = ends.fold(table.shown + notice, u64::max);
        for &seat in &visitor.seats {
            table.ledger.written[usize::from(seat)].fill(from, SeatInput::default().at_screen(screen.into()));
        }
        self.last_number += 1;
        visitor.grant = Some(Grant { number: self.last_number, from, seats: visitor.seats.clone() });
        visitor.pressed_at = table.now;
    }

    /// Writes the host's own buttons into the ledger, and keeps the seats that nobody presses level with them.
    pub(in super::super) fn write_own_seats(&self, table: &mut Table) {
        let ledger = &mut table.ledger;
        for own in &ledger.own {
            let written = &mut ledger.written[own.seat];
            while let Some(input) = own.pressed.get(written.end()) {
                written.push(input);
            }
        }
        let end = ledger.written[0].end();
        for (seat, written) in ledger.written.iter_mut().enumerate().skip(ledger.own.len()) {
            match self.visitors.iter().find(|visitor| visitor.seats.contains(&(seat as u8))) {
                Some(visitor) if visitor.grant.is_some() => {}
                Some(away) => written.fill(end, SeatInput::default().at_screen(away.seats[0].into())),
                None => written.fill(end, SeatInput::default()),
            }
        }
    }
}
