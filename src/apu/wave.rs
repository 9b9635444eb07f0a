//! The layout of the chip. As on an old console, each voice is wired to one kind of wave, so a note can only be played
//! by the voices of its kind. The sequencer hands the voices out, and the mixer plays them.

/// The kind of signal that a voice makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wave {
    Pulse,
    Triangle,
    Noise,
    /// A short recording, played faster or slower to change its pitch.
    Sample,
}

/// The number of notes that the chip can play at once.
pub(super) const VOICES: usize = 8;

/// The wave that each voice plays.
pub(super) const VOICE_WAVES: [Wave; VOICES] = {
    use Wave::{Noise, Pulse, Sample, Triangle};
    [Pulse, Pulse, Triangle, Noise, Sample, Sample, Sample, Sample]
};

impl Wave {
    /// Returns the voices that play this wave, in the order that effects take them. The order runs backwards because a
    /// song's tune is on the first pulse voice, which should be the last to be interrupted.
    pub(super) fn voices(self) -> &'static [usize] {
        match self {
            Self::Pulse => &[1, 0],
            Self::Triangle => &[2],
            Self::Noise => &[3],
            Self::Sample => &[7, 6, 5, 4],
        }
    }
}
