//! The table that the lessons about loop policies write.

use std::io::{self, Write};

use super::run::{Run, Step};
use super::simulation::{END_S, Variant};

/// Writes a row for each frame of each loop.
///
/// Every such table starts with the same columns. The lesson names its own in `extra_header`, and `finish_row` writes
/// them and the end of the line.
pub(super) fn write_frames(
    out: &mut dyn Write,
    loops: &[Variant<Run>],
    extra_header: &str,
    finish_row: impl Fn(&mut dyn Write, &Step) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(out, "policy,frame,real_s,game_s,updates,{extra_header}")?;
    for variant in loops {
        let policy = text_cell(&variant.policy);
        for (number, step) in variant.run.steps(END_S).enumerate() {
            let frame = step.frame;
            write!(out, "{policy},{number},{:.6},{:.6},{},", frame.real_s, frame.game_s, frame.updates)?;
            finish_row(out, &step)?;
        }
    }
    Ok(())
}

/// Makes a cell that a spreadsheet takes as text, and never as a formula.
fn text_cell(text: &str) -> String {
    let looks_like_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let prefix = if looks_like_formula { "'" } else { "" };
    let needs_quotes = text.contains([',', ';', '"', '\t', '\r', '\n']);
    if needs_quotes { format!("\"{prefix}{}\"", text.replace('"', "\"\"")) } else { format!("{prefix}{text}") }
}
