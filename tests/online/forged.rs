//! A latecomer is sent a snapshot, and the host may have put anything in it.

use tilebeam::{Button, Flow, Input, Rng, Snapshot};
use xxhash_rust::xxh3::xxh3_64;

use crate::internet::FAIR;
use crate::party::Party;

/// In MessagePack: 0, 5, 100, 65520, -1, nothing, and nearly the largest `i32`.
const VALUES: [&[u8]; 7] = [b"\0", b"\x05", b"\x64", b"\xcd\xff\xf0", b"\xff", b"\xc0", b"\xce\x7f\0\0\0"];

/// Lists where the integers are in some MessagePack.
fn integers(packed: &[u8]) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < packed.len() {
        let marker = packed[at];
        let length = match marker {
            0xa0..=0xbf => usize::from(marker - 0xa0),
            0xc4 | 0xd9 => 1 + usize::from(packed[at + 1]),
            0xc5 | 0xda => 2 + usize::from(u16::from_be_bytes([packed[at + 1], packed[at + 2]])),
            0xca | 0xcb => 4 << (marker - 0xca),
            0xcc..=0xd3 => 1 << (marker % 4),
            0xdc | 0xde => 2,
            _ => 0,
        };
        if matches!(marker, 0..=0x7f | 0xcc..=0xd3 | 0xe0..) {
            found.push(at..at + 1 + length);
        }
        at += 1 + length;
    }
    found
}

#[test]
fn a_snapshot_with_any_number_changed_is_refused_or_plays() {
    let input = Input::from(Button::Right).with(1, Button::A).with_screen(0, 0).with_screen(1, 1);
    let mut rng = Rng::new(1);
    for game in [":foxfire", ":nebula", ":adventure"] {
        let mut console = Party::new(game, FAIR).local_console();
        for _ in 0..300 {
            console.step(input);
        }
        let bytes = console.snapshot().to_bytes().unwrap();
        let (head, state) = (&bytes[..8], &bytes[16..]);
        let places = integers(state);
        let mut played = 0;
        for _ in 0..500 {
            let mut forged = state.to_vec();
            let place = places[rng.range(0..=places.len() as i32 - 1) as usize].clone();
            forged.splice(place, VALUES[rng.range(0..=6) as usize].to_vec());
            if let Ok(snapshot) =
                Snapshot::<Flow>::from_bytes(&[head, &xxh3_64(&forged).to_le_bytes(), &forged].concat())
            {
                console.restore(&snapshot);
                for _ in 0..4 {
                    console.step(input);
                }
                console.screenshot();
                played += 1;
            }
        }
        assert!((100..450).contains(&played), "{game}: {played}");
    }
}
