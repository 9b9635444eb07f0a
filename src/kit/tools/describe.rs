//! Describes the level and its actors to the X-ray viewers.

use tilebeam::internal::{ActorDescription, ActorStyle, LevelDescription, Link, LinkKind, Motion, SpriteName};
use tilebeam::{Actor, Level, Rect, Rom, Spawn};

use super::super::vocabulary::{Kind, PATH, TARGET};
use super::super::{Platformer, Role};

/// The tag that the kit gives to the sprites of particles. An actor's sprite has the actor's index for its tag.
const PARTICLE_TAG: u32 = u32::MAX;
/// An object's name is cut to this many characters in a title.
const MAX_NAME_CHARACTERS: usize = 20;

impl Platformer {
    pub(super) fn describe_view(&self, rom: &Rom, view: Rect) -> LevelDescription {
        let level = rom.level();
        let mut links = Vec::new();
        for (_, actor) in self.world.iter() {
            let Some(spawn) = actor.origin(level) else { continue };
            self.add_wires(&mut links, level, actor.body.rect, spawn, view);
            if actor.range.overlaps(view) {
                add_route(&mut links, level, spawn);
            }
        }
        let hero = self.player(0).and_then(|hero| self.world.get(hero));
        let swings = self.player(0).and_then(|hero| self.reach_of_swing(rom, hero)).map(describe_swing);
        LevelDescription {
            camera_dead_zone: self.camera.dead_zone(rom),
            links,
            actors: self.world.in_area(view).map(|(_, actor)| describe_actor(actor, level)).chain(swings).collect(),
            awake_actors: self.world.awake().count(),
            total_actors: self.world.iter().count(),
            hero: hero.map(|hero| Motion { feet: hero.body.rect.feet(), velocity: hero.body.velocity }),
        }
    }

    /// Adds a wire from the actor at `source` to each target of its object, if the wire may cross the view.
    fn add_wires(&self, links: &mut Vec<Link>, level: &Level, source: Rect, spawn: &Spawn, view: Rect) {
        for id in TARGET.objects(&spawn.properties) {
            let target = self.world.by_id(level, spawn.area, id).and_then(|target| self.world.get(target));
            if let Some(target) = target
                && source.union(target.body.rect).overlaps(view)
            {
                links.push(Link { kind: LinkKind::Wire, from: source.center(), to: target.body.rect.center() });
            }
        }
    }

    pub(super) fn name_of_tag(&self, level: &Level, tag: u32) -> SpriteName {
        match self.world.iter().find(|(handle, _)| handle.index() == tag as usize) {
            Some((_, actor)) => SpriteName { class: actor.class.to_string(), title: title(actor, level) },
            None if tag == PARTICLE_TAG => SpriteName::plain("particle"),
            None => SpriteName::plain("script sprite"),
        }
    }
}

/// Adds the legs of an object's route, which is the line that its `path` names or else its own.
fn add_route(links: &mut Vec<Link>, level: &Level, spawn: &Spawn) {
    let named = PATH.objects(&spawn.properties).find_map(|id| level.find_spawn(spawn.area, id));
    let points = match named {
        Some(index) => &level.spawns()[index].path,
        None => &spawn.path,
    };
    for leg in points.windows(2) {
        // The actor follows the line's shape from wherever it starts itself.
        let shift = spawn.rect.center() - points[0];
        links.push(Link { kind: LinkKind::Route, from: leg[0] + shift, to: leg[1] + shift });
    }
}

fn describe_swing(rect: Rect) -> ActorDescription {
    ActorDescription { rect, style: ActorStyle::Harmful, label: String::new(), title: None, status: String::new() }
}

fn describe_actor(actor: &Actor<Role>, level: &Level) -> ActorDescription {
    let kind = actor.data.kind;
    let state = actor.state.name();
    let style = match kind {
        Kind::Hero => ActorStyle::Hero,
        Kind::Room | Kind::Pan => ActorStyle::CameraZone,
        _ if kind.is_enemy() || matches!(kind, Kind::Shot | Kind::Saw | Kind::Mace) => ActorStyle::Harmful,
        _ => ActorStyle::Plain,
    };
    // Coins and shots come in crowds, and their words would hide everything else.
    let label = match kind {
        Kind::Hero => state.as_str().strip_prefix("hero-").unwrap_or("idle").into(),
        Kind::Coin | Kind::Shot => String::new(),
        _ => format!("{} {state}", actor.class),
    };
    let is_listed = !matches!(kind, Kind::Hero | Kind::Coin | Kind::Shot) && !actor.class.is_empty();
    let status = match actor.health {
        Some(health) => format!("{state} ♥{}", health.points),
        None => state.to_string(),
    };
    ActorDescription {
        rect: actor.body.rect,
        style,
        label: label.trim().into(),
        title: is_listed.then(|| title(actor, level)),
        status,
    }
}

/// Returns an actor's class, followed by its name or its id in Tiled if it has one.
pub(super) fn title(actor: &Actor<Role>, level: &Level) -> String {
    let title = match actor.origin(level) {
        Some(spawn) if !spawn.name.is_empty() && actor.class != spawn.name.as_str() => {
            format!("{} {:.MAX_NAME_CHARACTERS$}", actor.class, spawn.name)
        }
        Some(spawn) if spawn.id != 0 => format!("{} #{}", actor.class, spawn.id),
        _ => return actor.class.to_string(),
    };
    // The class may be empty.
    title.trim().into()
}
