//! The drop-down console of a whole game. It has the kit's commands, and runs any other line as script.

use super::Flow;
use crate::console::{Reply, Tick};
use crate::kit::{COMMAND_HELP, Command, CommandError};
use crate::math::Point;
use crate::rom::Rom;

/// The last line of the help.
const SCRIPT_HELP: &str = "Anything else is run as script, such as all(\"coin\").len()";

fn help() -> String {
    format!("{COMMAND_HELP}\n{SCRIPT_HELP}")
}

impl Flow {
    pub(super) fn run_command(&mut self, tick: &mut Tick, line: &str) -> Result<Reply, CommandError> {
        let rom = tick.rom();
        match Command::parse(line)? {
            Command::Help => Ok(Reply::text(help())),
            Command::Inspect(wanted) => self.inspect(rom, wanted),
            Command::Teleport(feet) => {
                self.platformer.teleport(rom, feet);
                self.inspect(rom, "")
            }
            Command::Spawn { class, center } => {
                let center = center.unwrap_or_else(|| self.default_spawn_place(rom));
                Ok(self.spawn(tick, class, center))
            }
            Command::Set { property, value } => Ok(self.platformer.set_hero_property(rom, property, value)),
            Command::WrongArguments => Ok(Reply::error(help())),
            Command::Script(script) => Ok(self.evaluate(tick, script)),
        }
    }

    /// Describes an actor as the kit does, and adds the fields that scripts have given it.
    fn inspect(&self, rom: &Rom, wanted: &str) -> Result<Reply, CommandError> {
        let platformer = self.shown_level().ok_or(CommandError::NoLevel)?;
        platformer.inspect(rom, wanted, |actor| match self.memory.fields(actor) {
            Some(fields) => fields.describe().collect(),
            None => Vec::new(),
        })
    }

    fn default_spawn_place(&self, rom: &Rom) -> Point {
        match self.shown_level() {
            Some(platformer) => platformer.place_ahead_of_hero(rom),
            None => self.platformer.camera().view(rom).center(),
        }
    }

    /// Makes an actor by way of a script, so that scripted classes can be made too.
    fn spawn(&mut self, tick: &mut Tick, class: &str, center: Point) -> Reply {
        let Point { x, y } = center;
        let reply = self.evaluate(tick, &format!("let it = create({class:?}, {x}, {y}); it.temporary = false;"));
        if reply.is_error { reply } else { Reply::text(format_args!("made {class} at {x},{y}")) }
    }

    /// Runs a line of script. It works in a game that has no scripts, too.
    fn evaluate(&mut self, tick: &mut Tick, line: &str) -> Reply {
        // The line runs even if an error has stopped the game, and a mistake in it does not stop the game.
        match self.runtime.evaluate(&mut self.platformer, &mut self.memory, tick, line) {
            Ok(value) => Reply::text(value),
            Err(error) => Reply::error(error),
        }
    }
}
