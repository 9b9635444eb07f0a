//! Players at several screens, as they are online. Each screen has a camera, and all of them are in the state, so the
//! game does not depend on who is looking.
//!
//! The rest of the kit knows only one camera and one map that the hero is in. To work for another screen, it is run with
//! that screen's swapped in.

use std::mem::swap;

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Camera, Handle, Input, Point, Rect, Rom, Vec2};

use super::actors::Role;
use super::particles::Burst;
use super::{Context, Platformer};

/// What a screen other than the first has of its own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Viewpoint {
    camera: Camera,
    scrolling: Vec2,
    area: usize,
    /// Only racers have checkpoints of their own.
    checkpoint: Point,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Screens {
    of_player: [u8; Input::MAX_PLAYERS],
    /// The first is never used, since the platformer itself holds that screen's.
    viewpoints: [Option<Viewpoint>; Input::MAX_PLAYERS],
    /// The screen that is swapped in. Between ticks it is the first.
    #[serde(skip)]
    current: usize,
}

impl Platformer {
    /// Whether there is more than one screen.
    pub(super) fn has_other_screens(&self) -> bool {
        self.screens.viewpoints.iter().any(Option::is_some)
    }

    /// Whether anybody has joined the first player.
    pub(crate) fn has_several_heroes(&self) -> bool {
        self.heroes[1..].iter().any(Option::is_some)
    }

    fn screen_of(&self, player: usize) -> usize {
        self.screens.of_player[player].into()
    }

    /// Returns the number of the player whose hero an actor is.
    pub(crate) fn player_of(&self, actor: Handle) -> Option<usize> {
        self.heroes.iter().position(|hero| hero.as_ref().is_some_and(|hero| hero.actor == actor))
    }

    /// Returns the first player at the screen that is swapped in.
    pub(crate) fn first_player_here(&self) -> usize {
        self.screens.current
    }

    /// Lists the heroes of the screen that is swapped in.
    pub(super) fn players_here(&self) -> impl Iterator<Item = (usize, &Actor<Role>)> {
        self.players().filter(|&(player, _)| self.screen_of(player) == self.screens.current)
    }

    /// Lists the maps that other screens are in and this one is not, each once, with the first player there.
    pub(crate) fn other_areas(&self) -> [Option<usize>; Input::MAX_PLAYERS] {
        let mut areas = [None; Input::MAX_PLAYERS];
        for (screen, viewpoint) in self.screens.viewpoints.iter().enumerate() {
            let area = viewpoint.as_ref().map(|viewpoint| viewpoint.area);
            if area != Some(self.area) && !areas.contains(&area) {
                areas[screen] = area;
            }
        }
        areas
    }

    /// Swaps a screen with the first, and says whether there is such a screen. Doing it again swaps them back.
    pub(crate) fn swap_screen(&mut self, rom: &Rom, screen: usize) -> bool {
        let Some(Some(viewpoint)) = self.screens.viewpoints.get_mut(screen) else { return false };
        swap(&mut self.camera, &mut viewpoint.camera);
        swap(&mut self.shot.scrolling, &mut viewpoint.scrolling);
        swap(&mut self.area, &mut viewpoint.area);
        if self.race.is_some() {
            swap(&mut self.checkpoint, &mut viewpoint.checkpoint);
        }
        if self.area != viewpoint.area && rom.rules().treats_maps_as_rooms() {
            self.refresh_tuning(rom);
        }
        self.screens.current = if self.screens.current == 0 { screen } else { 0 };
        true
    }

    /// Does some work with a screen swapped in.
    fn on_screen(&mut self, rom: &Rom, screen: usize, work: impl FnOnce(&mut Self)) {
        let is_swapped = self.screens.current == 0 && self.swap_screen(rom, screen);
        work(self);
        if is_swapped {
            self.swap_screen(rom, screen);
        }
    }

    /// Does some work once for each screen but the first.
    pub(super) fn on_other_screens(&mut self, rom: &Rom, mut work: impl FnMut(&mut Self)) {
        for screen in 1..Input::MAX_PLAYERS {
            if self.screens.viewpoints[screen].is_some() {
                self.on_screen(rom, screen, &mut work);
            }
        }
    }

    /// Shakes the other screens' pictures.
    pub(super) fn shake_other_screens(&mut self, ticks: u32) {
        for viewpoint in self.screens.viewpoints.iter_mut().flatten() {
            viewpoint.camera.shake(ticks);
        }
    }

    /// Returns the part of the level that must be awake for the screen that is swapped in.
    fn waking_area(&self, rom: &Rom) -> Rect {
        // The camera may be off on a pan, and the heroes' ground must not fall asleep under them.
        let view = self.camera.view(rom);
        let lead = self.players_here().next().map_or(view, |(_, hero)| hero.body.rect);
        if view.overlaps(lead) { view } else { view.union(lead) }
    }

    /// Starts the world's tick, with the actors awake that are near any screen.
    pub(super) fn wake_near_screens(&mut self, context: &Context) {
        let mut areas = [self.waking_area(context.rom); Input::MAX_PLAYERS];
        let mut count = 1;
        self.on_other_screens(context.rom, |game| {
            areas[count] = game.waking_area(context.rom);
            count += 1;
        });
        self.world.begin_tick_near(context.level, &areas[..count]);
    }

    /// Updates each hero on his own screen.
    pub(super) fn update_heroes(&mut self, context: &mut Context) {
        for player in 0..Input::MAX_PLAYERS {
            if player > 0 && self.tuning.has_hero {
                self.follow_seat(context, player);
            }
            self.on_screen(context.rom, self.screen_of(player), |game| {
                let area = game.area;
                game.update_hero(context, player);
                if game.screens.current > 0 && game.area != area && context.rom.rules().treats_maps_as_rooms() {
                    game.visited.insert(game.area);
                    game.refresh_tuning(context.rom);
                }
            });
        }
    }

    /// Has two actors meet. If one is a hero, that happens on his screen.
    pub(super) fn meet_on_screen(&mut self, context: &mut Context, a: Handle, b: Handle) {
        if !self.has_other_screens() {
            return self.meet(context, a, b);
        }
        match (self.player_of(a), self.player_of(b)) {
            (Some(_), Some(_)) if self.race.is_some() => {}
            (first, second) => {
                let screen = first.or(second).map_or(0, |player| self.screen_of(player));
                self.on_screen(context.rom, screen, |game| game.meet(context, a, b));
            }
        }
    }

    /// Gives a hero to a player who has come, and takes away that of one whose computer has gone.
    fn follow_seat(&mut self, context: &mut Context, player: usize) {
        let seat = context.tick.screen(player);
        if seat.unwrap_or(0) != self.screen_of(player) {
            self.remove_hero(context, player);
            self.move_to_screen(context.level.start(), player, seat.unwrap_or(0));
        }
        if seat.is_some() && self.heroes[player].is_none() {
            self.on_screen(context.rom, self.screen_of(player), |game| game.join(context, player));
        }
    }

    fn remove_hero(&mut self, context: &mut Context, player: usize) {
        let Some(hero) = self.heroes[player].take() else { return };
        if let Some(rect) = self.rect_of(hero.actor) {
            self.particles.burst(context, Burst::Puff, rect.center());
        }
        self.world.remove(hero.actor);
    }

    /// Notes a player's screen. One that nobody looked at before gets a camera, and one that nobody looks at now loses it.
    fn move_to_screen(&mut self, start: Point, player: usize, screen: usize) {
        self.screens.of_player[player] = screen as u8;
        for (screen, viewpoint) in self.screens.viewpoints.iter_mut().enumerate().skip(1) {
            if !self.screens.of_player.contains(&(screen as u8)) {
                *viewpoint = None;
            } else if viewpoint.is_none() {
                let camera = self.camera.clone();
                *viewpoint = Some(Viewpoint { camera, scrolling: Vec2::ZERO, area: self.area, checkpoint: start });
            }
        }
    }
}
