//! What can be wrong with a replay or a save state.

/// Why a replay or a save state cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes are something else.
    #[error("this is not a Tilebeam {0}")]
    Foreign(&'static str),
    /// A later release made it.
    #[error("this {0} was made by a later release; use a newer Tilebeam")]
    Newer(&'static str),
    /// The checksum does not match, or it is past the limit of size.
    #[error("this {0} is cut short or damaged")]
    Damaged(&'static str),
    /// It names one game, and another is running.
    #[error("it was made in the game `{}`, and this is `{}`", made_in.escape_debug(), running.escape_debug())]
    #[non_exhaustive]
    OtherGame {
        /// The title that it names.
        made_in: String,
        /// The title of this one.
        running: String,
    },
    /// A save state's game has been edited since, so that the state cannot be reached any more.
    #[error("the game has changed since this state was saved")]
    #[doc(hidden)]
    Edited,
    /// The game has not done what it did when it was recorded.
    #[error("the game parts from the replay at tick {tick}: {cause}")]
    #[non_exhaustive]
    Desync {
        /// The first tick that differs, counting from 0.
        tick: u64,
        /// The likely reason.
        cause: &'static str,
    },
}
