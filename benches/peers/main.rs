//! The renderer against SDL2's software renderer and pixman: `cargo bench --bench peers --features peers`.

mod affine;
mod level;
mod ours;
mod rotated;
mod scenes;
mod sdl;
#[path = "../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::sync::Arc;

use ours::Ours;
use scenes::{Data, SPECS};
use sdl::Sdl;
use support::{is_wanted, race};
use tilebeam::Overflow;

const FRAMES: usize = 64;
const ROUNDS: usize = 30;

/// Gives our time and the peer's.
type Race = fn() -> [f64; 2];

/// Runs every benchmark, or those whose names are given after `--`.
fn main() {
    for spec in SPECS.into_iter().filter(|spec| is_wanted(spec.name)) {
        let (typical, worst) = (Arc::new(Data::new(spec, false)), Arc::new(Data::new(spec, true)));
        let (mut ours, mut ours_worst) =
            (Ours::new(&typical, Overflow::Drop, false), Ours::new(&worst, Overflow::Drop, false));
        let mut flicker = Ours::new(&worst, Overflow::Flicker, false);
        let mut effects = Ours::new(&typical, Overflow::Drop, true);
        let (mut sdl, mut sdl_worst) = (Sdl::new(&typical), Sdl::new(&worst));
        for frame in 0..FRAMES {
            ours.draw(frame);
            sdl.draw(frame);
            assert!(
                ours.dropped() == 0 && ours.frame == sdl.rgba(),
                "{} frame {frame} is not SDL2's picture",
                spec.name
            );
        }
        // Half a page apart: some processors copy ten times slower between buffers that line up.
        let length = ours.frame.len();
        let mut memory = vec![1u8; 2 * length.next_multiple_of(4096) + 2048];
        let (source, copy) = memory.split_at_mut(length.next_multiple_of(4096) + 2048);
        let [typical_us, sdl_typical_us, worst_us, sdl_worst_us, flicker_us, effects_us, memcpy_us] = race(
            FRAMES,
            ROUNDS,
            [
                &mut |frame| ours.draw(frame),
                &mut |frame| sdl.draw(frame),
                &mut |frame| ours_worst.draw(frame),
                &mut |frame| sdl_worst.draw(frame),
                &mut |frame| flicker.draw(frame),
                &mut |frame| effects.draw(frame),
                &mut |_| black_box(&mut copy[..length]).copy_from_slice(black_box(&source[..length])),
            ],
        );
        println!(
            r#"{{"scene":"{}","typical_us":{typical_us:.1},"worst_us":{worst_us:.1},"sdl_typical_us":{sdl_typical_us:.1},"sdl_worst_us":{sdl_worst_us:.1},"memcpy_us":{memcpy_us:.1},"flicker_us":{flicker_us:.1},"effects_us":{effects_us:.1}}}"#,
            spec.name
        );
    }
    let others: [(&str, Race); _] =
        [("affine", affine::race_pixman), ("rotated", rotated::race_sdl), ("level", level::race_sdl)];
    for (name, race) in others.into_iter().filter(|(name, _)| is_wanted(name)) {
        let [ours_us, peer_us] = race();
        println!(r#"{{"bench":"{name}","ours_us":{ours_us:.1},"peer_us":{peer_us:.1}}}"#);
    }
}
