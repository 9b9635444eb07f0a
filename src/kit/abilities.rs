//! What the hero can do and what he carries: his tuning as it changes in play, upgrades, and whatever requires them.

use tilebeam::{Actor, Button, Fx, Handle, Input, Name, Rect, Rom};

use super::actors::{Role, later_properties};
use super::interludes::Interlude;
use super::particles::Burst;
use super::talk::Dialogue;
use super::tuning::{Sources, Tuning};
use super::vocabulary::{self, Holds, Kind, Prop};
use super::{Context, Platformer};

/// Hearts that are won in play may go beyond what a map can set, up to this many.
const MAX_HEARTS: i32 = 9999;
pub(crate) const MAX_ITEMS: usize = 1024;
const HEART: Name = Name::new("heart");
/// A gate notices a hero who is within this many sixteenths of a tile.
const GATE_REACH: i32 = 4;

/// Returns the hero's property that a word stands for, if any.
pub(crate) fn ability(rom: &Rom, word: Name) -> Option<&'static Prop> {
    let word = if word == HEART { vocabulary::HERO_HEALTH.name.into() } else { word };
    vocabulary::hero_props(rom.rules()).find(|prop| word == prop.name)
}

/// Lists the abilities and the items that an actor requires.
pub(super) fn requirements<'a>(rom: &'a Rom, actor: &Actor<Role>) -> impl Iterator<Item = &'a str> + use<'a> {
    vocabulary::listed(vocabulary::REQUIRES.text(later_properties(rom, actor)))
}

impl Platformer {
    /// Returns one of the hero's properties as it is now, in the units of a map. A flag is 1 or 0.
    pub(crate) fn hero_property(&self, rom: &Rom, prop: &Prop) -> Fx {
        Sources::new(rom, &self.tuned, self.area).value(prop)
    }

    /// Sets one of the hero's properties to the nearest value that it can have. With none, the map's holds again.
    pub(crate) fn tune(&mut self, rom: &Rom, prop: &Prop, value: Option<Fx>) {
        let is_hearts = prop.name == vocabulary::HERO_HEALTH.name && rom.rules().has_adventure_properties();
        self.tuned.retain(|(known, _)| *known != prop.name);
        if let Some(mut value) = value {
            if let Holds::Number { least, most, .. } = prop.holds {
                value =
                    value.clamp(Fx::from_f64(least), if is_hearts { MAX_HEARTS.into() } else { Fx::from_f64(most) });
            }
            self.tuned.push((prop.name.into(), value));
        }
        self.refresh_tuning(rom);
        if is_hearts {
            self.fit_hearts(false);
        }
    }

    pub(crate) fn max_hearts(&self) -> i32 {
        self.tuning.health
    }

    pub(super) fn refresh_tuning(&mut self, rom: &Rom) {
        self.tuning = Tuning::new(rom, &self.tuned, self.area);
    }

    /// Gives the heroes as many hearts as the tuning has, and perhaps fills them.
    pub(super) fn fit_hearts(&mut self, heals: bool) {
        for player in 0..Input::MAX_PLAYERS {
            if let Some(hero) = self.player(player).and_then(|hero| self.world.get_mut(hero))
                && let Some(health) = &mut hero.health
            {
                health.most = self.tuning.health;
                health.points = if heals { health.most } else { health.points.min(health.most) };
            }
        }
    }

    /// Whether the hero has an ability or an item. He has a number, such as `lamp`, once it has been granted.
    pub(crate) fn has(&self, rom: &Rom, word: Name) -> bool {
        match ability(rom, word) {
            Some(prop) if matches!(prop.holds, Holds::Flag(_)) => self.hero_property(rom, prop) != Fx::ZERO,
            _ => self.items.contains(&word),
        }
    }

    /// Lists what has been granted, in the order in which it was.
    pub(crate) fn items(&self) -> &[Name] {
        &self.items
    }

    /// Gives the hero an ability or an item, or adds to one of his numbers.
    pub(crate) fn grant(&mut self, rom: &Rom, word: Name, amount: Fx) {
        if !self.items.contains(&word) && self.items.len() < MAX_ITEMS {
            self.items.push(word);
        }
        let Some(prop) = ability(rom, word) else { return };
        let value = if let Holds::Flag(_) = prop.holds { Fx::ONE } else { self.hero_property(rom, prop) + amount };
        self.tune(rom, prop, Some(value));
        if prop.name == vocabulary::HERO_HEALTH.name {
            self.fit_hearts(true);
        }
    }

    /// Takes an ability or an item away. A number goes back to what the map has.
    pub(crate) fn revoke(&mut self, rom: &Rom, word: Name) {
        self.items.retain(|&item| item != word);
        if let Some(prop) = ability(rom, word) {
            self.tune(rom, prop, matches!(prop.holds, Holds::Flag(_)).then_some(Fx::ZERO));
        }
    }

    /// Returns whether the hero has all that an actor requires, or `None` if it requires nothing.
    pub(super) fn meets_requirement(&self, rom: &Rom, handle: Handle) -> Option<bool> {
        let mut words = requirements(rom, self.world.get(handle)?).peekable();
        words.peek()?;
        Some(words.all(|word| self.has(rom, word.into())))
    }

    /// Returns the coins that an upgrade costs.
    pub(super) fn price(&self, rom: &Rom, upgrade: Handle) -> u32 {
        let price = self.world.get(upgrade).map(|actor| vocabulary::PRICE.number(later_properties(rom, actor)));
        price.unwrap_or_default().round().unsigned_abs()
    }

    /// Returns the upgrade that a hero who is at some place could buy.
    pub(super) fn offer_at(&self, rom: &Rom, place: Rect) -> Option<Handle> {
        let is_for_sale = |&upgrade: &Handle| {
            self.price(rom, upgrade) > 0 && self.world.get(upgrade).is_some_and(|actor| actor.data.on)
        };
        self.find_near(place, Kind::Upgrade).filter(is_for_sale)
    }

    pub(super) fn buy(&mut self, context: &mut Context, upgrade: Handle) {
        match self.coins.checked_sub(self.price(context.rom, upgrade)) {
            Some(left) => {
                self.coins = left;
                self.collect_upgrade(context, upgrade);
            }
            None => context.tick.emit("locked"),
        }
    }

    pub(super) fn collect_upgrade(&mut self, context: &mut Context, upgrade: Handle) {
        let Some(actor) = self.world.get(upgrade) else { return };
        let properties = later_properties(context.rom, actor);
        let word = Name::new(vocabulary::GRANTS.text(properties).trim());
        self.grant(context.rom, if word.is_empty() { HEART } else { word }, vocabulary::AMOUNT.number(properties));
        // The actor is about to go, so its words are taken from it.
        self.request_interlude(context, Interlude::Dialogue(Box::new(Dialogue::of_object(properties))));
        self.remove_with_effect(context, upgrade, Burst::Sparks, "upgrade");
        context.stand_in_sound("upgrade", "powerup");
    }

    /// Opens a gate for a hero who has come with what it requires, or else tells him its text, once for each visit.
    pub(super) fn try_gate(&mut self, context: &mut Context, gate: Handle) {
        let Some(has_all) = self.meets_requirement(context.rom, gate) else { return };
        let reach = context.px(GATE_REACH);
        let Some(near) = self.rect_of(gate).map(|rect| rect.grown(reach, reach)) else { return };
        let is_within =
            |margin: i32| self.players().any(|(_, hero)| hero.body.rect.overlaps(near.grown(margin, margin)));
        let has_come = is_within(0);
        let has_left = !is_within(2 * context.level.tile());
        let Some(actor) = self.world.get_mut(gate) else { return };
        if has_come && has_all {
            let needs = vocabulary::NEEDS.number(later_properties(context.rom, actor)).round();
            actor.data.power = actor.data.power.max(needs);
        } else if has_left {
            actor.data.wait = 0;
        } else if has_come && actor.data.wait == 0 && !actor.data.on {
            actor.data.wait = 1;
            context.tick.emit("locked");
            self.request_interlude(context, Interlude::Text(gate));
        }
    }

    /// Lists what the buttons do for this hero, each by its key among the stock words.
    pub(crate) fn controls(&self) -> Vec<(Button, &'static str)> {
        let tuning = &self.tuning;
        let controls = [
            (Button::A, "jump", self.heroes[0].as_ref().is_some_and(|hero| !hero.top_down)),
            (Button::B, "attack", tuning.moves.attack),
            (Button::B, "run", tuning.run != tuning.walk),
            (if tuning.moves.attack { Button::Y } else { Button::B }, "shoot", tuning.shoot),
            (Button::X, "dash", tuning.dash),
            (Button::Down, "crouch", tuning.moves.crouch),
        ];
        controls.into_iter().filter(|&(.., is_on)| is_on).map(|(button, word, _)| (button, word)).collect()
    }
}
