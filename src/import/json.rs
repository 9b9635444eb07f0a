//! Reports a mistake in a JSON file.

use super::log::{Log, Place, Refused};

/// Logs the error that came of parsing `text`, which begins at `start`.
pub(super) fn json_error(log: &mut Log, text: &str, start: Place, error: &serde_json::Error) -> Refused {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    let place = start.further(offset);
    if error.is_syntax() && text.get(offset..).is_some_and(|rest| rest.starts_with("//") || rest.starts_with("/*")) {
        return log.error(place, "this is a comment, and JSON may have none", "remove the comment");
    }
    // Serde ends its message with the line and column, which the log shows in its own way.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line").map_or(message.as_str(), |(cause, _)| cause);
    let kind = if error.is_eof() {
        "the file is cut short"
    } else if error.is_data() {
        "a value is wrong"
    } else {
        "this is not valid JSON"
    };
    log.error(place, format!("{kind}: {cause}"), "")
}
