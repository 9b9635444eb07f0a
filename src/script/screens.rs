//! The functions for pausing, the menus, the status bar and the save slots.
//!
//! Those belong to the game around the level, which scripts cannot reach. So it lends them [`Facts`], and they leave it
//! [`Order`]s.

use rhai::Dynamic;
use serde::{Deserialize, Serialize};

use super::actors::picture;
use super::api::{Api, functions};
use super::context::Context;
use super::convert::{ToScript, map_of};
use super::error::ScriptError;
use super::memory::Owner;
use super::shapes::Shape;
use crate::console::{BestTimes, Data};
use crate::math::Name;

const MAX_ORDERS: usize = 32;
const MAX_STATUS_CHARACTERS: usize = 100;

/// What `choose` takes: the entries of the stock menus, and the ways into the other screens.
pub(crate) const ENTRIES: [&str; 16] = [
    "start", "continue", "new_game", "levels", "options", "credits", "quit", "resume", "restart", "retry", "leave",
    "map", "language", "back", "next", "pause",
];

/// What scripts can know of the game around the level.
#[derive(Default)]
pub(crate) struct Facts {
    pub best: BestTimes,
    pub lives: Option<u32>,
    /// The stock screen that a script is standing in for, and the entries that its menu would have.
    pub screen: Name,
    pub menu: Vec<&'static str>,
}

/// What a script has asked of the game around the level. Slots count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Order {
    Choose(Name),
    Save,
    Load(u8),
    New(u8),
    Erase(u8),
}

impl Context {
    fn order(&mut self, order: Order) -> Result<(), ScriptError> {
        if self.memory.orders.contains(&order) {
            return Ok(());
        }
        if self.memory.orders.len() == MAX_ORDERS {
            return Err(ScriptError::TooManyOrders(MAX_ORDERS));
        }
        self.memory.orders.push(order);
        Ok(())
    }

    fn slot_count(&self) -> Result<u8, ScriptError> {
        Ok(self.rom()?.project().slots.max(1))
    }

    /// Turns the number that a script knows a slot by into ours.
    fn slot(&self, number: u32) -> Result<u8, ScriptError> {
        let count = self.slot_count()?;
        (0..count).find(|&slot| u32::from(slot) + 1 == number).ok_or(ScriptError::NoSuchSlot(count))
    }

    fn describe_slot(&self, slot: u8) -> Result<Dynamic, ScriptError> {
        let Some(saved) = self.memory.saved_game(slot) else { return Ok(Dynamic::UNIT) };
        let fields = saved.fields.0.iter().map(|(name, data)| (name.to_string(), data.clone()));
        Ok(map_of([
            ("level", saved.level.as_str().to_script()),
            ("title", self.words()?.translate(&saved.title).to_script()),
            ("hearts", saved.hearts.to_script()),
            ("coins", saved.place.coins.to_script()),
            ("ticks", saved.ticks.to_script()),
            ("game", Data::Map(fields.collect()).value()),
        ]))
    }

    fn add_status(&mut self, value: &Dynamic, icon: Option<Name>) -> Result<(), ScriptError> {
        let icon = icon.map(|name| picture(self.rom()?, name)).transpose()?;
        let text = self.words()?.translate(&value.to_string()).chars().take(MAX_STATUS_CHARACTERS).collect();
        self.add_shape(Shape::Status(icon, text))
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("[Screens](screens.md)");
    functions! { api, since TWO, |context, shared|
        /// Stops the level. The game's script, the map's and the one that calls this go on, but `ticks()` stands still.
        fn pause() {
            context.game.is_paused = true;
            if let Owner::Actor(actor) = context.owner {
                context.memory.pauser = Some(actor);
            }
        }
        /// Lets the level go on from the next tick. In a screen's script, it goes back to the level.
        fn resume() {
            context.game.is_paused = false;
            context.memory.pauser = None;
            if context.owner == Owner::Screen {
                context.order(Order::Choose(Name::new("resume")))?;
            }
        }
        /// Whether `pause` has stopped the level.
        fn paused() { context.game.is_paused }
        /// Opens the options.
        fn open_options() { context.order(Order::Choose(Name::new("options")))? }
        /// Closes the game.
        fn quit() { context.order(Order::Choose(Name::new("quit")))? }
        /// Does what [an entry of a stock menu](screens.md#entries) does, such as `"start"`, `"map"` or `"leave"`.
        fn choose(entry: Name) {
            if !ENTRIES.contains(&entry.as_str()) {
                return Err(ScriptError::unknown("entry", entry.as_str(), ENTRIES.into_iter()).into());
            }
            context.order(Order::Choose(entry))?
        }
        /// In a screen's script, an array of the entries that the stock screen would offer now.
        fn menu() { context.facts.menu.clone() }
        /// The lives that are left, or `()` in a game that does not count them.
        fn lives() { context.facts.lives }
        /// An array of the levels, each as `#{ name, title, best }`. `best` is in ticks, or `()` if it has not been won.
        fn levels() {
            let rom = context.rom()?;
            let words = context.words()?;
            shared.spend(20 * rom.project().levels);
            let describe = |(number, name): (usize, &str)| {
                let title = words.translate(rom.level_title(number).unwrap_or(name));
                let best = context.facts.best.get(name).copied();
                map_of([("name", name.to_script()), ("title", title.to_script()), ("best", best.to_script())])
            };
            rom.level_names().take(rom.project().levels).enumerate().map(describe).collect::<Vec<_>>()
        }
        /// Shows or hides the status bar, for the rest of the level.
        fn show_status(shown: bool) { context.game.shows_status = Some(shown) }
        /// In `on_draw`, adds any value to the status bar.
        fn status(value: Dynamic) { context.add_status(&value, None)? }
        /// The same, after a sprite.
        fn status(value: Dynamic, icon: Name) { context.add_status(&value, Some(icon))? }
    }

    api.heading("[Save slots](adventures.md#saving), which count from 1");
    functions! { api, since TWO, |context, shared|
        /// Saves the game in its slot, at the end of the tick.
        fn save_game() { context.order(Order::Save)? }
        /// Leaves for the game in a slot.
        fn load_game(slot: u32) {
            let index = context.slot(slot)?;
            context.memory.saved_game(index).ok_or(ScriptError::EmptySlot(slot))?;
            context.order(Order::Load(index))?
        }
        /// Starts a new game that will save to a slot.
        fn new_game(slot: u32) { context.order(Order::New(context.slot(slot)?))? }
        /// Empties a slot.
        fn erase_game(slot: u32) { context.order(Order::Erase(context.slot(slot)?))? }
        /// An array with each slot as `#{ level, title, hearts, coins, ticks, game }`, or as `()` if it is empty.
        fn slots() {
            let mut slots = Vec::new();
            for slot in 0..context.slot_count()? {
                shared.spend(20 + context.memory.saved_game(slot).map_or(0, |saved| saved.fields.weight()));
                slots.push(context.describe_slot(slot)?);
            }
            slots
        }
    }
}
