//! The synthesizer, effects and MML.

use proptest::prelude::*;
use tilebeam::Sound;

use crate::signal::{assert_pitch, between, peak, pitch, steepest, strength};
use crate::support::seeded;
use crate::{console, listen, song};

fn effect(text: &str, ticks: usize) -> [Vec<f64>; 2] {
    listen(&mut console(&[(0, "it", &Sound::effect(text).unwrap())]), ticks)
}

fn tune(text: &str, ticks: usize) -> Vec<f64> {
    song(&Sound::mml(text).unwrap(), ticks)[0].clone()
}

#[test]
fn notes_have_the_pitches_of_equal_temperament() {
    for (text, hertz) in
        [("a4", 440.0), ("c4", 261.626), ("f#6 duty=25", 1479.978), ("a2 wave=triangle", 110.0), ("1234", 1234.0)]
    {
        assert_pitch(&effect(&format!("length=1 pitch={text}"), 40)[0], 0.1, 0.6, hertz);
    }
}

#[test]
fn a_pulse_is_high_for_its_duty() {
    for duty in [12.0, 25.0, 50.0, 75.0] {
        let [samples, _] = effect(&format!("pitch=100 length=1 duty={duty}"), 40);
        let high = between(&samples, 0.1, 0.6).iter().filter(|&&sample| sample > 0.0).count();
        assert!((high as f64 / 240.0 - duty).abs() < 0.6, "{duty}: {high} of 24000");
    }
}

#[test]
fn the_aliases_of_a_4_khz_pulse_are_50_decibels_under_it() {
    // At exactly 4000 Hz every alias would hide behind a true harmonic.
    for (hertz, duty) in [(4010.0, 50), (4010.0, 12), (3951.0, 25)] {
        let [samples, _] = effect(&format!("pitch={hertz} length=1 duty={duty}"), 40);
        let samples = between(&samples, 0.1, 0.6);
        let folded = (7..200).map(|harmonic| f64::from(harmonic) * hertz % 48_000.0).map(|at| at.min(48_000.0 - at));
        let loudest = folded.map(|alias| strength(samples, alias)).fold(0.0, f64::max);
        let decibels = 20.0 * (loudest / strength(samples, hertz)).log10();
        assert!(decibels < -50.0, "{hertz} Hz at {duty}%: {decibels:.1} dB");
    }
}

#[test]
fn an_effect_lasts_its_length_and_follows_its_envelope_slide_vibrato_and_pan() {
    let [samples, _] = effect("wave=triangle pitch=1000 attack=0.2 decay=0.1 sustain=25 length=0.5 release=0", 40);
    let level = |at: f64| peak(between(&samples, at - 0.001, at + 0.001)) / peak(&samples);
    assert!((level(0.1) - 0.5).abs() < 0.03 && (level(0.49) - 0.25).abs() < 0.02 && level(0.51) < 0.001);

    let rising = pitch(between(&effect("wave=triangle pitch=500 slide=12 length=2", 70)[0], 0.98, 1.02));
    assert!((rising - 1000.0).abs() < 5.0, "{rising}");
    let [shaking, _] = effect("wave=triangle pitch=1000 vibrato=12 vibrato_rate=1 length=1", 60);
    assert_pitch(&shaking, 0.24, 0.26, 2000.0);
    assert_pitch(&shaking, 0.74, 0.76, 500.0);

    let heard = |pan: i32| effect(&format!("pan={pan}"), 10).map(|side| peak(&side) > 0.01);
    assert_eq!([-100, 0, 100].map(heard), [[true, false], [true, true], [false, true]]);
}

#[test]
fn notes_start_stop_and_are_borrowed_without_a_click() {
    // A click is a step far steeper than the wave's own, which for a low triangle is tiny.
    let own = steepest(between(&tune("triangle: o3 c1", 60), 0.2, 0.8));
    let notes = Sound::mml("tempo 173\ntriangle: o2 l16 c e r g q8 > c c < a v15 f v3 b r").unwrap();
    let thief = Sound::effect("wave=triangle pitch=a2 length=0.053 release=0").unwrap();
    let [samples, _] = listen(&mut console(&[(0, "song", &notes), (17, "a", &thief), (19, "b", &thief)]), 180);
    assert!(steepest(&samples) < peak(&samples) / 20.0, "{} against {own}", steepest(&samples));
}

#[test]
fn everything_at_once_does_not_clip() {
    let loud = "volume=200 length=1 pitch=60";
    let all =
        Sound::effect(&format!("{loud} duty=5 + {loud} duty=5 + {loud} wave=triangle + {loud} wave=noise")).unwrap();
    let recorded = tilebeam::load_sound(crate::files::fixture("tone.flac")).unwrap();
    let names = ["song", "a", "b", "c", "d"].map(|name| (0, name, &recorded));
    let [samples, _] = listen(&mut console(&[&names[..], &[(5, "all", &all)]].concat()), 60);
    assert!((0.8..0.98).contains(&peak(&samples)), "{}", peak(&samples));
    // Clipping would flatten the tops of the waves.
    assert!(samples.windows(4).all(|run| run.iter().any(|sample| sample.abs() < peak(&samples) - 0.0001)));
}

#[test]
fn an_effect_borrows_a_voice_by_priority_and_gives_it_back() {
    let music = Sound::mml("triangle: q8 o3 a1 ^1").unwrap();
    let tone = |text: &str| Sound::effect(&format!("wave=triangle release=0 {text}")).unwrap();
    let (lesser, greater) = (tone("pitch=500 length=0.5 priority=2"), tone("pitch=900 length=0.5 priority=3"));
    let cues = [(0, "song", &music), (30, "lesser", &lesser), (45, "greater", &greater), (60, "lesser", &lesser)];
    let [samples, _] = listen(&mut console(&cues), 110);
    for (from, hertz) in [(0.2, 220.0), (0.52, 500.0), (0.77, 900.0), (1.02, 900.0), (1.3, 220.0)] {
        assert_pitch(&samples, from, from + 0.2, hertz);
    }
}

#[test]
fn mml_plays_repeats_phrases_and_instruments_and_goes_back_to_its_loop_mark() {
    let text = "tempo 120\n@high = steps=12\n$end = @high a\npulse1: o4 l8 c L [e / g]2 $end";
    assert_eq!(Sound::mml(text).unwrap().ticks(), 75);
    let (samples, [e, g]) = (tune(text, 140), [329.628, 391.995]);
    for (hertz, eighth) in [261.626, e, g, e, 880.0, e, g, e, 880.0].into_iter().zip(0..) {
        assert_pitch(&samples, f64::from(eighth) / 4.0 + 0.02, f64::from(eighth) / 4.0 + 0.2, hertz);
    }
}

#[test]
fn a_loop_that_is_no_whole_number_of_ticks_keeps_time() {
    // A quarter note at 140 is 20571.4 samples, so the twentieth starts at 8.1429 s.
    let samples = tune("tempo 140\npulse1: q4 a4", 500);
    let start = samples.iter().skip(388_000).position(|sample| sample.abs() > 0.01).unwrap() + 388_000;
    assert!(start.abs_diff(390_857) < 100, "{start}");
}

#[test]
fn mistakes_are_given_a_line_and_a_column() {
    let cases = [
        (Sound::mml("tempo 90\r\npulse1: c d ü"), (2, 13), "no note"),
        (Sound::mml("pulse1: c\n  [d e"), (2, 3), "no `]`"),
        (Sound::mml("@lead = duty=25\npulse1: @laed c"), (2, 9), "did you mean `lead`"),
        (Sound::mml("$a = c $a\npulse1: $a"), (1, 8), "16 deep"),
        (Sound::mml("pulse1: [[[[c]999]999]999]999"), (1, 12), "200000 notes"),
        (Sound::effect("coin\n dutty=5"), (2, 2), "did you mean `duty`"),
        (Sound::effect("coin length=99"), (1, 13), "from 0 to 30"),
    ];
    for (sound, place, cause) in cases {
        let error = sound.unwrap_err();
        assert!((error.line, error.column) == place && error.message.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_is_refused_or_plays_within_range(
        notes in "([a-gr][#+-]?[0-9]{0,2}\\.?|[<>&^L ]|[ovqtkp]-?[0-9]{1,2}|\\[[a-g/]{0,3}\\][0-9]?){1,5}",
        settings in "((slide|sweep|vibrato|duty|attack|decay|steps|volume|release)=-?[0-9]{1,3}(\\.[0-9])? ){0,2}",
    ) {
        for sound in [Sound::mml(&format!("@i = {settings}\npulse1: @i {notes}")), Sound::effect(&settings)].into_iter().flatten() {
            prop_assert!(peak(&song(&sound, 8)[0]) < 0.98);
        }
    }
}
