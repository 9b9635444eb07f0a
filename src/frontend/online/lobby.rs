//! The page of the menu that shows a room: how to get there, who is in it, and how far away they are.

use super::Online;
use super::menu::{Choice, OnlineMenu, Row};
use crate::console::Game;
use crate::net::{Member, Presence};
use crate::rom::{Rom, Words};

/// A reason is broken into rows of about this part of the screen's width.
const REASON_WIDTH_PERCENT: i32 = 80;

fn row_of(member: &Member, words: Words) -> Row {
    let numbers = Vec::from_iter(member.seats.iter().map(|seat| (seat + 1).to_string())).join("+");
    let state = match member.presence {
        Presence::Playing if member.id == 0 => "★".into(),
        Presence::Playing => format!("{} ms", member.ping_ms),
        Presence::Watching => format!("{} {} ms", words.get("watching"), member.ping_ms),
        Presence::Loading => words.get("loading").into(),
        Presence::Away => words.get("away").into(),
    };
    Row::new(None, &format!("{numbers:1} {}", member.name), state)
}

impl<G: Game> Online<G> {
    /// Makes the menu's rows. `can_retry` says whether a guest could call again.
    pub(super) fn list_room(&self, menu: &mut OnlineMenu, rom: &Rom, words: Words, can_retry: bool) {
        let netplay = &self.netplay;
        let row = |choice, word| Row::new(choice, words.get(word), "");
        let heading = match netplay.ending() {
            None if !netplay.is_open() => "connecting",
            None if !netplay.has_started() => "waiting",
            _ => "online",
        };
        menu.heading = words.get(heading).into();
        menu.rows =
            vec![Row::new(None, words.get("address"), &self.address), Row::new(None, words.get("code"), &self.code)];

        if let Some(ending) = netplay.ending() {
            let reason = format!("Not connected: {ending}.");
            let width = rom.profile().screen().x * REASON_WIDTH_PERCENT / 100;
            menu.rows.extend(rom.wrap_text(&reason, width).take(6).map(|line| Row::new(None, line, "")));
            menu.rows.extend(can_retry.then(|| row(Choice::TryAgain, "retry")));
        } else {
            menu.rows.extend(netplay.roster().iter().map(|member| row_of(member, words)));
            if let Some(percent) = netplay.download_percent() {
                menu.rows.push(Row::new(None, words.get("loading"), format_args!("{percent}%")));
            }
            if !menu.is_lobby() {
                menu.rows.push(row(Choice::Back, "resume"));
            } else if !netplay.is_host() {
                // The lobby cannot be closed, so this is where an impatient press does no harm.
                menu.rows.push(row(Choice::Back, "wait_for_host"));
            } else if netplay.is_open() {
                menu.rows.push(row(Choice::Start, "start"));
            }
        }
        menu.rows.push(row(Choice::Leave, "leave_room"));
    }
}
