//! Carries out what is chosen in the menu for playing online.

use super::super::{Frontend, words_of};
use super::menu::{Choice, Page};
use super::{NetworkError, OnlineMenu};
use crate::console::Game;
use crate::net::{GuestPlan, HostPlan, RoomCode, plain_name};
use crate::replay::Setup;

impl<G: Game> Frontend<G> {
    pub(in crate::frontend) fn open_online_menu(&mut self) {
        let relay = self.offer.as_ref().and_then(|offer| offer.relay.as_deref());
        let page = if self.is_online() { Page::Room } else { Page::Main };
        let menu = OnlineMenu::new(page, &self.settings.name, relay.unwrap_or(&self.settings.address));
        self.overlay.online_menu.get_or_insert(menu);
        self.controls.ignore_until_released(&self.settings);
    }

    /// Closes the menu unless it is the lobby, and says whether it has.
    pub(in crate::frontend) fn close_online_menu(&mut self) -> bool {
        self.overlay.online_menu.take_if(|menu| !menu.is_lobby()).is_some()
    }

    pub(in crate::frontend) fn update_online_menu(&mut self) {
        let held = self.controls.next_tick().anybody();
        let Some(menu) = &mut self.overlay.online_menu else { return };
        let words = words_of(&self.console);
        match &self.online {
            Some(online) => online.list_room(menu, self.console.rom(), words, self.offer.is_some()),
            None => menu.list_settings(words),
        }
        let Some(choice) = menu.update(held) else { return };
        if let Err(error) = self.carry_out(choice) {
            self.show_warning(&error);
        }
        self.controls.ignore_until_released(&self.settings);
    }

    fn carry_out(&mut self, choice: Choice) -> Result<(), NetworkError> {
        self.remember_what_was_typed(choice);
        match choice {
            Choice::Host | Choice::HostRace => self.host_from_menu(choice == Choice::HostRace)?,
            Choice::Join => self.join_from_menu()?,
            Choice::TryAgain => self.try_again()?,
            Choice::Start => {
                if let Some(netplay) = self.netplay_mut() {
                    netplay.start();
                }
            }
            Choice::Leave => self.leave_room(),
            _ => drop(self.close_online_menu()),
        }
        Ok(())
    }

    fn remember_what_was_typed(&mut self, choice: Choice) {
        let Some(menu) = self.overlay.online_menu.as_ref().filter(|_| self.online.is_none()) else { return };
        let before = self.settings.clone();
        self.settings.name = plain_name(&menu.name);
        if choice == Choice::Join {
            self.settings.address.clone_from(&menu.address);
        }
        if self.settings != before {
            self.settings_changed();
        }
    }

    fn host_from_menu(&mut self, is_race: bool) -> Result<(), NetworkError> {
        let (Some(offer), Some(menu)) = (&mut self.offer, &self.overlay.online_menu) else { return Ok(()) };
        let rom = self.console.rom();
        let mut plan = HostPlan::new(RoomCode::random(), &menu.name, rom.rules(), is_race);
        plan.players = menu.players;
        plan.input_delay = menu.input_delay;
        plan.has_relay = offer.relay.is_some();
        let most_players = plan.seats.min(plan.seats_each.into());
        if !(1..=most_players).contains(&plan.players.into()) {
            return Err(NetworkError::Players(most_players));
        }
        let packed = offer.network.pack()?;
        let room = match &offer.relay {
            Some(relay) => offer.network.call(relay)?,
            None => offer.network.listen(&plan.code)?,
        };

        let progress = self.console.game().save_progress().unwrap_or_default();
        let mut setup = Setup { progress, is_race, ..self.history.timeline.recording.setup.clone() };
        // A race is run in the level that is being played.
        if is_race && rom.project().levels > 1 && rom.level_number() < rom.project().levels {
            setup.level = Some(rom.stage().name.clone());
        }
        let power_on = offer.power_on;
        Ok(self.open_room(room, plan, packed, setup, power_on)?)
    }

    fn join_from_menu(&mut self) -> Result<(), NetworkError> {
        let (Some(offer), Some(menu)) = (&mut self.offer, &self.overlay.online_menu) else { return Ok(()) };
        let code = menu.code.parse()?;
        let room = offer.network.call(&menu.address)?;
        let plan =
            GuestPlan { players: menu.players, input_delay: menu.input_delay, ..GuestPlan::new(code, &menu.name) };
        let power_on = offer.power_on;
        self.knock(room, plan, power_on, true);
        Ok(())
    }

    fn try_again(&mut self) -> Result<(), NetworkError> {
        let (Some(offer), Some(online)) = (&mut self.offer, &self.online) else { return Ok(()) };
        let Some(plan) = online.guest_plan.clone() else { return Ok(()) };
        let room = offer.network.call(&online.address)?;
        self.knock(room, plan, online.power_on, online.has_way_back);
        Ok(())
    }
}
