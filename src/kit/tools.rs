//! What live reload, the inspector and the solver need of a level, from outside its rules.

use tilebeam::{Fx, Input, Level, Point, Rom, Value};

use super::Platformer;
use super::actors::properties;
use super::tuning::Tuning;
use super::vocabulary::{self as words, Kind};

/// Which buttons are worth pressing.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    pub run: bool,
    pub dash: bool,
    pub shoot: bool,
    pub top_down: bool,
}

impl Platformer {
    /// Puts the heroes at `feet`, or the nearest room above.
    pub(crate) fn teleport(&mut self, rom: &Rom, feet: Point) {
        self.world.begin_tick(rom.level(), tilebeam::Rect::centered_at(feet, rom.view_size()));
        let feet = self.room_for_hero(rom, feet);
        for player in 0..Input::PLAYERS {
            self.player(player)
                .and_then(|hero| self.world.get_mut(hero))
                .into_iter()
                .for_each(|hero| hero.body.teleport(feet));
        }
        self.area = rom.level().area_at(feet - Point::new(0, 1)).unwrap_or(self.area);
        self.camera.cut();
        self.aim_camera(rom);
    }

    /// Puts the hero of a fresh level where that of an older version of it was.
    pub(crate) fn take_over_from(&mut self, rom: &Rom, old: &Self) {
        let Some((_, before)) = old.players().next().filter(|_| self.tuning.has_hero) else { return };
        if rom.level().area_at(before.body.rect.center()).is_none() {
            return;
        }
        self.teleport(rom, before.body.rect.feet());
        if let Some(hero) = self.player(0).and_then(|hero| self.world.get_mut(hero)) {
            (hero.body.velocity, hero.body.contacts, hero.data.facing) =
                (before.body.velocity, before.body.contacts, before.data.facing);
        }
        (self.camera, self.ticks) = (old.camera.clone(), old.ticks);
        self.checkpoint = Some(old.checkpoint)
            .filter(|&at| rom.level().area_at(at - Point::new(0, 1)).is_some())
            .unwrap_or(self.checkpoint);
    }

    /// Changes one of the hero's properties, as if the map had it so.
    pub(crate) fn tune(&mut self, rom: &Rom, name: &str, value: Fx) {
        self.tuned.retain(|(known, _)| *known != name);
        self.tuned.push((name.into(), value));
        let properties = self.tuned.iter().map(|(name, value)| (name.to_string(), Value::Number(*value))).collect();
        self.tuning = Tuning::with(rom, &properties);
    }

    /// Takes on the hero's properties of an edited level.
    pub(crate) fn retune(&mut self, rom: &Rom) {
        (self.tuning, self.tuned) = (Tuning::new(rom), Vec::new());
    }

    pub(crate) fn abilities(&self) -> Abilities {
        let Tuning { run, walk, dash, shoot, .. } = self.tuning;
        Abilities { run: run > walk, dash, shoot, top_down: self.heroes[0].as_ref().is_some_and(|hero| hero.top_down) }
    }

    /// What may have to be touched or beaten on the way and has not been yet, each by the index of its spawn, with its place.
    pub(crate) fn errands<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (usize, Point)> + 'a {
        let objective = level.areas().first().map_or("", |area| words::OBJECTIVE.text(&area.properties));
        let pending = self.world.iter().filter(move |(_, actor)| {
            let (own, kind) = (properties(level, actor), actor.data.kind);
            let is_wired = || words::TARGET.objects(own).next().is_some();
            actor.origin(level).is_some()
                && match kind {
                    Kind::Key => true,
                    Kind::Switch | Kind::Trigger | Kind::Checkpoint => !actor.data.on && is_wired(),
                    Kind::Coin if objective == "coins" => true,
                    _ => {
                        is_wired() && kind != Kind::Pan
                            || words::BOSS.flag(own)
                            || (kind.is_enemy() && objective == "enemies")
                    }
                }
        });
        pending.map(|(handle, actor)| (handle.index(), actor.body.rect.center()))
    }

    /// A count that rises as errands are done and their actors hurt, and a mark that tells one set of them from another.
    pub(crate) fn achievements(&self, level: &Level) -> (i64, u64) {
        let (mut count, mut mark) =
            (-i64::from(self.left.unwrap_or(0)), u64::from(self.left.unwrap_or(0)) << 8 | self.keys.len() as u64);
        let mut errands = self.errands(level).peekable();
        for (handle, actor) in self.world.iter() {
            let is_errand = errands.next_if(|&(spawn, _)| spawn == handle.index()).is_some();
            let is_shut = matches!(actor.data.kind, Kind::Door | Kind::Gate) && !actor.data.on;
            let worth = if is_errand { actor.health.map_or(1, |health| health.points) } else { is_shut.into() };
            if worth > 0 {
                count -= i64::from(worth);
                mark = (mark.rotate_left(7) ^ (handle.index() as u64) << 12 ^ worth as u64)
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        (count, mark)
    }

    /// Whether the hero does as the player's buttons say.
    pub(crate) fn obeys_player(&self) -> bool {
        self.is_playing() && self.steered.is_none() && self.shot.pan.is_none()
    }

    pub(crate) fn has_hero(&self) -> bool {
        self.tuning.has_hero
    }

    /// Whether the level is moving, rather than being read, left or won.
    pub(crate) fn is_playing(&self) -> bool {
        self.phase == super::Phase::Playing
    }
}
