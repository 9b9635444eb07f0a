//! A frame of a game online. Its steps are public, so that a run with no window can take them one at a time.

use std::time::Duration;

use super::super::storage::{Export, Storage};
use super::super::{Frontend, Host, words_of};
use super::{Online, OnlineMenu};
use crate::console::Game;
use crate::input::{Button, Input, Pad};
use crate::net::Presence;
use crate::pace::{FramePlan, TICKS_PER_SECOND};

const WINNER_TICKS: u32 = 5 * TICKS_PER_SECOND;

impl<G: Game> Frontend<G> {
    pub(in crate::frontend) fn run_online_ticks(&mut self, host: &mut impl Host<G>, now: Duration) -> FramePlan {
        let plan = self.pacer.frame(now, self.last_work);
        if self.overlay.options.is_none() {
            self.notice.count_down(plan.ticks);
        }
        self.sound.set_speed(100);
        for _ in 0..plan.ticks {
            if self.overlay.shows_menu() {
                self.update_menu();
            } else if self.netplay().is_some_and(|netplay| netplay.seats().next().is_none()) {
                self.steer_spectator();
            }
        }

        self.receive_online(now);
        let ticks = self.netplay_mut().map_or(0, |netplay| netplay.pace(plan.ticks));
        'ticks: for tick in 0..ticks {
            self.advance_online();
            while self.confirm_online_tick() {
                self.pass_on_confirmed_outputs(host);
                if host.after_tick(self).is_break() {
                    break 'ticks;
                }
            }
            // One who is catching up does not hear all that he has missed.
            if tick <= plan.ticks {
                self.pass_on_cues(host);
            }
        }
        if let Some(netplay) = self.netplay_mut() {
            netplay.send();
        }
        self.tell_news(host);
        FramePlan { ticks, ..plan }
    }

    /// Takes in the packets that have come, and the game too if it has.
    pub fn receive_online(&mut self, now: Duration) {
        let Some(online) = &mut self.online else { return };
        online.netplay.receive(now, &self.console, &self.history.timeline.recording);
        if let Some(arrival) = online.netplay.arrival()
            && let Err(ending) = self.take_arrival(arrival)
            && let Some(netplay) = self.netplay_mut()
        {
            netplay.end(ending);
        }
    }

    /// Shows one more tick unless it must wait for the others, and says whether it did.
    pub fn advance_online(&mut self) -> bool {
        let Some(online) = &mut self.online else { return false };
        let is_alone = online.netplay.seats().count() == 1;
        let mut wants_options = false;
        let has_advanced = online.netplay.advance(&self.console, &mut |tick| {
            let mut live = if self.overlay.shows_menu() { Input::NONE } else { self.controls.next_tick() };
            // Somebody who is alone at a computer may use any of its pads.
            if is_alone {
                live = live.with(0, live.anybody());
            }
            wants_options |= live.player(0).contains(Button::Start) && live.player(0).contains(Button::Select);
            self.history.source.input(tick, live).unwrap_or(live)
        });
        if wants_options {
            self.open_options();
            self.controls.ignore_until_released(&self.settings);
        }
        has_advanced
    }

    /// Runs the next confirmed tick on the frontend's own console, and says whether there was one.
    pub fn confirm_online_tick(&mut self) -> bool {
        let Some(input) = self.netplay().and_then(|netplay| netplay.next_confirmed()) else { return false };
        self.step(input);
        self.sound.after_tick(&mut self.console, false);
        if let Some(online) = &mut self.online {
            online.netplay.confirm(&self.console);
        }
        true
    }

    /// Gives the host the log and the save of a confirmed tick.
    fn pass_on_confirmed_outputs(&mut self, host: &mut impl Host<G>) {
        for line in self.console.log() {
            host.log(line);
        }
        if self.emitted("save") {
            self.save_progress();
        }
        // The game's menus are everybody's, but its options and its way out are only for him who chose them.
        let input = self.console.input();
        let presses =
            |seat: usize| input.player(seat).contains(Button::A) || input.player(seat).contains(Button::Start);
        let has_chosen = self.netplay().is_some_and(|netplay| netplay.seats().any(presses));
        if self.has_player && (has_chosen || self.controls.has_just_clicked()) {
            self.obey_game(Input::NONE);
        }
        if self.emitted("goal") {
            self.name_the_winner();
        }
        if self.has_player && self.netplay().is_some_and(|netplay| netplay.seats().next().is_some()) {
            self.show_keys_to_newcomer();
        }
    }

    /// The game knows a race's winner only by his number, since names are no part of its state.
    fn name_the_winner(&mut self) {
        let winner = self.console.game().tools().and_then(|tools| tools.race_winner());
        let (Some(online), Some(seat)) = (&self.online, winner) else { return };
        if let Some(member) = online.netplay.roster().iter().find(|member| member.seats.contains(&(seat as u8))) {
            self.notice.show(&format!("★ {} ★", member.name), WINNER_TICKS);
        }
    }

    /// Plays a tick's sound, and shakes the pads.
    fn pass_on_cues(&mut self, host: &mut impl Host<G>) {
        let Some(online) = &mut self.online else { return };
        if let Some(queue) = &mut self.sound.queue {
            queue.push(self.console.mix(&mut online.mixer, online.netplay.heard()));
        }
        for (player, (strength, ticks)) in online.netplay.take_rumbles().into_iter().enumerate() {
            if strength > 0 && self.settings.rumble {
                host.rumble(player, strength, ticks);
            }
        }
    }

    /// Left and Right choose whom a spectator watches, and Start shows the room.
    fn steer_spectator(&mut self) {
        let held = self.controls.next_tick().anybody();
        let Some(online) = &mut self.online else { return };
        let pad = Pad::new(held, std::mem::replace(&mut online.held, held));
        if pad.pressed(Button::Start) {
            return self.open_online_menu();
        }
        let step = match (pad.pressed(Button::Left), pad.pressed(Button::Right)) {
            (true, false) => Input::MAX_PLAYERS - 1,
            (false, true) => 1,
            _ => return,
        };
        let mut screens = (1..=Input::MAX_PLAYERS).map(|steps| (online.watched + steps * step) % Input::MAX_PLAYERS);
        online.watched = screens.find(|&screen| self.console.input().screen(screen) == Some(screen)).unwrap_or(0);
    }

    /// Says who has come and gone, and why the game has ended if it has.
    fn tell_news(&mut self, host: &mut impl Host<G>) {
        let Some(online) = &mut self.online else { return };
        if let Some((name, word)) = online.next_change_of_members() {
            self.notice.show_briefly(&format!("{name} {}", words_of(&self.console).get(word)));
        }
        let desync = online.netplay.take_desync();
        let ending = online.netplay.ending().cloned();
        let is_host = online.netplay.is_host();
        let is_playing = online.netplay.has_started() && online.has_game && ending.is_none();
        match &self.overlay.online_menu {
            Some(menu) if is_playing && menu.is_lobby() => {
                self.overlay.online_menu = None;
                self.controls.ignore_until_released(&self.settings);
            }
            None if !is_playing => self.overlay.online_menu = Some(OnlineMenu::lobby()),
            _ => {}
        }

        if let Some(desync) = desync {
            self.warn(host, &desync);
            let replay = self.recording().to_bytes();
            if let Err(error) = host.storage().export(Export { extension: "tbreplay", encode: Box::new(|| Ok(replay)) })
            {
                self.warn(host, &error);
            }
        }
        if let Some(ending) = ending.filter(|_| is_host) {
            self.leave_room();
            self.show_warning(&format_args!("The room has closed: {ending}"));
        }
    }

    /// Does some drawing with the console that the players are to see in the place of the frontend's own.
    pub(in crate::frontend) fn with_shown_console(&mut self, draw: impl FnOnce(&mut Self)) {
        self.swap_with_predicted();
        draw(self);
        self.swap_with_predicted();
    }

    fn swap_with_predicted(&mut self) {
        if self.is_online()
            && let Some(predicted) = self.online.as_mut().and_then(|online| online.netplay.predicted())
        {
            predicted.set_sprite_cap(self.console.sprite_cap());
            predicted.copy_view_of(&self.console);
            std::mem::swap(predicted, &mut self.console);
        }
    }

    /// The screen of the game that this computer shows.
    pub(in crate::frontend) fn own_screen(&self) -> usize {
        let Some(online) = self.online.as_ref().filter(|_| self.is_online()) else { return 0 };
        let own = online.netplay.roster().iter().find(|member| member.id == online.netplay.own_id());
        let kept_seat = own.and_then(|member| member.seats.first()).map(|&seat| seat.into());
        online.netplay.seats().next().or(kept_seat).unwrap_or(online.watched)
    }
}

impl<G: Game> Online<G> {
    /// Returns the name of somebody who has come or gone since this was last asked, with the word for which.
    fn next_change_of_members(&mut self) -> Option<(String, &'static str)> {
        let roster = self.netplay.roster();
        if let Some(index) = self.members.iter().position(|known| roster.iter().all(|member| member.id != known.id)) {
            return Some((self.members.remove(index).name, "left"));
        }
        let is_known = |id| self.members.iter().any(|known| known.id == id);
        let newcomer = roster.iter().find(|member| member.presence != Presence::Loading && !is_known(member.id))?;
        self.members.push(newcomer.clone());
        // The lobby shows who comes, and those who were there first are no news.
        let is_news = self.netplay.has_started() && newcomer.id > self.netplay.own_id();
        is_news.then(|| (newcomer.name.clone(), "joined"))
    }
}
