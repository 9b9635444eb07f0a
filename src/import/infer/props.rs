//! The properties of maps and layers that the importer itself reads.

use crate::kit::vocabulary::{Holds, Prop};

pub(in crate::import) const VIEW: Prop = Prop {
    name: "view",
    holds: Holds::Choice(&["auto", "side", "top"]),
    doc: "From the side, with gravity, or from above, walking in eight directions.",
};

pub(in crate::import) const UNIT: Prop = Prop {
    name: "unit",
    holds: Holds::Number { default: 0.0, least: 0.0, most: 4096.0 },
    doc: "How many pixels count as a tile for sizes and speeds; 0 for the map's tile size.",
};

pub(in crate::import) const PROFILE: Prop =
    Prop { name: "profile", holds: Holds::Text, doc: "The machine, as for `--profile`." };

pub(in crate::import) const TITLE: Prop =
    Prop { name: "title", holds: Holds::Text, doc: "The level's name, for its window and the list of levels." };

/// The importer reads these from the map as a whole. The others in this file belong to layers, tiles and objects.
pub(crate) const MAP_PROPS: [Prop; 4] = [TITLE, PROFILE, VIEW, UNIT];

pub(crate) const SCENERY: Prop = Prop {
    name: "scenery",
    holds: Holds::Flag(false),
    doc: "Nothing is made of it, whatever its name suggests. For tiles and objects too.",
};

pub(crate) const MASK: Prop = Prop {
    name: "mask",
    holds: Holds::Flag(false),
    doc: "Whether the layer is hidden in play. Unset, a collision layer that lies over other art is.",
};

pub(crate) const BELT: Prop = Prop {
    name: "speed",
    holds: Holds::Number { default: 3.0, least: -60.0, most: 60.0 },
    doc: "Of a conveyor: tiles a second to the right. For tiles and objects too; a flipped tile runs the other way.",
};
