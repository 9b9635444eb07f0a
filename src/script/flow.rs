//! The functions for buttons, sound, sequences and the course of the game.

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use super::api::{Api, Argument, functions};
use super::context::{Context, Order};
use super::memory::{Exit, Sequence, Step};
use crate::input::{Button, Buttons, Pad};
use crate::kit::Request;
use crate::math::{Name, quoted, suggestion};

/// A step that waits for a function to give true.
#[derive(Clone)]
struct Until(usize);

impl Context {
    fn pad(&self, player: u32) -> Pad {
        player.checked_sub(1).and_then(|index| self.pads.get(index as usize)).copied().unwrap_or_default()
    }

    fn function(&self, function: &FnPtr) -> Result<usize, String> {
        let mut known = self.scripts.all.get(self.script).into_iter().flat_map(|outline| &outline.functions);
        known
            .position(|(name, arguments)| name == function.fn_name() && *arguments <= 1)
            .ok_or_else(|| "a step's function must be in the same script, and take `me` or nothing".into())
    }

    fn start_sequence(&mut self, steps: &[Dynamic], repeats: bool) -> Result<(), String> {
        let step = |step: &Dynamic| match () {
            () if step.is_string() => Ok(Step::Say(step.to_string())),
            () if step.is::<FnPtr>() => self.function(&FnPtr::read(step)?).map(Step::Call),
            () => step.read_lock::<Until>().map(|until| Step::Until(until.0)).map_or_else(
                || {
                    u32::read(step).map(Step::Wait).map_err(|_| {
                        "a step is a count of ticks, text, a function such as `|| shake(9)`, or `wait_for(…)`".into()
                    })
                },
                Ok,
            ),
        };
        let steps = steps.iter().map(step).collect::<Result<_, String>>()?;
        let sequence = &mut self.memory.mind(self.owner).sequence;
        let old = std::mem::replace(
            sequence,
            Sequence { steps, repeats, edition: sequence.edition.wrapping_add(1), ..Sequence::default() },
        );
        let change = sequence.weight() as isize - old.weight() as isize;
        self.memory.gain(change)
    }
}

fn known<'a>(what: &str, name: Name, known: impl Iterator<Item = &'a Name> + Clone) -> Result<Name, String> {
    if name.is_empty() || known.clone().any(|other| *other == name) {
        return Ok(name);
    }
    let known = known.map(Name::as_str).filter(|name| !name.starts_with('#'));
    Err(format!("there is no {what} {}; {}", quoted(name.as_str()), suggestion(name.as_str(), known)))
}

pub(super) fn register(api: &mut Api) {
    api.heading("Buttons");
    functions! { api, |cx, shared|
        /// Whether player 1 holds a button: `"up"`, `"down"`, `"left"`, `"right"`, `"a"`, `"b"`, `"x"`, `"y"`, `"l"`, `"r"`, `"start"` or `"select"`.
        fn held(button: Button) { cx.pad(1).held(button) }
        /// The same for player 1 or 2.
        fn held(button: Button, player: u32) { cx.pad(player).held(button) }
        /// Whether it went down on this tick.
        fn pressed(button: Button) { cx.pad(1).pressed(button) }
        /// The same for player 1 or 2.
        fn pressed(button: Button, player: u32) { cx.pad(player).pressed(button) }
        /// Whether it came up on this tick.
        fn released(button: Button) { cx.pad(1).released(button) }
        /// The same for player 1 or 2.
        fn released(button: Button, player: u32) { cx.pad(player).released(button) }
        /// -1, 0 or 1, as player 1 holds left or right.
        fn pad_x() { cx.pad(1).x() }
        /// The same for up and down.
        fn pad_y() { cx.pad(1).y() }
        /// Takes the hero from the player, and holds buttons such as `"right+a"` for it; `""` holds none.
        fn steer(buttons: Buttons) { cx.ask(Request::Steer(Some(buttons))) }
        /// Gives the hero back.
        fn steer() { cx.ask(Request::Steer(None)) }
        /// Shakes the pad of player 1 or 2, with a strength in percent.
        fn rumble(player: u32, strength: u32, ticks: u32) {
            cx.orders.push(Order::Rumble((player as usize).wrapping_sub(1), strength.min(100) as u8, ticks.min(60) as u8))
        }
    }

    api.heading("Sound");
    functions! { api, |cx, shared|
        /// Plays a stock effect, or one of the manifest's.
        fn sound(name: Name) {
            let name = known("sound", name, cx.rom()?.contents().sounds.effects())?;
            cx.orders.push(Order::Sound(name))
        }
        /// Fades to one of the manifest's songs, or with `""` to silence, for the rest of the level.
        fn music(name: Name) {
            let name = known("song", name, cx.rom()?.contents().sounds.songs())?;
            cx.orders.push(Order::Music(name))
        }
    }

    api.heading("Sequences");
    functions! { api, |cx, shared|
        /// Starts an array of steps, in place of any that this actor, level or game was running. `[]` stops them.
        fn sequence(steps: Array) { cx.start_sequence(&steps, false)? }
        /// The same, over and over.
        fn cycle(steps: Array) { cx.start_sequence(&steps, true)? }
        /// A step that calls a function on each tick until it gives true.
        fn wait_for(test: FnPtr) { Dynamic::from(Until(cx.function(&test)?)) }
        /// Whether this script's sequence has steps left.
        fn busy() {
            let sequence = &cx.memory.mind(cx.owner).sequence;
            sequence.wait > 0 || sequence.next < sequence.steps.len() || sequence.repeats
        }
    }

    api.heading("The game");
    functions! { api, |cx, shared|
        /// Ticks for which the level has been played.
        fn ticks() { cx.game.ticks() }
        /// Stops the level and shows text until the player has read it. An empty line starts a new page.
        fn say(text: ImmutableString) {
            shared.spend(text.len());
            cx.ask(Request::Say(text.into()))
        }
        /// Puts a name among the tick's events, for the level's and the game's `on_event` and for traces.
        fn emit(event: Name) { cx.orders.push(Order::Emit(event)) }
        /// Ends the level as its goal would.
        fn win() { cx.ask(Request::Win) }
        /// The same, but goes straight on to the next level or the credits, without showing the results.
        fn finish() {
            cx.ask(Request::Win);
            cx.memory.exit = Some(Exit::Onward)
        }
        /// Ends the game with the game over screen.
        fn lose() { cx.memory.exit = Some(Exit::Lost) }
        /// Leaves for the level of this name.
        fn go_to(level: ImmutableString) {
            let rom = cx.rom()?;
            let unknown = || format!("there is no level {}; {}", quoted(&level), suggestion(&level, rom.level_names()));
            let number = rom.level_names().position(|name| name == level.as_str()).ok_or_else(unknown)?;
            cx.memory.exit = Some(Exit::To(number))
        }
        /// The name of the level: that of its file, without the ending.
        fn level_name() { cx.rom()?.stage().name.clone() }
        /// A whole number from `least` to `most`, both included. The same seed and buttons give the same numbers.
        fn random(least: i32, most: i32) { cx.rng.range(least..=most) }
        /// A number from 0 up to 1.
        fn random() { (cx.rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64 }
    }
}
