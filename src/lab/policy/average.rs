//! The loop that smooths delta time with a running average.

use std::collections::VecDeque;

use super::Policy;
use crate::lab::Stage;

/// Delta time, using the mean of the last few frames.
///
/// A spike is paid back in small parts, so nothing leaps. The price is that the game is behind until it has been paid.
pub(in crate::lab) struct Average {
    recent_s: VecDeque<f64>,
    /// The mean is taken over this many frames.
    window: usize,
}

impl Average {
    pub(in crate::lab) fn new(window: usize) -> Self {
        Self { recent_s: VecDeque::new(), window }
    }
}

impl Policy for Average {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.recent_s.push_front(elapsed_s);
        self.recent_s.truncate(self.window);
        let total_s: f64 = self.recent_s.iter().sum();
        let mean_s = total_s / self.recent_s.len() as f64;
        stage.update(mean_s);
    }
}
