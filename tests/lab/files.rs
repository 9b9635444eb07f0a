//! Scenario files.

use tilebeam::lab::Scenario;

use crate::{Table, assert_near, scenario};

const VERSION_1: &str = include_str!("version-1.toml");

fn error(text: &str) -> String {
    text.parse::<Scenario>().unwrap_err().to_string()
}

#[test]
fn version_1_still_means_what_it_did() {
    let scenario: Scenario = VERSION_1.parse().unwrap();
    let table = Table::run(&scenario);
    // 40 frames of 25 ms, then 20 of 50.
    assert_eq!(
        (table.count("extrapolated"), table.last("frame", "game_s"), table.last("frame", "real_s")),
        (60, 1.0, 2.0)
    );
    assert!(scenario.run().unwrap().chart_svg().contains(">Exercise 3<"));
}

#[test]
fn the_handouts_have_the_answers_that_the_manual_gives() {
    let run = |text: &str| Table::run(&text.parse().unwrap());
    // For three seconds a frame takes four ticks' time and is worth one.
    let boss = run(include_str!("../../examples/scenarios/boss-fight.toml"));
    assert_eq!((boss.last("frame", "game_s"), boss.outcome("delta")), (5.75, "missed"));

    // 10 ms + 10 ms a second passes 16.7 ms after two thirds of a second.
    let starts_s = run(include_str!("../../examples/scenarios/creeping-load.toml")).numbers("double", "start_s");
    let [late_s, _] = starts_s.array_windows().find(|[from_s, to_s]| to_s - from_s > 0.03).unwrap();
    assert_near(*late_s, 2.0 / 3.0, 0.02);

    let hitch = run(include_str!("../../examples/scenarios/one-hitch.toml"));
    assert!(hitch.most("unclamped", "updates") >= 15.0 && hitch.last("unclamped", "updates") == 1.0);
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_spelt() {
    let utf16: Vec<u8> = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace(" = ", "\u{a0}=\t"),
        VERSION_1.replace("[dials]", "").replace("version = 1", ""),
        VERSION_1.replace("spike-ms", "Spike_MS").replace("\"loops\"", "'Loops'").replace("= 40", "= \"40.0\""),
        tilebeam::internal::decode_text(utf16),
    ];
    forms.iter().for_each(|form| assert_eq!(form.parse::<Scenario>(), VERSION_1.parse(), "{form:?}"));
    assert_eq!("fps = 30\npreset = 'spikes'\nlesson = 'loops'".parse(), Ok(scenario("loops preset=spikes fps=30")));
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_cure() {
    let mistakes = [
        ("spike-sm = 5", "`spike-sm` is no key for loops; did you mean `spike-ms`?"),
        ("hz = 60", "`hz` is no key for loops; use fps, spike-ms,"),
        ("fps = nan", "`fps` cannot be `nan`; it takes a number from 1 to 1000"),
        ("seconds = 1e99", "`seconds` cannot be `1e99`; it takes a number from 0.01 to 3600"),
        ("fps = [20]", "`fps` cannot be `[20]`"),
        ("input = 'alive'", "it takes recorded or live"),
        ("preset = 'tunel'", "did you mean `tunnel`?"),
        ("fps = 18,7", "write decimals as in 18.7"),
        ("fps: 20", "write name = value"),
        ("title = “Hi”", "use straight quotes"),
        ("title = 'A title that is far too long for the screen'", "up to 32 printable characters"),
        ("load = [[2, 5], [1, 5]]", "`load` cannot be `[1, 5]`"),
        ("load = [[0, -5]]", "`load` cannot be `[0, -5]`"),
        ("Lesson = 'vsync'", "`lesson` is set twice"),
        ("version = 2\nwarp = 9", "format version 2, which is newer"),
        ("version = 0", "`version` cannot be `0`"),
    ];
    for (line, wanted) in mistakes {
        let message = error(&format!("# An exercise\r\nlesson = 'loops'\r\n{line}"));
        assert!(message.starts_with("line 3: ") && message.contains(wanted), "{line}: {message}");
    }
    assert!(error("leson = 'loops'").starts_with("line 1: `leson` is no key; did you mean `lesson`?"));
    assert!(error("").contains("names no lesson"));
    assert!(error("lesson = 'load'\nload = []").contains("takes no load curve"));
    assert!(error(&format!("load = {}", "[".repeat(100_000))).starts_with("line 1: "));
}

#[test]
fn a_title_stays_text_in_a_chart() {
    let results = "lesson = 'dice'\ntitle = '</text><script>&é'".parse::<Scenario>().unwrap().run().unwrap();
    let svg = results.chart_svg();
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;&amp;é</text>") && !svg.contains("<script"));
    assert_eq!(results.chart().size(), (1280, 720).into());
}
