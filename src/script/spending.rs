//! Keeps count of which functions spend a tick's budget, so that the one to blame can be named when it runs out.

use super::limits::BUDGET;
use super::{Callback, error::Diagnostic};
use crate::rom::Scripts;

/// What one function of one script has spent, with all that it has called.
struct Account<'a> {
    script: usize,
    function: &'a str,
    work: i64,
    calls: u32,
}

#[derive(Default)]
pub(super) struct Spending<'a>(Vec<Account<'a>>);

impl<'a> Spending<'a> {
    pub(super) fn add(&mut self, script: usize, function: &'a str, work: i64) {
        // The same function is most often called many times in a row, so the search starts from the end.
        match self.0.iter_mut().rfind(|account| account.script == script && account.function == function) {
            Some(account) => {
                account.work += work;
                account.calls += 1;
            }
            None => self.0.push(Account { script, function, work, calls: 1 }),
        }
    }

    /// Says what has spent the most, and in which script.
    pub(super) fn blame(&self, scripts: &Scripts) -> Option<(usize, Diagnostic)> {
        let Account { script, function, work, calls } = *self.0.iter().max_by_key(|account| account.work)?;
        let position = scripts.all.get(script)?.functions.iter().find(|own| own.name == function)?.position;
        let name = if function.contains('$') { "a step of a sequence".to_owned() } else { format!("`{function}`") };
        let percent = (100 * work / BUDGET).min(100);
        let advice = if calls == 1 {
            "; is there a loop that never ends?".to_owned()
        } else if function == Callback::Touch.name() {
            format!(" in {calls} calls; list whom the class touches, as in `const TOUCHES = [\"player\"];`")
        } else {
            format!(" in {calls} calls")
        };
        let message = format!("scripts have run too long for one tick: {name} took {percent}% of the budget{advice}");
        Some((script, Diagnostic::new(position, message)))
    }
}
