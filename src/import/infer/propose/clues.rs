//! Weighs what a thing's class, properties, name and image file say of it, and what its layer does.

use super::lexicon::{Lexicon, Sense, has_word};
use crate::import::infer::finding::Inference;
use crate::import::infer::role::Role;
use crate::import::infer::stated::layer_words;
use crate::import::infer::words::{AIR, split_words};
use crate::import::map::Layer;
use crate::level::{Matter, Properties, Value};

/// Other engines use a property with one of these names as we use the class.
const CLASS_PROPERTIES: [&str; 9] =
    ["type", "class", "kind", "collision", "tag", "name", "entity", "prefab", "res_path"];
/// A flag is about something else if its name starts so, as `showCollision` is about drawing.
const VERBS: [&str; 4] = ["use", "show", "ignore", "draw"];
/// These words for a layer of decoration are known besides those that rules 1 knows.
const MORE_DECOR: [&str; 14] = [
    "bgd",
    "fondo",
    "fundo",
    "hintergrund",
    "decoracion",
    "fgd",
    "backing",
    "scenery",
    "cloud",
    "shading",
    "overlay",
    "decal",
    "prop",
    "foliage",
];
/// An image with one of these words in its name is a part of the landscape, whatever else the name says.
const LANDSCAPE: [&str; 8] = ["block", "tile", "brick", "ground", "wall", "bg", "background", "dirt"];

/// A value of a grid that is named for one of these is ground, though a picture that is may be anything.
const MATERIALS: [&str; 14] = [
    "dirt", "earth", "soil", "mud", "sand", "snow", "grass", "stone", "rock", "brick", "block", "wood", "metal",
    "concrete",
];

/// What something might be, and the rule that suggests it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import::infer) struct Clue {
    pub sense: Sense,
    pub rule: Inference,
    /// Whether the thing says so itself, rather than its layer.
    pub is_own: bool,
}

impl Clue {
    fn own(sense: Sense, rule: Inference) -> Self {
        Self { sense, rule, is_own: true }
    }

    /// Ranks the clues of one thing. The least vague wins, so a spike that also collides is a spike.
    fn vagueness(self) -> u8 {
        match self.sense {
            Sense::Prop | Sense::Cast => 4,
            Sense::Is(role) if role.is_plain_footing() && self.rule == Inference::Name => 3,
            Sense::Is(Role::Scenery) => 2,
            Sense::Is(role) if role.is_plain_footing() => 1,
            _ => 0,
        }
    }
}

/// What a layer says of all that is in it.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import::infer) struct LayerClue {
    pub clue: Option<Clue>,
    /// Whether it is named as decoration.
    pub is_decor: bool,
    /// Whether it is that, and no foreground, which in some engines is the layer that is played in.
    pub is_background: bool,
    /// Whether it is named for collision, and so is likely to be all the collision that there is.
    pub is_collision: bool,
}

impl LayerClue {
    /// Returns the clue of each layer of a map.
    pub(super) fn of_all(layers: &[Layer], lexicon: &mut Lexicon) -> Vec<Self> {
        let mut clues: Vec<Self> = layers.iter().map(|layer| Self::of(layer, lexicon)).collect();
        let says = |clue: &Self, role: Role| clue.clue.is_some_and(|clue| clue.sense == Sense::Is(role));
        // Where nothing else is called ground, "lava ground" is the ground of a level with lava in it.
        if !clues.iter().any(|clue| says(clue, Role::SOLID) || says(clue, Role::Platform)) {
            for (own, layer) in clues.iter_mut().zip(layers) {
                if let Some(clue) = &mut own.clue
                    && matches!(clue.sense, Sense::Is(Role::Terrain(Matter::HAZARD | Matter::WATER)))
                    && has_word(&layer.name, &["ground", "terrain", "wall", "platform", "level"])
                {
                    clue.sense = Sense::Is(Role::SOLID);
                }
            }
        }
        clues
    }

    fn of(layer: &Layer, lexicon: &mut Lexicon) -> Self {
        let words = layer_words(layer);
        let name = format!("{} {}", layer.name, layer.class);
        let mut sense = lexicon.sense(&name);
        let is_collision = words.is_collision() && sense == Some(Sense::Is(Role::SOLID));
        let has_decor_word = words.is_decor() || has_word(&name, &MORE_DECOR);
        let is_decor = (has_decor_word && !is_collision) || sense == Some(Sense::Prop);
        // Pipes that are painted may be behind the hero, but nobody draws boxes around those.
        let is_pipes = layer.cells().is_none() && has_word(&name, &["pipe"]);
        if is_decor {
            sense = None;
        } else if sense.is_none() && (has_word(&name, &["block", "brick"]) || is_pipes) {
            sense = Some(Sense::Is(Role::SOLID));
        } else if sense.is_none() {
            sense = layer.groups.iter().find_map(|group| lexicon.sense(group));
        }

        let is_background = is_decor && !words.is_foreground();
        let by_name = sense.map(|sense| Clue::own(sense, Inference::Name));
        let clue = clearest([by_properties(&layer.properties, lexicon), by_name]);
        Self { clue: clue.map(|clue| Clue { is_own: false, ..clue }), is_decor, is_background, is_collision }
    }
}

/// All that one tile or object says of itself.
pub(super) struct Labels<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub properties: &'a Properties,
    pub image_name: &'a str,
    /// Whether it is a value in a grid that says what each cell is.
    pub is_value: bool,
}

/// Returns the best clue to a thing, from its own labels and from its layer.
pub(super) fn weigh(labels: &Labels, layer: LayerClue, lexicon: &mut Lexicon) -> Option<Clue> {
    if labels.is_value && has_word(labels.class, &AIR) {
        return Some(Clue::own(Sense::Is(Role::Scenery), Inference::Name));
    }
    let by_class = lexicon.sense(labels.class).map(|sense| Clue::own(sense, Inference::Name));
    // In a layer of decoration, a star or a spider is named for what it shows.
    let is_only_shown = |sense: &Sense| layer.is_background && matches!(sense, Sense::Is(_));
    let by_name = lexicon.sense(labels.name).filter(|sense| !is_only_shown(sense));
    let by_name = by_name.map(|sense| Clue::own(sense, Inference::Name));
    let by_image = by_image(labels.image_name, layer, lexicon);
    let is_material = labels.is_value && has_word(labels.class, &MATERIALS);
    let by_material = is_material.then_some(Clue::own(Sense::Is(Role::SOLID), Inference::Name));
    let by_tags = by_tags(labels.properties, lexicon);
    let own = clearest([by_class, by_name, by_properties(labels.properties, lexicon), by_tags, by_image, by_material]);

    let Some(of_layer) = layer.clue else { return own };
    let Some(own) = own else { return Some(of_layer) };
    let layer_wins = match (of_layer.sense, own.sense) {
        // A path or a note is that, whatever it is named after. A sensor in a layer of lights or texts is still one.
        (Sense::Editor, _) => true,
        (Sense::Is(Role::Scenery), Sense::Is(role)) => role.is_plain_footing(),
        // What does not collide may still be a ladder, and a tile of grass may be a lift.
        (Sense::Is(role), _) if !role.is_plain_footing() => own.vagueness() > 0,
        (Sense::Exit | Sense::Lock | Sense::Hero | Sense::Start, Sense::Doorway) => true,
        (Sense::Exit | Sense::Lock | Sense::Doorway, _) => own.vagueness() > 0,
        (Sense::Is(_), Sense::Is(role)) => role == Role::SOLID && of_layer.rule < own.rule,
        (Sense::Is(_), Sense::Prop) => true,
        _ => false,
    };
    Some(if layer_wins { of_layer } else { own })
}

/// Returns the least vague of some clues, and of equals the first.
fn clearest<const N: usize>(clues: [Option<Clue>; N]) -> Option<Clue> {
    clues.into_iter().flatten().min_by_key(|clue| clue.vagueness())
}

/// An artist names an image for what it shows, which says less than a class does. It never makes ground.
fn by_image(name: &str, layer: LayerClue, lexicon: &mut Lexicon) -> Option<Clue> {
    let sense = match lexicon.sense(name)? {
        Sense::Exit if has_word(name, &["exit", "goal", "finish"]) => Sense::Doorway,
        sense @ (Sense::Doorway | Sense::Prop) => sense,
        _ if layer.is_decor || has_word(name, &LANDSCAPE) => return None,
        Sense::Is(role) if role.is_plain_footing() => return None,
        sense @ (Sense::Is(_) | Sense::Hero | Sense::Lock) => sense,
        _ => return None,
    };
    Some(Clue::own(sense, Inference::Name))
}

/// A tag such as `actor` says only that its owner is something, which is no clue to what.
fn by_tags(properties: &Properties, lexicon: &mut Lexicon) -> Option<Clue> {
    let senses = properties.tags().filter_map(|tag| lexicon.sense(tag)).filter(|sense| *sense != Sense::Cast);
    senses.map(|sense| Clue::own(sense, Inference::Name)).min_by_key(|clue| clue.vagueness())
}

/// Looks for a property such as `collides` or `isSpike`, or for a `type` that names something.
fn by_properties(properties: &Properties, lexicon: &mut Lexicon) -> Option<Clue> {
    let senses = properties.iter().filter_map(|(name, value)| sense_of_property(name, value, lexicon));
    senses.map(|sense| Clue::own(sense, Inference::Property)).min_by_key(|clue| clue.vagueness())
}

fn sense_of_property(name: &str, value: &Value, lexicon: &mut Lexicon) -> Option<Sense> {
    let text = value.as_text();
    // A property with no value is a tag, which is true by being there.
    let is_tag = matches!(value, Value::Class(_)) || text.is_some_and(|text| text.trim().is_empty());
    let flag = if is_tag { Some(true) } else { value.as_bool() };
    let is_number = matches!(value, Value::Number(_));

    if let Some(text) = text
        && flag.is_none()
    {
        if name.replace('_', "").eq_ignore_ascii_case("bodytype") {
            return match text {
                "static" => Some(Sense::Is(Role::SOLID)),
                "dynamic" => Some(Sense::Is(Role::actor("crate"))),
                _ => None,
            };
        }
        let is_class = CLASS_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name));
        return if is_class { lexicon.sense(text) } else { None };
    }

    let words = split_words(name);
    if ["nocollide", "nocollision"].contains(&words.concat().as_str()) {
        return flag?.then_some(Sense::Is(Role::Scenery));
    }
    let is_about_else = words.first().is_some_and(|first| VERBS.contains(&first.as_str()));
    let sense = if ["blocked", "blocking", "block"].contains(&words.concat().as_str()) {
        Sense::Is(Role::SOLID)
    } else {
        lexicon.sense(name)?
    };
    match (sense, flag?) {
        (Sense::Is(Role::SOLID), false) => Some(Sense::Is(Role::Scenery)),
        (_, false) => None,
        _ if is_about_else => None,
        (Sense::Is(Role::Terrain(matter)), _) if matter != Matter::COIN || words.len() <= 2 => Some(sense),
        // A number such as `spawn_delay` or `key` is a setting, not a tag.
        _ if is_number => None,
        (Sense::Is(_) | Sense::Exit | Sense::Doorway | Sense::Hero | Sense::Start, _)
            if !is_tag || words.len() == 1 || text.is_none() =>
        {
            Some(sense)
        }
        _ => None,
    }
}
