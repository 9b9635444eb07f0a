//! Writes to the terminal, which takes some characters for commands. A stranger's file must not be able to send those.

use std::fmt::Display;
use std::io::Write;

/// Returns a text with its control characters written out, as `\u001b`, but for line breaks and tabs. JSON stays JSON.
pub fn harmless(text: impl Display) -> String {
    let mut harmless = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() && letter != '\n' && letter != '\t' {
            harmless += &format!("\\u{:04x}", u32::from(letter));
        } else {
            harmless.push(letter);
        }
    }
    harmless
}

/// Writes a line to standard error. If nobody is reading any more, the program goes on, since it may have files to finish.
pub fn say(line: impl Display) {
    writeln!(std::io::stderr(), "{}", harmless(line)).ok();
}
