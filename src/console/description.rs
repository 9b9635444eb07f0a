//! How a game describes its level to the X-ray viewers.
//!
//! The console lies below `world` and `kit` and cannot name their types, so these hold only boxes, points and text.
//! All places are in map pixels.

use crate::math::{Point, Rect, Vec2};

/// The part of a level that is in view.
pub struct LevelDescription {
    /// The box in which the hero can move without moving the camera.
    pub camera_dead_zone: Rect,
    /// The wires and routes that may cross the view, in the order in which they are drawn.
    pub links: Vec<Link>,
    /// The actors in view, in the order in which they are drawn and listed.
    pub actors: Vec<ActorDescription>,
    /// How many of the whole level's actors are awake.
    pub awake_actors: usize,
    /// How many actors the whole level has.
    pub total_actors: usize,
    /// The first player's hero, if there is one.
    pub hero: Option<Motion>,
}

/// Where something stands and how it moves.
pub struct Motion {
    /// The middle of its bottom edge.
    pub feet: Point,
    /// Its velocity, in pixels a tick.
    pub velocity: Vec2,
}

/// A straight line that shows how two places are connected.
pub struct Link {
    /// What the line stands for.
    pub kind: LinkKind,
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

/// What a [`Link`] stands for.
#[derive(Clone, Copy)]
pub enum LinkKind {
    /// The line leads from an actor to one that it switches on.
    Wire,
    /// The line is one leg of an actor's route.
    Route,
}

/// One actor, as the viewers show it.
pub struct ActorDescription {
    /// Its collision box.
    pub rect: Rect,
    /// What sort of actor it is, which decides the colour of its box.
    pub style: ActorStyle,
    /// The words above its box. They may be empty.
    pub label: String,
    /// Its name in the list beside the picture. An actor without one is left out of the list.
    pub title: Option<String>,
    /// Its state and its health, for that list.
    pub status: String,
}

/// The sorts of actor that the viewers tell apart by colour.
#[derive(Clone, Copy)]
pub enum ActorStyle {
    /// A player controls it.
    Hero,
    /// It is a zone that steers the camera.
    CameraZone,
    /// It is an enemy or a shot.
    Harmful,
    /// It is anything else.
    Plain,
}

/// The names of whatever a sprite shows.
pub struct SpriteName {
    /// The name that it shares with others of its kind, such as `coin`.
    pub class: String,
    /// The name that tells it from them, such as `coin #4`.
    pub title: String,
}

impl SpriteName {
    /// Names something that cannot be told from others of its kind.
    pub fn plain(name: impl Into<String>) -> Self {
        let class = name.into();
        Self { title: class.clone(), class }
    }
}
