//! What the player has chosen on the screen for corrections, and what each button does to it.

mod steering;

use std::path::PathBuf;

use super::Files;
use super::panel::{Action, Dial, Layout, MEANINGS};
use super::preview::Preview;
use crate::import::corrections::{Change, Corrections, End, HeroChanges, Meaning, Target};
use crate::import::{LoadError, Pointable};
use crate::level::{Changes, Matter, View};
use crate::math::{Point, Rect, sort_by_key};
use crate::rom::Rom;
use steering::Steering;
pub(super) use steering::carried;

const SIZES: [f64; 10] = [0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
const FACTORS: [f64; 10] = [0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0];
/// The start and the flag are dropped onto a floor that is at most this many tiles below the spot.
const MAX_DROP_TILES: i32 = 12;

/// How the screen is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    PlayOn,
    Restart,
}

/// What the editor wants imported.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    Preview,
    Leave(Exit),
}

/// How much a change covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Kind,
    Itself,
    Layer,
}

/// One of the level's maps, with its corrections as they stand.
#[derive(Clone, PartialEq)]
pub(super) struct CorrectedMap {
    pub name: String,
    pub path: PathBuf,
    pub corrections: Corrections,
}

/// Something that lies at the spot, by its indices in the level's sheet.
#[derive(Clone, Copy)]
pub(super) struct Pointed {
    pub map: usize,
    pub layer: usize,
    pub thing: usize,
}

pub(in crate::frontend) struct Editor {
    /// There is none until the level has first been imported.
    pub(super) preview: Option<Preview>,
    pub(super) layout: Layout,
    /// Where the hero's feet were when the screen was opened.
    pub(super) hero: Option<Point>,
    /// The part of the level that is shown, and the place in it that is pointed at.
    pub(super) camera: Rect,
    pub(super) spot: Point,
    /// What lies at the spot, from the front to the back, and the index of the one that is meant.
    pub(super) stack: Vec<Pointed>,
    pub(super) depth: usize,
    scope: Scope,
    pub(super) steering: Steering,
    /// What has last happened to the file.
    pub(super) status: String,
    /// The corrections to the whole game, as they were when the screen was opened.
    opening_files: Files,
    opening_start: Point,
    maps: Vec<CorrectedMap>,
    /// The maps as they were last stored, and before each change.
    stored: Vec<CorrectedMap>,
    history: Vec<Vec<CorrectedMap>>,
    wish: Option<Wish>,
    /// Whether the preview is behind the corrections, or the game is being loaded.
    pub(super) is_busy: bool,
    is_leaving: bool,
    /// Where the preview is drawn before it is enlarged.
    pub(super) frame: Vec<u8>,
}

impl Editor {
    pub(super) fn new(rom: &Rom, hero: Option<Point>, camera: Rect) -> Self {
        Self {
            preview: None,
            layout: Layout::default(),
            hero,
            camera,
            // What is under the hero's feet is the likeliest thing to be wrong.
            spot: hero
                .filter(|&feet| camera.contains(feet))
                .map_or(camera.center(), |feet| feet + Point::new(0, rom.level().tile() / 4)),
            stack: Vec::new(),
            depth: 0,
            scope: Scope::Kind,
            steering: Steering::default(),
            status: String::new(),
            opening_files: rom.contents().corrections.clone(),
            opening_start: rom.level().start(),
            maps: Vec::new(),
            stored: Vec::new(),
            history: Vec::new(),
            wish: Some(Wish::Preview),
            is_busy: true,
            is_leaving: false,
            frame: Vec::new(),
        }
    }

    pub(super) fn take_wish(&mut self) -> Option<Wish> {
        self.wish.take()
    }

    /// Returns the corrections to the whole game.
    pub(super) fn files(&self) -> Files {
        let mut files = self.opening_files.clone();
        for map in &self.maps {
            files.remove(&map.name);
            if map.corrections != Corrections::default() {
                files.insert(map.name.clone(), map.corrections.to_string());
            }
        }
        files
    }

    /// Returns the maps whose corrections have to be stored. Only those that have been seen to load are.
    pub(super) fn take_unsaved(&mut self) -> Vec<CorrectedMap> {
        if self.is_busy && !self.is_leaving {
            return Vec::new();
        }
        let unsaved = self.maps.iter().filter(|map| !self.stored.contains(map)).cloned().collect();
        self.stored.clone_from(&self.maps);
        unsaved
    }

    /// Shows a preview that has been imported.
    pub(super) fn show(&mut self, preview: Preview) {
        if self.maps.is_empty() {
            for map in &preview.sheet.maps {
                self.maps.push(CorrectedMap {
                    name: map.name.clone(),
                    path: map.path.clone(),
                    corrections: map.corrections.clone(),
                });
            }
            self.stored.clone_from(&self.maps);
        }
        self.camera = Rect::centered_at(self.camera.center(), preview.console.rom().view_size());
        self.preview = Some(preview);
        self.is_busy = self.wish.is_some();
        let depth = self.depth;
        self.point_at(self.spot);
        self.depth = depth.min(self.stack.len().saturating_sub(1));
    }

    pub(super) fn can_take_back(&self) -> bool {
        !self.history.is_empty() && !self.is_leaving
    }

    /// Undoes the last change, since the level cannot be imported with it.
    pub(super) fn take_back_because(&mut self, error: &LoadError) {
        self.act(Action::Undo);
        let cause = error.problems().first().map_or("", |problem| &problem.message);
        self.status = format!("Taken back: {cause}");
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        if !self.is_leaving {
            self.wish = Some(Wish::Leave(exit));
            self.is_busy = true;
            self.is_leaving = true;
        }
    }

    /// Returns where the hero goes on from in the corrected level. If the start has moved, he goes there instead.
    pub(super) fn place_to_resume(&self, rom: &Rom) -> Option<Point> {
        let level = rom.level();
        self.hero
            .filter(|&feet| level.start() == self.opening_start && level.area_at(feet - Point::new(0, 1)).is_some())
    }

    /// Moves the spot, and finds what lies there.
    fn point_at(&mut self, spot: Point) {
        self.spot = spot;
        self.stack.clear();
        self.depth = 0;
        let Some(preview) = &self.preview else { return };
        for (map, sheet) in preview.sheet.maps.iter().enumerate() {
            for (layer, things) in sheet.layers.iter().enumerate().rev() {
                let mut found = things.things_in(Rect::at(spot - sheet.origin, Point::splat(1)));
                sort_by_key(&mut found, |(_, rect)| rect.area());
                self.stack.extend(found.into_iter().map(|(thing, _)| Pointed { map, layer, thing }));
            }
        }
    }

    /// Returns the thing that is meant, with its layer's name.
    pub(super) fn pointed(&self) -> Option<(Pointed, &str, &Pointable)> {
        let pointed = *self.stack.get(self.depth)?;
        let layer = &self.preview.as_ref()?.sheet.maps[pointed.map].layers[pointed.layer];
        Some((pointed, &layer.name, &layer.things[pointed.thing]))
    }

    /// Lists the scopes that make sense for the thing that is meant.
    fn scopes(&self) -> &'static [Scope] {
        match self.pointed() {
            Some((.., thing)) if thing.its_kind.is_some() => &[Scope::Kind, Scope::Itself, Scope::Layer],
            _ => &[Scope::Itself, Scope::Layer],
        }
    }

    pub(super) fn scope(&self) -> Scope {
        if self.scopes().contains(&self.scope) { self.scope } else { Scope::Itself }
    }

    /// Returns how a correction names a thing, under the scope that has been chosen.
    pub(super) fn target_of(&self, thing: &Pointable) -> Target {
        match (self.scope(), &thing.its_kind) {
            (Scope::Layer, _) => Target::Layer,
            (Scope::Kind, Some(kind)) => kind.clone(),
            _ => thing.itself.clone(),
        }
    }

    /// Returns the hero as he is, with the changes that the preview has yet to catch up with.
    pub(super) fn hero_now(&self) -> HeroChanges {
        let shown = self.preview.as_ref().map(|preview| preview.sheet.hero).unwrap_or_default();
        let own = self.maps.first().map(|map| map.corrections.hero).unwrap_or_default();
        let moves = if own.changes_moves() { own } else { shown };
        HeroChanges { size: own.size.or(shown.size), ..moves }
    }

    /// Whether a button would do anything now.
    pub(super) fn can(&self, action: Action) -> bool {
        let is_corrected = || self.maps.iter().any(|map| map.corrections != Corrections::default());
        match action {
            Action::PlayOn | Action::Restart => true,
            _ if self.preview.is_none() || self.is_leaving => false,
            Action::Turn(Dial::Thing, _) => self.stack.len() > 1,
            Action::Turn(Dial::Scope, _) | Action::Say(_) => !self.stack.is_empty(),
            Action::Undo => !self.history.is_empty(),
            Action::UndoAll => is_corrected(),
            _ => true,
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        if !self.can(action) {
            return;
        }
        let before = self.maps.clone();
        let mut hero = self.hero_now();
        match action {
            Action::PlayOn => self.leave(Exit::PlayOn),
            Action::Restart => self.leave(Exit::Restart),
            Action::Turn(Dial::Thing, step) => {
                self.depth = (self.depth as i32 + step).rem_euclid(self.stack.len() as i32) as usize
            }
            Action::Turn(Dial::Scope, step) => self.turn_scope(step),
            Action::Turn(Dial::Size, step) => {
                self.maps[0].corrections.hero.size = Some(turned(&SIZES, hero.size, step))
            }
            Action::Turn(Dial::Jump, step) => hero.jump = Some(turned(&FACTORS, hero.jump, step)),
            Action::Turn(Dial::Speed, step) => hero.speed = Some(turned(&FACTORS, hero.speed, step)),
            Action::DoubleJump => hero.double_jump = Some(hero.double_jump != Some(true)),
            Action::WallJump => hero.wall_jump = Some(hero.wall_jump != Some(true)),
            Action::Say(index) => self.say(MEANINGS[index].0),
            Action::StartHere => self.maps[0].corrections.start = Some(self.floor_under_spot()),
            Action::GoalHere => self.maps[0].corrections.goal = Some(End::At(self.floor_under_spot())),
            Action::NoEnd => self.toggle_end(),
            Action::Undo => self.maps = self.history.pop().unwrap_or_default(),
            Action::UndoAll => {
                for map in &mut self.maps {
                    map.corrections = Corrections::default();
                }
            }
        }
        if matches!(action, Action::Turn(Dial::Jump | Dial::Speed, _) | Action::DoubleJump | Action::WallJump) {
            // A player who changes one move takes them all in hand, or our help would make up for the change.
            let own = &mut self.maps[0].corrections.hero;
            *own = HeroChanges { size: own.size, ..hero };
        }

        if self.maps != before {
            if action != Action::Undo {
                self.history.push(before);
            }
            self.wish = Some(Wish::Preview);
            self.is_busy = true;
        }
    }

    fn turn_scope(&mut self, step: i32) {
        let scopes = self.scopes();
        let index = scopes.iter().position(|&scope| scope == self.scope()).unwrap_or(0);
        self.scope = scopes[(index as i32 + step).rem_euclid(scopes.len() as i32) as usize];
    }

    fn say(&mut self, word: &str) {
        let Some((pointed, layer, thing)) = self.pointed() else { return };
        let Some(meaning) = Meaning::new(word) else { return };
        let change = Change { layer: layer.to_owned(), target: self.target_of(thing), meaning };
        self.maps[pointed.map].corrections.add(change);
    }

    pub(super) fn has_no_end(&self) -> bool {
        self.maps.first().is_some_and(|map| map.corrections.goal == Some(End::None))
    }

    fn toggle_end(&mut self) {
        self.maps[0].corrections.goal = if self.has_no_end() { None } else { Some(End::None) };
    }

    /// Returns the top of the ground that the spot is in or above, in the pixels of the level's first map.
    fn floor_under_spot(&self) -> Point {
        let Some(preview) = &self.preview else { return self.spot };
        let level = preview.level();
        let meets = |y: i32, matter: Matter| {
            level.touch(Rect::new(self.spot.x, y, 1, 1), matter, &Changes::default()) != Matter::NONE
        };
        let reach = MAX_DROP_TILES * level.tile();
        let floor = if meets(self.spot.y, Matter::SOLID) {
            (self.spot.y - reach..=self.spot.y).rfind(|&y| !meets(y - 1, Matter::SOLID))
        } else {
            (self.spot.y..self.spot.y + reach).find(|&y| meets(y, Matter::SOLID | Matter::ONEWAY))
        };
        let is_from_above = level.areas()[0].view == View::Top;
        Point::new(self.spot.x, floor.filter(|_| !is_from_above).unwrap_or(self.spot.y)) - preview.sheet.maps[0].origin
    }
}

/// Returns the next value of a dial, which stops at its ends. The present one need not be among its `values`.
fn turned(values: &[f64], present: Option<f64>, step: i32) -> f64 {
    let present = present.unwrap_or(1.0);
    let next = if step > 0 {
        values.iter().find(|&&value| value > present)
    } else {
        values.iter().rfind(|&&value| value < present)
    };
    next.copied().unwrap_or(present)
}
