//! Works out what each tile and object of a map is to the game. `docs/strangers.md` gives the order of the rules.

mod art;
mod lint;
mod marks;
mod spawns;
mod start;
mod terrain;
pub(crate) mod words;

use std::fmt;

pub(super) use lint::{lint, lint_sprites, property_slips};
use marks::{Mark, layer_words};
pub(super) use spawns::{Pictures, Placed, spawns};
pub(super) use start::{find_start, settle};
pub(super) use terrain::{terrain, walls};

use super::bake::{Fate, LayerPlan, Plan, cell_look};
use super::log::quoted;
use super::map::{Layer, Map, Object, Shape};
use super::{Finding, LoadOptions};
use crate::kit::vocabulary::{Holds, Prop};
use crate::level::{Matter, Value, View};
use crate::math::{Name, Rect};

const SOLID: Role = Role::Terrain(Matter::SOLID);
const PLAYER: Role = Role::Actor(Name::new("player"));

const fn prop(name: &'static str, holds: Holds, doc: &'static str) -> Prop {
    Prop { name, holds, doc }
}

pub(super) const VIEW: Prop = prop(
    "view",
    Holds::Choice(&["auto", "side", "top"]),
    "From the side, with gravity, or from above, walking in eight directions.",
);
pub(super) const UNIT: Prop = prop(
    "unit",
    Holds::Number { default: 0.0, least: 0.0, most: 4096.0 },
    "How many pixels count as a tile for sizes and speeds; 0 for the map's tile size.",
);
pub(super) const PROFILE: Prop = prop("profile", Holds::Text, "The machine, as for `--profile`.");
pub(super) const TITLE: Prop = prop("title", Holds::Text, "The level's name, for its window and the list of levels.");
pub(crate) const MAP_PROPS: [Prop; 4] = [TITLE, PROFILE, VIEW, UNIT];
pub(crate) const SCENERY: Prop = prop(
    "scenery",
    Holds::Flag(false),
    "Nothing is made of it, whatever its name suggests. For tiles and objects too.",
);
pub(crate) const MASK: Prop = prop(
    "mask",
    Holds::Flag(false),
    "Whether the layer is hidden in play. Unset, a collision layer that lies over other art is.",
);
pub(crate) const BELT: Prop = prop(
    "speed",
    Holds::Number { default: 3.0, least: -60.0, most: 60.0 },
    "Of a conveyor: tiles a second to the right. For tiles and objects too; a flipped tile runs the other way.",
);

/// What something is to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Nothing,
    Terrain(Matter),
    /// Of this class.
    Actor(Name),
    /// One-way in a map that marks other ground, and solid in one that does not.
    Platform,
}

impl Role {
    fn is_ground(self) -> bool {
        matches!(self, Self::Terrain(matter) if matter.has(Matter::SOLID))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terrain(matter) => f.write_str(
                words::TERRAIN.iter().find(|(_, known, _)| known == matter).map_or("terrain", |(name, ..)| name),
            ),
            Self::Actor(class) => class.fmt(f),
            Self::Platform => f.write_str("platform"),
            Self::Nothing => f.write_str("scenery"),
        }
    }
}

/// Why something was taken for what it was. The earlier rule wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Inference {
    /// An option or a property says so outright.
    Override,
    /// Its class, or its layer's name or class, is a word of the vocabulary.
    #[default]
    Vocabulary,
    /// It has a property such as `collides`.
    Property,
    /// A word in its name, or its layer's, suggests it.
    Name,
    /// Its tile has collision shapes.
    Shapes,
    /// Nothing is marked, and this is how it looks.
    Art,
}

impl fmt::Display for Inference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["override", "vocabulary", "property", "name", "shapes", "art"][*self as usize])
    }
}

/// What has been made of one map.
pub(super) struct Survey {
    pub view: View,
    /// For each layer, and in it each used tile or each object.
    roles: Vec<Vec<(Role, Inference)>>,
    shown: Vec<bool>,
    pub findings: Vec<Finding>,
}

impl Survey {
    pub(super) fn new(map: &Map, options: &LoadOptions) -> Self {
        let tile_marks: Vec<Mark> =
            map.tiles.iter().map(|tile| own_class(&tile.class, options).or_else(|| marks::of_tile(tile))).collect();
        let named = |layer: &Layer| options.solid_layers.iter().any(|name| name.eq_ignore_ascii_case(&layer.name));
        let layer_marks: Vec<Mark> = map
            .layers
            .iter()
            .map(|layer| if named(layer) { Some((SOLID, Inference::Override)) } else { marks::of_layer(layer) })
            .collect();
        let mut survey = Self { view: View::Side, roles: Vec::new(), shown: Vec::new(), findings: Vec::new() };
        survey.choose_shown(map);

        let marks_ground = |layer: &Layer| {
            layer
                .used()
                .iter()
                .any(|used| tile_marks[map.variants[used.variant as usize].tile].is_some_and(|(role, _)| role == SOLID))
        };
        let has_mask = map
            .layers
            .iter()
            .any(|layer| layer_words(layer).is_collision() && layer.used().len() + layer.objects().len() > 0);
        let plain_ground = map.layers.iter().any(|layer| !layer_words(layer).is_decor() && marks_ground(layer));
        for (layer, &of_layer) in map.layers.iter().zip(&layer_marks) {
            let words = layer_words(layer);
            // A layer named like terrain is only its picture where tiles or another layer say what is solid.
            let only_picture = marks_ground(layer) || (has_mask && !words.is_collision() && layer.cells().is_some());
            let of_layer = of_layer.filter(|&(role, rule)| !(rule == Inference::Name && role == SOLID && only_picture));
            let tiles = layer.used().iter().map(|used| {
                let own = tile_marks[map.variants[used.variant as usize].tile];
                let own = own.filter(|&(role, rule)| {
                    !(role == SOLID && rule > Inference::Vocabulary && words.is_decor() && plain_ground)
                });
                combine(
                    own.filter(|_| layer.visible || of_layer.is_some() || !words.is_decor()),
                    of_layer.filter(|&mark| mark != (PLAYER, Inference::Name)),
                )
            });
            let objects = layer.objects().iter().map(|object| of_object(object, of_layer, options));
            survey.roles.push(tiles.chain(objects).collect());
        }
        if !options.solid_layers.is_empty() {
            survey
                .marks_mut()
                .filter(|(role, rule)| *role == SOLID && *rule > Inference::Vocabulary)
                .for_each(|mark| *mark = Default::default());
        }
        survey.choose_view(map, options);
        survey.clear_painted_sky(map);
        survey.fill_in_ground(map, &layer_marks, options.solid_layers.is_empty());
        survey.keep_one_start(map);
        survey.take_a_flag_for_the_goal(map);
        survey.describe(map);
        survey
    }

    fn marks_mut(&mut self) -> impl Iterator<Item = &mut (Role, Inference)> {
        self.roles.iter_mut().flatten()
    }

    fn any(&self, test: impl Fn(Role) -> bool) -> bool {
        self.roles.iter().flatten().any(|&(role, _)| test(role))
    }

    fn note(&mut self, subject: String, meaning: &str, rule: Inference, otherwise: &str) {
        self.findings.push(Finding::new(&subject, meaning, rule, otherwise));
    }

    fn choose_shown(&mut self, map: &Map) {
        // A map saved with every layer switched off would be nothing but a backdrop.
        let all_off = !map.layers.iter().any(|layer| layer.visible && layer.cells().is_some())
            && map.layers.iter().all(|layer| {
                !layer.visible || layer.objects().iter().all(|object| !matches!(object.shape, Shape::Tile(..)))
            });
        for layer in &map.layers {
            let said = layer.properties.get(MASK.name).and_then(Value::as_bool);
            let is_mask = said.unwrap_or_else(|| art::is_mask(map, layer));
            let revived = all_off && !layer.visible && !layer.used().is_empty() && !layer_words(layer).is_collision();
            if is_mask && layer.visible {
                self.note(
                    format!("layer {}", quoted(&layer.name)),
                    "a collision mask, hidden in play",
                    if said.is_some() { Inference::Override } else { Inference::Art },
                    "set its property `mask` to false",
                );
            } else if revived && !is_mask {
                self.note(
                    format!("layer {}", quoted(&layer.name)),
                    "shown in play, since every tile layer is switched off",
                    Inference::Art,
                    "set its property `mask` to true",
                );
            }
            self.shown.push((layer.visible || revived) && !is_mask);
        }
    }

    fn choose_view(&mut self, map: &Map, options: &LoadOptions) {
        let said = options.view.or(match VIEW.text(&map.properties) {
            "side" => Some(View::Side),
            "top" => Some(View::Top),
            _ => None,
        });
        let sideways = |role| matches!(role, Role::Platform | Role::Terrain(Matter::ONEWAY | Matter::LADDER));
        let ours = self.roles.iter().flatten().any(|&mark| mark == (SOLID, Inference::Vocabulary));
        let looks_top =
            || !self.any(sideways) && !ours && map.layers.iter().all(Layer::is_fixed) && art::is_top_down(map);
        self.view = said.unwrap_or_else(|| if !map.layout.is_square() || looks_top() { View::Top } else { View::Side });
        if self.view == View::Top {
            self.note(
                "the map".into(),
                "seen from above",
                if said.is_some() { Inference::Override } else { Inference::Art },
                "set its property `view` to side, or use --view side",
            );
            for (layer, roles) in
                map.layers.iter().zip(&mut self.roles).filter(|(layer, _)| layer_words(layer).is_floor())
            {
                roles
                    .iter_mut()
                    .filter(|mark| **mark == (SOLID, Inference::Name) && layer.cells().is_some())
                    .for_each(|mark| *mark = Default::default());
            }
        }
    }

    /// A layer that is solid by its name alone and fills the map has its sky painted in.
    fn clear_painted_sky(&mut self, map: &Map) {
        let full = |layer: &Layer| self.view == View::Side && art::filled_share(map, layer) >= 0.97;
        for (layer, roles) in map.layers.iter().zip(&mut self.roles).filter(|(layer, _)| full(layer)) {
            let soft = roles.iter_mut().zip(art::firm_tiles(map, layer)).filter(|(_, firm)| !firm);
            soft.filter(|(mark, _)| **mark == (SOLID, Inference::Name))
                .for_each(|(mark, _)| *mark = Default::default());
        }
    }

    /// Settles what platforms are, and if nothing is ground yet, goes by collision shapes and then by the art.
    fn fill_in_ground(&mut self, map: &Map, layer_marks: &[Mark], guess: bool) {
        let platform = if self.any(Role::is_ground) { Role::Terrain(Matter::ONEWAY) } else { SOLID };
        self.marks_mut().filter(|(role, _)| *role == Role::Platform).for_each(|(role, _)| *role = platform);
        if !guess {
            return;
        }
        let open: Vec<usize> =
            (0..map.layers.len()).filter(|&index| layer_marks[index].is_none() && self.shown[index]).collect();
        let unmarked = |mark: &(Role, Inference)| *mark == Default::default();
        if !self.any(Role::is_ground) {
            for &index in &open {
                let shaped = map.layers[index].used().iter().map(|used| !map.tile(used.variant).shapes.is_empty());
                self.roles[index]
                    .iter_mut()
                    .zip(shaped)
                    .filter(|(mark, shaped)| *shaped && unmarked(mark))
                    .for_each(|(mark, _)| *mark = (SOLID, Inference::Shapes));
            }
        }
        if self.any(Role::is_ground) || self.view == View::Top {
            return;
        }
        let judged = open
            .into_iter()
            .map(|index| (index, &map.layers[index]))
            .map(|(index, layer)| (index, layer, art::firm_tiles(map, layer)));
        let scored = judged
            .map(|(index, layer, firm)| (art::ledges(map, layer, &firm), !layer_words(layer).is_decor(), index, firm));
        match scored.filter(|(ledges, ..)| *ledges > 0).max_by_key(|&(ledges, plain, index, _)| (plain, ledges, index))
        {
            Some((_, _, index, firm)) => self.roles[index]
                .iter_mut()
                .zip(firm)
                .filter(|(mark, firm)| *firm && unmarked(mark))
                .for_each(|(mark, _)| *mark = (SOLID, Inference::Art)),
            None if self.any(|role| role == Role::Terrain(Matter::ONEWAY)) || VIEW.text(&map.properties) == "side" => {}
            None => {
                self.view = View::Top;
                self.note(
                    "the map".into(),
                    "seen from above, since it has nothing to stand on",
                    Inference::Art,
                    "give some tiles or a layer the class `solid`",
                );
            }
        }
    }

    /// Of several things that might be the start, the best marked is, and then the one that was made first.
    fn keep_one_start(&mut self, map: &Map) {
        let items = self
            .roles
            .iter()
            .enumerate()
            .flat_map(|(layer, roles)| roles.iter().enumerate().map(move |(item, &mark)| (layer, item, mark)));
        let rank = |&(layer, item, (_, rule)): &(usize, usize, (Role, Inference))| {
            let object = map.layers[layer].objects().get(item);
            (
                rule,
                object.is_some_and(|object| marks::of_object(object).is_none()),
                object.map_or(0, |object| object.id),
            )
        };
        let mut starts: Vec<_> = items.filter(|&(.., (role, _))| role == PLAYER).collect();
        starts.sort_by_key(rank);
        starts.into_iter().skip(1).for_each(|(layer, item, (_, rule))| {
            self.roles[layer][item] =
                (if rule == Inference::Vocabulary { Role::Actor(Name::default()) } else { Role::Nothing }, rule)
        });
    }

    /// Flags are often mere decoration, so one counts only where it is alone and there is no goal.
    fn take_a_flag_for_the_goal(&mut self, map: &Map) {
        const GOAL: Role = Role::Actor(Name::new("goal"));
        let mut flags = map.layers.iter().enumerate().flat_map(|(index, layer)| {
            let objects = layer.objects().iter().enumerate();
            let flags = objects.filter(|(_, object)| {
                [&object.name, &object.class].iter().any(|word| word.eq_ignore_ascii_case("flag"))
            });
            flags.map(move |(item, object)| (index, item, object))
        });
        if let (Some((index, item, object)), None) = (flags.next(), flags.next())
            && marks::of_object(object).or_else(|| marks::opted_out(&map.layers[index].properties)).is_none()
            && !self.any(|role| role == GOAL)
        {
            self.roles[index][item] = (GOAL, Inference::Name);
        }
    }

    fn describe(&mut self, map: &Map) {
        for (index, layer) in map.layers.iter().enumerate() {
            let mut tally: Vec<((Role, Inference), u64)> = Vec::new();
            for (item, &mark) in self.roles[index]
                .iter()
                .enumerate()
                .filter(|(_, (role, _))| ![Role::Nothing, Role::Actor(Name::default())].contains(role))
            {
                let known = tally.iter().position(|&(other, _)| other == mark).unwrap_or_else(|| {
                    tally.push((mark, 0));
                    tally.len() - 1
                });
                tally[known].1 += layer.used().get(item).map_or(1, |used| used.count);
            }
            for ((role, rule), count) in tally {
                let things = format!(
                    "{count} {}{}",
                    if layer.cells().is_some() { "tile" } else { "object" },
                    if count == 1 { "" } else { "s" }
                );
                let otherwise = match (rule, role) {
                    (Inference::Override | Inference::Vocabulary, _) => "",
                    (_, PLAYER) => "give an object the class `player`, or use --start X,Y",
                    (_, SOLID) => {
                        "give the class `solid` to what is, set the property `scenery` on what is not, or use --solid LAYER"
                    }
                    _ => "give it a class of the vocabulary, or set its property `scenery`",
                };
                self.note(format!("{things} in layer {}", quoted(&layer.name)), &role.to_string(), rule, otherwise);
            }
        }
    }

    /// Whether a layer's coin or breakable tile can vanish cell by cell, rather than having to become an actor.
    fn can_be_piece(map: &Map, layer: &Layer, variant: u32, shrink: i32) -> bool {
        let tile = map.layout.tile;
        let own_cell = Rect::new(0, -tile.y, tile.x, tile.y);
        let aligned =
            map.layout.is_square() && layer.offset == [0.0; 2] && tile.x % shrink == 0 && tile.y % shrink == 0;
        aligned && own_cell.union(cell_look(map, layer, variant).bounds()) == own_cell
    }

    /// What to bake, once actors and pieces have been taken out.
    pub(super) fn plan(&self, map: &Map, shrink: i32) -> Plan {
        let fate = |layer: &Layer, item: usize, (role, rule): (Role, Inference)| match (role, layer.used().get(item)) {
            (Role::Terrain(matter), used) if matter.has(Matter::COIN | Matter::BREAKABLE) => {
                if used.is_some_and(|used| Self::can_be_piece(map, layer, used.variant, shrink)) {
                    Fate::Piece
                } else {
                    Fate::Gone
                }
            }
            (Role::Actor(class), _) if spawns::keeps_scenery(class, rule) => Fate::Scenery,
            (Role::Actor(_), _) => Fate::Gone,
            _ => Fate::Scenery,
        };
        let layers = map.layers.iter().zip(&self.roles).zip(&self.shown);
        let layers = layers.map(|((layer, roles), &shown)| LayerPlan {
            shown,
            fates: roles.iter().enumerate().map(|(item, &mark)| fate(layer, item, mark)).collect(),
        });
        let last_with = |test: &dyn Fn((Role, Inference)) -> bool| {
            self.roles.iter().rposition(|roles| roles.iter().copied().any(test))
        };
        let past_ground = (0..map.layers.len())
            .rfind(|&index| {
                self.shown[index]
                    && map.layers[index].cells().is_some()
                    && self.roles[index].iter().any(|(role, _)| role.is_ground())
            })
            .map_or(0, |index| index + 1);
        let behind = match last_with(&|mark| mark == (PLAYER, Inference::Vocabulary)) {
            Some(player) => past_ground.max(player + 1),
            None => (past_ground.max(1)..map.layers.len())
                .find(|&index| layer_words(&map.layers[index]).is_in_front())
                .unwrap_or(map.layers.len()),
        };
        Plan { shrink, layers: layers.collect(), behind }
    }
}

/// The mark with the earlier rule, and of two alike, the thing's own.
fn combine(own: Mark, of_layer: Mark) -> (Role, Inference) {
    match (own, of_layer) {
        // A tile that only says that it does not collide can still be a ladder.
        (Some((Role::Nothing, Inference::Property)), Some(layer))
            if !layer.0.is_ground() && layer.0 != Role::Platform =>
        {
            layer
        }
        (Some(own), Some((SOLID, Inference::Override))) if own.0 != Role::Nothing && own.0 != SOLID => own,
        (Some(own), Some(layer)) if layer.1 < own.1 => layer,
        (own, layer) => own.or(layer).unwrap_or_default(),
    }
}

fn own_class(class: &str, options: &LoadOptions) -> Mark {
    let class = Name::new(class.trim());
    options.actor_classes.contains(&class).then_some((Role::Actor(class), Inference::Override))
}

fn of_object(object: &Object, of_layer: Mark, options: &LoadOptions) -> (Role, Inference) {
    if let Some(mark) = own_class(&object.class, options) {
        return mark;
    }
    // A layer's name says what its pictures and points are. Its lines and text are more likely routes and notes.
    let fits = |&(role, rule): &(Role, Inference)| {
        let thing = matches!(role, Role::Actor(_) | Role::Terrain(Matter::COIN));
        !matches!((&object.shape, thing, rule), (Shape::Text(..), ..) | (Shape::Path, true, Inference::Name))
    };
    match combine(marks::of_object(object), of_layer.filter(fits)) {
        (Role::Terrain(matter), _)
            if matches!(object.shape, Shape::Point) && !matter.has(Matter::COIN | Matter::BREAKABLE) =>
        {
            Default::default()
        }
        (Role::Platform, _) if matches!(object.shape, Shape::Point) => Default::default(),
        mark => mark,
    }
}
