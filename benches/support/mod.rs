//! Timing, shared by the benchmarks.

use std::time::Instant;

/// Times contestants on the same frames, turn and turn about, so that they meet the same noise.
///
/// Gives microseconds for each contestant: the median over the frames of each frame's best round.
pub(crate) fn race<const N: usize>(
    frames: usize,
    rounds: usize,
    mut contestants: [&mut dyn FnMut(usize); N],
) -> [f64; N] {
    let mut best = [(); N].map(|()| vec![f64::INFINITY; frames]);
    for _ in 0..rounds {
        for (contestant, best) in contestants.iter_mut().zip(&mut best) {
            for (frame, best) in best.iter_mut().enumerate() {
                let start = Instant::now();
                contestant(frame);
                *best = best.min(start.elapsed().as_secs_f64() * 1e6);
            }
        }
    }
    best.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[frames / 2]
    })
}

/// Whether the command line names this benchmark, or names none.
pub(crate) fn is_wanted(name: &str) -> bool {
    let names: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    names.is_empty() || names.iter().any(|wanted| wanted == name)
}
