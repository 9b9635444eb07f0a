//! Carries out those of the drop-down console's commands that need no scripts.

use tilebeam::{Actor, Fx, Game, Handle, Level, Point, Rect, Reply, Rom};

use super::super::vocabulary::hero_props;
use super::super::{Platformer, Role};
use super::command::{COMMAND_HELP, Command, CommandError};
use super::describe::title;

/// Where `spawn` puts an actor if it is given no place, in tiles from the middle of the hero.
const AHEAD_OF_HERO_TILES: Point = Point::new(3, -1);

impl Platformer {
    pub(super) fn run_command(&mut self, rom: &Rom, line: &str) -> Result<Reply, CommandError> {
        match Command::parse(line)? {
            Command::Help => Ok(Reply::text(COMMAND_HELP)),
            Command::Inspect(wanted) => self.inspect(rom, wanted, |_| Vec::new()),
            Command::Teleport(feet) => {
                self.teleport(rom, feet);
                self.inspect(rom, "", |_| Vec::new())
            }
            Command::Spawn { class, center } => {
                let center = center.unwrap_or_else(|| self.place_ahead_of_hero(rom));
                self.spawn_stock_actor(rom, class, center)
            }
            Command::Set { property, value } => Ok(self.set_hero_property(rom, property, value)),
            Command::WrongArguments => Ok(Reply::error(COMMAND_HELP)),
            Command::Script(_) => Err(CommandError::NoScripts),
        }
    }

    /// Describes the nearest actor whose id, name or class is `wanted`, or the hero if that is empty.
    ///
    /// The answer ends with whatever `extra_facts` has to say of the actor.
    pub(crate) fn inspect(
        &self,
        rom: &Rom,
        wanted: &str,
        extra_facts: impl FnOnce(Handle) -> Vec<String>,
    ) -> Result<Reply, CommandError> {
        let level = rom.level();
        let wanted = if wanted.is_empty() { "player" } else { wanted.trim_start_matches('#') };
        let origin = self.hero().map_or(self.camera.view(rom), |hero| hero.rect).center();

        // An actor that `spawn` has just made is still among the newborn.
        let actors = self.world.iter().chain(self.world.newborn());
        let matches = actors.filter(|(_, actor)| is_called(actor, level, wanted));
        let nearest = matches.min_by_key(|(_, actor)| manhattan_distance(actor.body.rect.center(), origin));
        let Some((handle, actor)) = nearest else {
            return Err(CommandError::NoSuchActor(wanted.into()));
        };

        let mut facts = facts_about(actor);
        facts.extend(extra_facts(handle));
        Ok(Reply::text(format_args!("{}: {}", title(actor, level), facts.join(", "))))
    }

    /// Returns a place a little ahead of the hero, or the middle of the view if there is no hero.
    pub(crate) fn place_ahead_of_hero(&self, rom: &Rom) -> Point {
        match self.hero() {
            Some(hero) => hero.rect.center() + AHEAD_OF_HERO_TILES * rom.level().tile(),
            None => self.camera.view(rom).center(),
        }
    }

    /// Carries out `set`.
    pub(crate) fn set_hero_property(&mut self, rom: &Rom, name: &str, value: Fx) -> Reply {
        let Some(prop) = hero_props(rom.rules()).find(|prop| prop.name == name) else {
            return Reply::error(format_args!("`{name}` came with later rules than this game's"));
        };
        self.tune(rom, prop, Some(value));
        Reply::text(format_args!("{name} is set"))
    }

    fn spawn_stock_actor(&mut self, rom: &Rom, class: &str, center: Point) -> Result<Reply, CommandError> {
        let Some(mut actor) = Self::stock_actor(rom, class, center) else {
            return Err(CommandError::UnknownClass(class.into()));
        };
        actor.body.rect = Rect::centered_at(center, actor.body.rect.size());
        actor.data.home = actor.body.rect.corner();
        self.world.spawn(actor).ok_or(CommandError::TooManyActors)?;
        Ok(Reply::text(format_args!("made {class} at {},{}", center.x, center.y)))
    }
}

/// Whether `wanted` is the actor's class, or the name or the id of the object that it was made from.
fn is_called(actor: &Actor<Role>, level: &Level, wanted: &str) -> bool {
    if actor.class == wanted {
        return true;
    }
    let Some(spawn) = actor.origin(level) else { return false };
    spawn.name.eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(spawn.id)
}

fn manhattan_distance(a: Point, b: Point) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

fn facts_about(actor: &Actor<Role>) -> Vec<String> {
    let Rect { x, y, w, h } = actor.body.rect;
    let velocity = actor.body.velocity;
    let mut facts = vec![
        format!("box {w}×{h} at {x},{y}"),
        format!("velocity {:.2},{:.2}", velocity.x.to_f64(), velocity.y.to_f64()),
    ];
    if actor.body.contacts.ground {
        facts.push("grounded".into());
    }
    if !actor.state.name().is_empty() {
        facts.push(format!("state {} for {} ticks", actor.state.name(), actor.state.ticks()));
    }
    if let Some(health) = actor.health {
        facts.push(format!("health {}/{}", health.points, health.most));
    }
    facts
}
