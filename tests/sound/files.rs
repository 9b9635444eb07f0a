//! Recordings and modules. `files/README.md` says what each fixture holds.

use std::f64::consts::TAU;
use std::path::PathBuf;

use tilebeam::{LoadOptions, Sound, load_sound};

use crate::signal::{assert_pitch, between, peak, roughness, strength};
use crate::support::{folder, repository, tmx, write};
use crate::{console, listen, song};

pub(crate) fn fixture(name: &str) -> PathBuf {
    repository("tests/sound/files").join(name)
}

/// A second of a tone, as a 16-bit mono WAV file.
fn wav(rate: u32, hertz: f64) -> Vec<u8> {
    let sample = |index| ((TAU * hertz * f64::from(index) / f64::from(rate)).sin() * 16_000.0) as i16;
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 0x1_0001, rate, 2 * rate, 0x10_0002]);
    let head = [b"RIFF", &words(&[36 + 2 * rate])[..], b"WAVEfmt ", &format, b"data", &words(&[2 * rate])].concat();
    head.into_iter().chain((0..rate).flat_map(|index| sample(index).to_le_bytes())).collect()
}

fn load(name: &str, bytes: &[u8]) -> Result<Sound, String> {
    let folder = folder(&[]);
    write(&folder.path().join(name), bytes);
    load_sound(folder.path().join(name)).map_err(|error| error.to_string())
}

#[test]
fn a_wav_file_of_any_rate_keeps_its_pitch_and_loops_without_a_seam() {
    for rate in [8000, 22_050, 44_100, 48_000, 192_000] {
        let sound = load("a.wav", &wav(rate, 500.0)).unwrap();
        let [samples, _] = song(&sound, 140);
        assert_pitch(&samples, 0.1, 2.2, 500.0);
        let rough = roughness(between(&samples, 0.1, 2.2), 500.0);
        assert!(sound.ticks() == 60 && rough < 0.005, "{rate}: {rough}");
    }
}

#[test]
fn compressed_files_keep_their_pitch_sides_and_length() {
    for name in ["tone.ogg", "tone.mp3", "tone.flac"] {
        let sound = load_sound(fixture(name)).unwrap();
        let [left, right] = song(&sound, 150);
        assert_eq!(sound.ticks(), 120, "{name}");
        assert_pitch(&left, 0.2, 2.4, 440.0);
        assert_pitch(&right, 0.2, 2.4, 660.0);
        // Any padding that the encoder added would be a hole where it loops.
        assert!(between(&left, 1.9, 2.1).chunks(120).all(|period| peak(period) > 0.2), "{name}");
    }
}

#[test]
fn a_song_goes_round_the_loop_in_its_tags_without_a_seam() {
    for (name, allowed) in [("loop.flac", 0.005), ("loop.ogg", 0.06)] {
        let [samples, _] = song(&load_sound(fixture(name)).unwrap(), 240);
        assert_pitch(&samples, 0.1, 0.45, 300.0);
        assert_pitch(&samples, 0.55, 3.9, 500.0);
        let rough = roughness(between(&samples, 0.6, 3.9), 500.0);
        assert!(rough < allowed, "{name}: {rough}");
    }
}

#[test]
fn each_kind_of_module_plays_its_note() {
    for (name, hertz) in [("tone.mod", 261.36), ("tone.xm", 439.53), ("tone.s3m", 350.0), ("tone.it", 500.0)] {
        let [left, right] = song(&load_sound(fixture(name)).unwrap(), 60);
        assert_pitch(if peak(&left) > peak(&right) { &left } else { &right }, 0.2, 0.9, hertz);
    }
}

#[test]
fn a_song_of_five_minutes_is_not_decoded_ahead() {
    let [short, long] = [("tone.ogg", 120), ("long.ogg", 18_000)].map(|(name, ticks)| {
        let counted = allocation_counter::measure(|| {
            let sound = load_sound(fixture(name)).unwrap();
            assert!(sound.ticks() == ticks && peak(&song(&sound, 30)[0]) > 0.001);
        });
        counted.bytes_max
    });
    assert!(long < short + 1_000_000 && long < 20_000_000, "{long} bytes against {short}");
}

#[test]
fn a_restored_snapshot_takes_up_a_recording_where_it_was() {
    for name in ["loop.flac", "loop.ogg", "tone.mp3"] {
        let mut console = console(&[(0, "song", &load_sound(fixture(name)).unwrap())]);
        listen(&mut console, 70);
        let snapshot = console.snapshot();
        let [first, _] = listen(&mut console, 33);
        console.restore(&snapshot);
        let [again, _] = listen(&mut console, 33);
        let apart: Vec<_> = first.iter().zip(again).skip(800).map(|(first, again)| first - again).collect();
        assert!(peak(&apart) < 0.01, "{name}: {}", peak(&apart));
    }
}

#[test]
fn one_song_fades_out_before_the_next_starts() {
    let [low, high] = [300.0, 700.0].map(|hertz| load("a.wav", &wav(48_000, hertz)).unwrap());
    let [samples, _] = listen(&mut console(&[(0, "song1", &low), (30, "song2", &high)]), 90);
    let level = |at: f64, hertz| strength(between(&samples, at - 0.02, at + 0.02), hertz) / peak(&samples);
    assert!(level(0.4, 300.0) > 0.95 && (level(0.76, 300.0) - 0.5).abs() < 0.05 && level(0.76, 700.0) < 0.01);
    assert!(level(1.2, 300.0) < 0.01 && level(1.2, 700.0) > 0.95);
}

#[test]
fn a_broken_song_is_named_and_the_level_still_loads() {
    for (name, text, place) in [("bad.ogg", "OggS and no more", None), ("bad.mml", "pulse1: c\n d x", Some(2))] {
        let folder = folder(&[("map.tmx", &tmx(&["", " @", "###"], &format!("music={name}"), "")), (name, text)]);
        let (_, report) = LoadOptions::default().load(folder.path().join("map.tmx")).unwrap();
        let warning = report.warnings[0].to_string();
        assert!(warning.contains(name) && place.is_none_or(|line| warning.contains(&format!(":{line}:"))), "{warning}");
    }
}

#[test]
fn a_damaged_file_is_refused_by_name_or_plays() {
    let mut rng = tilebeam::Rng::new(5);
    for name in ["tone.ogg", "tone.mp3", "tone.flac", "tone.mod", "tone.xm", "tone.s3m", "tone.it"] {
        let whole = std::fs::read(fixture(name)).unwrap();
        for round in 0..40 {
            let mut bytes = whole.clone();
            bytes.truncate(if round % 4 == 0 { rng.range(1..=whole.len() as i32) as usize } else { whole.len() });
            for _ in 0..3 {
                let at = rng.range(0..=bytes.len().min(1200) as i32 - 1) as usize;
                bytes[at] = rng.next_u64() as u8;
            }
            match load(name, &bytes) {
                Ok(sound) => assert!(peak(&song(&sound, 3)[0]) < 0.98),
                Err(error) => assert!(error.contains(name), "{error}"),
            }
        }
    }
}
