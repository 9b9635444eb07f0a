//! The hero as scripts see him: his tuning, what he carries, and taking over his movement.

use rhai::Dynamic;

use super::actors::ActorRef;
use super::api::{Api, documented, functions};
use super::context::{Context, Deferred};
use super::convert::{Distance, FromScript, ToScript};
use super::error::{ScriptError, WrongValue};
use crate::console::Data;
use crate::kit::vocabulary::{self, Holds, Kind, Prop};
use crate::kit::{MAX_ITEMS, ability};
use crate::level::Value;
use crate::math::{Fx, Name};
use crate::rules::RulesVersion;
use crate::world::Handle;

/// A field of the hero that the kit keeps, rather than a script.
#[derive(Clone, Copy)]
pub(super) enum HeroField {
    Tuning(&'static Prop),
    RespawnX,
    RespawnY,
    Attacking,
    Blow,
}

/// The fields of the hero that are not named after one of his properties in Tiled.
const OTHER_FIELDS: [(&str, HeroField, &str); 5] = [
    (
        "max_health",
        HeroField::Tuning(&vocabulary::HERO_HEALTH),
        documented("How many hearts he has when they are full."),
    ),
    ("respawn_x", HeroField::RespawnX, documented("Where his feet come back after a death, in map pixels.")),
    ("respawn_y", HeroField::RespawnY, documented("The same, downwards.")),
    ("attacking", HeroField::Attacking, documented("Whether he is in the middle of a swing. Read only.")),
    ("blow", HeroField::Blow, documented("Which blow of the combo that is, from 1, or 0 with no swing. Read only.")),
];

/// Lists each field of the hero, with its name and its line of the manual.
pub(super) fn hero_fields() -> impl Iterator<Item = (&'static str, HeroField, &'static str)> {
    // In a script, `health` is what he has left.
    let props = vocabulary::hero_props(RulesVersion::NEWEST).filter(|prop| prop.name != vocabulary::HERO_HEALTH.name);
    props.map(|prop| (prop.name, HeroField::Tuning(prop), prop.doc)).chain(OTHER_FIELDS)
}

/// A number as a script gets it from Tiled: whole if it can be.
pub(super) fn number(value: Fx) -> Dynamic {
    Data::of_property(&Value::Number(value), &|_| None).value()
}

impl Context {
    /// Returns the field of this name, if the actor is a hero and the kit keeps one.
    pub(super) fn hero_field(&self, actor: ActorRef, name: &str) -> Option<HeroField> {
        let is_hero = || self.game.world().get(actor.handle?).filter(|actor| actor.data.kind == Kind::Hero);
        if !self.scripts.vocabulary.includes(RulesVersion::TWO) || !(actor.is_hero || is_hero().is_some()) {
            return None;
        }
        hero_fields().find(|(known, ..)| known.eq_ignore_ascii_case(name)).map(|(_, field, _)| field)
    }

    pub(super) fn get_hero_field(&mut self, hero: Option<Handle>, field: HeroField) -> Result<Dynamic, ScriptError> {
        Ok(match field {
            HeroField::Tuning(prop) => {
                let value = self.game.hero_property(self.rom()?, prop);
                if let Holds::Flag(_) = prop.holds { (value != Fx::ZERO).into() } else { number(value) }
            }
            HeroField::RespawnX => self.game.respawn_point().x.to_script(),
            HeroField::RespawnY => self.game.respawn_point().y.to_script(),
            HeroField::Attacking => hero.and_then(|hero| self.game.blow(hero)).is_some().into(),
            HeroField::Blow => hero.and_then(|hero| self.game.blow(hero)).map_or(0, |blow| blow as i64 + 1).into(),
        })
    }

    pub(super) fn set_hero_field(&mut self, field: HeroField, name: &str, value: &Dynamic) -> Result<(), ScriptError> {
        let wrong = |cause: WrongValue| ScriptError::Field { name: name.into(), cause };
        match field {
            HeroField::Tuning(prop) => {
                let value = match prop.holds {
                    _ if value.is_unit() => None,
                    Holds::Flag(_) => Some(Fx::int(bool::read(value).map_err(wrong)?.into())),
                    _ => Some(Distance::read(value).map_err(wrong)?.0),
                };
                let rom = self.rom()?.clone();
                self.game.tune(&rom, prop, value);
            }
            HeroField::RespawnX => self.game.respawn_point().x = i32::read(value).map_err(wrong)?,
            HeroField::RespawnY => self.game.respawn_point().y = i32::read(value).map_err(wrong)?,
            HeroField::Attacking => return Err(ScriptError::ReadOnly("attacking")),
            HeroField::Blow => return Err(ScriptError::ReadOnly("blow")),
        }
        Ok(())
    }

    fn grant(&mut self, word: Name, amount: Fx) -> Result<(), ScriptError> {
        let rom = self.rom()?.clone();
        if self.game.items().len() == MAX_ITEMS && !self.game.items().contains(&word) {
            return Err(ScriptError::TooManyItems(MAX_ITEMS));
        }
        self.game.grant(&rom, word, amount);
        self.deferred.push(Deferred::Emit(Name::new("grant")));
        Ok(())
    }
}

/// Lists the words that `grant` and `grants` know as abilities.
pub(crate) fn ability_names(rules: RulesVersion) -> impl Iterator<Item = &'static str> + Clone {
    vocabulary::hero_props(rules).map(|prop| prop.name).chain(["heart"])
}

pub(super) fn register(api: &mut Api) {
    if !api.has(RulesVersion::TWO) {
        return;
    }
    api.heading("The hero's own properties. They hold for all the players and for the rest of the game, and `()` gives one back to the map");
    for (name, _, doc) in hero_fields() {
        api.document_field(name, doc);
    }

    api.heading("The hero");
    functions! { api, since TWO, |context, shared|
        /// Whether he has an ability such as `"dash"`, or an item.
        fn has(name: Name) { context.game.has(context.rom()?, name) }
        /// Gives what an `upgrade` would: an ability, a `"heart"`, or an item with a name of your own.
        fn grant(name: Name) { context.grant(name, Fx::ONE)? }
        /// The same, adding an amount to his hearts or to a number such as `"lamp"`.
        fn grant(name: Name, amount: Distance) { context.grant(name, amount.0)? }
        /// Takes an ability or an item away.
        fn revoke(name: Name) {
            let rom = context.rom()?.clone();
            context.game.revoke(&rom, name)
        }
        /// An array of the items that he has been given, oldest first, without the abilities.
        fn items() {
            shared.spend(context.game.items().len());
            let rom = context.rom()?;
            context.game.items().iter().copied().filter(|&item| ability(rom, item).is_none()).collect::<Vec<_>>()
        }
        /// Puts him in a state of your own, in which he ignores the buttons and moves by `vx`, `vy` and `gravity`. He shows the sprite `hero-STATE` if there is one. Being hurt ends it.
        fn take_over(hero: Option<Handle>, state: Name) {
            let rom = context.rom()?.clone();
            if hero.is_some_and(|hero| !context.game.take_over(&rom, hero, state)) {
                return Err(ScriptError::NotAHero.into());
            }
        }
        /// Lets him obey the buttons again, with his usual gravity.
        fn hand_back(hero: Option<Handle>) {
            if let Some(hero) = hero {
                context.game.hand_back(hero);
            }
        }
    }
}
