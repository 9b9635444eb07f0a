//! `tilebeam lab`, run as a user runs it.

use std::path::Path;

use crate::{LESSONS, Table};

fn lab(folder: &Path, arguments: &str) -> (i32, String, String) {
    crate::program::tilebeam(folder, &format!("lab {arguments}"))
}

#[test]
fn the_fixed_options_give_the_fixed_columns() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("loops --fps 25", "policy,frame,real_s,game_s,updates,", "interpolated", 50),
        ("displays --hz 50", "frame,real_s,ticks,", "", 100),
        ("vsync --hz 50 --work-ms 25", "policy,frame,real_s,torn,", "double", 50),
    ];
    for (options, header, policy, rows) in cases {
        assert_eq!(lab(folder.path(), &format!("{options} --headless --seconds 2 --csv out.csv")).0, 0);
        let text = std::fs::read_to_string(folder.path().join("out.csv")).unwrap();
        assert!(text.starts_with(header));
        assert_eq!(Table::parse(&text).count(policy), rows);
        assert_eq!(lab(folder.path(), &format!("{options} --seconds 2 --csv -")).1, text);
    }
}

#[test]
fn every_lesson_writes_a_table_two_charts_a_screenshot_and_a_gif() {
    for lesson in LESSONS {
        let folder = tempfile::tempdir().unwrap();
        let options = "--seconds 0.5 --csv a.csv --chart a.svg --chart a.PNG --gif a.gif --screenshot b.png";
        let (status, summary, _) = lab(folder.path(), &format!("{lesson} {options}"));
        assert!(status == 0 && summary.starts_with(lesson), "{summary}");
        let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
        assert!(Table::parse(&String::from_utf8(read("a.csv")).unwrap()).count("") > 4);
        assert!(String::from_utf8(read("a.svg")).unwrap().contains("<polyline"));
        for picture in ["a.PNG", "b.png"].map(|name| image::load_from_memory(&read(name)).unwrap().into_rgb8()) {
            assert_eq!(picture.dimensions(), (1280, 720));
            assert!(picture.pixels().any(|pixel| pixel.0 == [0x14, 0x50, 0x9b]), "{lesson} has no series");
        }
        let frames = gif::Decoder::new(std::io::Cursor::new(read("a.gif"))).unwrap().into_iter();
        assert!((50..=51).contains(&frames.map(|frame| frame.unwrap().delay).sum::<u16>()));
    }
}

#[test]
fn options_change_a_scenario_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("work.toml"), "lesson = 'vsync'\nwork-ms = 40\nhz = 50").unwrap();
    let summary = lab(folder.path(), "work.toml --headless --hz 100").1;
    assert!(summary.starts_with("vsync: work-ms=40  hz=100 ") && summary.contains("double        25.0 pictures"));
}

#[test]
fn wrong_usage_exits_with_2_and_bad_input_with_1() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.toml"), "lesson = 'loops'\nfsp = 20").unwrap();
    let cases = [
        ("vsinc --headless", 2, "did you mean `vsync`?"),
        ("loops --headless --fps 0", 2, "--fps: `fps` cannot be `0`; it takes a number from 1 to 1000"),
        ("loops --headless --fps -5", 2, "--fps: `fps` cannot be `-5`"),
        ("displays --headless --hz NaN", 2, "--hz: `hz` cannot be `NaN`"),
        ("loops --headless --seconds 1e30", 2, "--seconds: `seconds` cannot be `1e30`"),
        ("loops --headless --hz 60", 2, "`hz` is no dial of loops"),
        ("loops --set fps", 2, "expected a form such as"),
        ("loops --chart a.jpg", 2, "must end in .png or .svg"),
        ("loops --headless --burn", 2, "cannot be used with"),
        ("--headless", 2, "<LESSON>"),
        ("vsync --headless --work-ms 0.1 --seconds 3600", 1, "36000000 frames for each loop, and the limit is 1000000"),
        ("bad.toml", 1, "bad.toml: line 2: `fsp` is no key for loops; did you mean `fps`?"),
        ("gone.toml", 1, "gone.toml: "),
        ("loops --csv nowhere/a.csv", 1, "nowhere/a.csv: "),
    ];
    for (arguments, wanted_status, wanted) in cases {
        let (status, _, errors) = lab(folder.path(), arguments);
        assert!(status == wanted_status && errors.contains(wanted), "{arguments}: {status} {errors}");
    }
}

#[test]
fn the_manual_names_every_dial_and_preset() {
    let (manual, (status, list, _)) = (include_str!("../../docs/lab.md"), lab(Path::new("."), "--list"));
    let dials = list.lines().filter_map(|line| Some(line.trim().split_once('=')?.0));
    let presets =
        list.lines().filter_map(|line| line.trim().strip_prefix("presets: ")).flat_map(|line| line.split(", "));
    let names = Vec::from_iter(dials.chain(presets));
    assert!(status == 0 && names.len() > 80);
    names.iter().for_each(|name| assert!(manual.contains(&format!("`{name}`")), "{name}"));
}
