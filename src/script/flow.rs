//! The functions for buttons, sound, sequences and the course of the game.

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use super::api::{Api, functions};
use super::context::{Context, Deferred};
use super::error::ScriptError;
use super::memory::Exit;
use super::steps::Until;
use crate::input::{Button, Buttons, Pad};
use crate::kit::Request;
use crate::math::{Name, Rect, composed};

impl Context {
    /// Scripts count players from 1. One who does not exist holds nothing.
    fn pad(&self, player: u32) -> Pad {
        let Some(index) = player.checked_sub(1) else { return Pad::default() };
        self.pads.get(index as usize).copied().unwrap_or_default()
    }
}

/// Refuses the name of a sound or a song that the game does not have. The empty name stands for silence.
fn check_sound<'a>(
    what: &'static str,
    name: Name,
    known: impl Iterator<Item = &'a Name> + Clone,
) -> Result<(), ScriptError> {
    if name.is_empty() || known.clone().any(|other| *other == name) {
        return Ok(());
    }
    // A name that starts with `#` was made up for a file that a map refers to.
    let suggestible = known.map(Name::as_str).filter(|name| !name.starts_with('#'));
    Err(ScriptError::unknown(what, name.as_str(), suggestible))
}

pub(super) fn register(api: &mut Api) {
    api.heading("Buttons");
    functions! { api, since ONE, |context, shared|
        /// Whether the player of `hero` holds a button: `"up"`, `"down"`, `"left"`, `"right"`, `"a"`, `"b"`, `"x"`, `"y"`, `"l"`, `"r"`, `"start"` or `"select"`.
        fn held(button: Button) { context.own_pad().held(button) }
        /// The same for one player, counted from 1.
        fn held(button: Button, player: u32) { context.pad(player).held(button) }
        /// Whether it went down on this tick.
        fn pressed(button: Button) { context.own_pad().pressed(button) }
        /// The same for one player, counted from 1.
        fn pressed(button: Button, player: u32) { context.pad(player).pressed(button) }
        /// Whether it came up on this tick.
        fn released(button: Button) { context.own_pad().released(button) }
        /// The same for one player, counted from 1.
        fn released(button: Button, player: u32) { context.pad(player).released(button) }
        /// -1, 0 or 1, as the player of `hero` holds left or right.
        fn pad_x() { context.own_pad().x() }
        /// The same for up and down.
        fn pad_y() { context.own_pad().y() }
        /// Takes the hero from the player, and holds buttons such as `"right+a"` for it; `""` holds none.
        fn steer(buttons: Buttons) { context.request(Request::Steer(Some(buttons))) }
        /// Gives the hero back.
        fn steer() { context.request(Request::Steer(None)) }
        /// Shakes the pad of one player, counted from 1, with a strength in percent.
        fn rumble(player: u32, strength: u32, ticks: u32) {
            context.deferred.push(Deferred::Rumble((player as usize).wrapping_sub(1), strength.min(100) as u8, ticks.min(60) as u8))
        }
    }

    api.heading("The pointer, which is the mouse or a finger, in screen pixels");
    functions! { api, since TWO, |context, shared|
        /// Where it is across the screen, or -1 if it is not on it.
        fn pointer_x() { context.pointer.at().or(context.pointer.clicked()).map_or(-1, |at| at.x) }
        /// The same, downwards.
        fn pointer_y() { context.pointer.at().or(context.pointer.clicked()).map_or(-1, |at| at.y) }
        /// Whether it is down.
        fn pointer_held() { context.pointer.held() }
        /// Whether it went down on this tick.
        fn pointer_pressed() { context.pointer.pressed() }
        /// Whether it has moved, gone down or come up within a box on this tick. Let a menu's cursor follow this.
        fn pointed(x: i32, y: i32, w: i32, h: i32) { context.pointer.stirred().is_some_and(|at| Rect::new(x, y, w, h).contains(at)) }
        /// Whether it came up on this tick.
        fn clicked() { context.pointer.released() }
        /// The same, within a box.
        fn clicked(x: i32, y: i32, w: i32, h: i32) { context.pointer.clicked().is_some_and(|at| Rect::new(x, y, w, h).contains(at)) }
    }

    api.heading("Sound");
    functions! { api, since ONE, |context, shared|
        /// Plays a stock effect, or one of the manifest's.
        fn sound(name: Name) {
            check_sound("sound", name, context.rom()?.contents().sounds.effects())?;
            context.deferred.push(Deferred::Sound(name))
        }
        /// Fades to one of the manifest's songs, or with `""` to silence, for the rest of the level.
        fn music(name: Name) {
            check_sound("song", name, context.rom()?.contents().sounds.songs())?;
            context.deferred.push(Deferred::Music(name))
        }
    }

    api.heading("Sequences");
    functions! { api, since ONE, |context, shared|
        /// Starts an array of steps, in place of any that this actor, level or game was running. `[]` stops them.
        fn sequence(steps: Array) { context.start_sequence(shared, &steps, false)? }
        /// The same, over and over.
        fn cycle(steps: Array) { context.start_sequence(shared, &steps, true)? }
        /// A step that calls a function on each tick until it gives true.
        fn wait_for(test: FnPtr) {
            context.read_function(shared, &test, true)?;
            Dynamic::from(Until(test))
        }
        /// Whether this script's sequence has steps left.
        fn busy() {
            let sequence = &context.memory.state_of(context.owner).sequence;
            sequence.is_under_way() || sequence.repeats
        }
    }

    api.heading("The game");
    functions! { api, since ONE, |context, shared|
        /// Ticks for which the level has been played.
        fn ticks() { context.game.ticks() }
        /// Stops the level and shows text until the player has read it. An empty line starts a new page.
        fn say(text: ImmutableString) {
            shared.spend(text.len());
            context.request(Request::Say(text.into()))
        }
        /// Puts a name among the tick's events, for the level's and the game's `on_event` and for traces.
        fn emit(event: Name) { context.deferred.push(Deferred::Emit(event)) }
        /// Ends the level as its goal would.
        fn win() { context.request(Request::Win) }
        /// The same, but goes straight on to the next level or the credits, without showing the results.
        fn finish() {
            context.request(Request::Win);
            context.memory.exit = Some(Exit::Onward)
        }
        /// Ends the game with the game over screen.
        fn lose() { context.memory.exit = Some(Exit::Lost) }
        /// Leaves for the level of this name.
        fn go_to(level: ImmutableString) {
            let rom = context.rom()?;
            let unknown = || ScriptError::unknown("level", &level, rom.level_names());
            let number = rom.level_names().position(|name| composed(name) == composed(&level)).ok_or_else(unknown)?;
            context.memory.exit = Some(Exit::To(number))
        }
        /// The name of the level: that of its file, without the ending.
        fn level_name() { context.rom()?.stage().name.clone() }
        /// A whole number from `least` to `most`, both included. The same seed and buttons give the same numbers.
        fn random(least: i32, most: i32) { context.rng.range(least..=most) }
        /// A number from 0 up to 1.
        fn random() {
            // An f64 holds 53 bits exactly, so that many are taken.
            (context.rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
        }
    }
}
