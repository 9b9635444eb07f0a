//! Writes the definition file by which editors that know Rhai complete our functions and show what they do.

use super::Interpreter;
use super::api::Entry;
use crate::rules::RulesVersion;

const GLOBALS: [(&str, &str, &str); 9] = [
    ("hero", "Actor", "The hero. Of several, an actor's script has the nearest, and any other the first."),
    ("hero1", "Actor", "The first player's actor."),
    ("hero2", "Actor", "The second player's actor."),
    ("hero3", "Actor", "The third player's actor."),
    ("hero4", "Actor", "The fourth player's actor."),
    ("level", "map", "Fields that last until the level is left, and the map's properties."),
    ("game", "map", "Fields that last from level to level, and go into a saved game."),
    ("saved", "map", "Fields that last after the player quits, whatever the save slot."),
    ("screen", "map", "Fields that last while a script's screen is showing."),
];

/// Returns the text of a `.d.rhai` file for the newest rules.
pub(crate) fn definitions() -> String {
    let mut file = String::from(
        "/// What Tilebeam offers to scripts. `tilebeam new` writes this file, for editors alone.\nmodule static;\n",
    );
    for (name, kind, doc) in GLOBALS {
        file += &format!("\n/// {doc}\nconst {name}: {kind};\n");
    }
    for entry in Interpreter::new(Default::default(), RulesVersion::NEWEST).manual.0 {
        match entry {
            Entry::Heading(heading) => file += &format!("\n// {heading}\n"),
            Entry::Function { name, arguments, doc } => {
                let typed: Vec<String> =
                    arguments.iter().map(|argument| format!("{argument}: {}", type_of(argument))).collect();
                file += &format!("\n/// {}\nfn {name}({}) -> ?;\n", doc.trim(), typed.join(", "));
            }
            Entry::Property { name, doc } | Entry::Field { name, doc } => {
                file += &format!("\n/// {}\nfn get {name}(actor: Actor) -> ?;\n", doc.trim());
                if !doc.contains("Read only") {
                    file += &format!("\n/// {}\nfn set {name}(actor: Actor, value: ?);\n", doc.trim());
                }
            }
        }
    }
    file
}

/// Any number may be whole or not, so only the actors are worth a type. It tells an editor what may follow `me.`.
fn type_of(argument: &str) -> &'static str {
    if matches!(argument, "actor" | "other" | "parent" | "hero") { "Actor" } else { "?" }
}
