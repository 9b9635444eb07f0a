//! A test that finds state which a game keeps outside its snapshot.

use super::{Console, Game, Snapshot, SnapshotError};
use crate::input::Input;
use crate::rom::Rom;

/// How a game failed the [`sync_test`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyncError {
    /// The states or the events parted on this tick.
    #[error("tick {0} differs after a restore: the game depends on something that is not in its snapshot")]
    State(u64),
    /// The states agree after this tick, and the pictures do not.
    #[error(
        "the picture of tick {0} differs after a restore: drawing depends on something that is not in the snapshot"
    )]
    Picture(u64),
    /// The state did not survive being turned into bytes.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
}

/// Checks that a game keeps all its state in its snapshot, as rewinding, replays and save states need.
///
/// It plays `inputs` twice, side by side. One console runs undisturbed; the other is rebuilt from bytes before every
/// tick. Their hashes, events and pictures must agree throughout.
pub fn sync_test<G: Game>(rom: &Rom, game: G, inputs: impl IntoIterator<Item = Input>) -> Result<(), SyncError> {
    let mut straight = Console::new(rom.clone(), game.clone());
    let mut rebuilt = Console::new(rom.clone(), game);
    for (input, tick) in inputs.into_iter().zip(0..) {
        rebuilt.restore(&Snapshot::from_bytes(&rebuilt.snapshot().to_bytes()?)?);
        straight.step(input);
        rebuilt.step(input);
        if straight.hash() != rebuilt.hash() || straight.events() != rebuilt.events() {
            return Err(SyncError::State(tick));
        }
        // Drawing must not need a tick to have run since the restore, either.
        rebuilt.restore(&Snapshot::from_bytes(&rebuilt.snapshot().to_bytes()?)?);
        if straight.screenshot() != rebuilt.screenshot() {
            return Err(SyncError::Picture(tick));
        }
    }
    Ok(())
}
