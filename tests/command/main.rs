//! The `tilebeam` command, run as a user runs it.

#[cfg(target_os = "linux")]
mod desktop;
mod export;
mod manual;
#[path = "../support/program.rs"]
mod program;
mod projects;
#[cfg(target_os = "linux")]
mod speaker;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;

use program::{BINARY, tilebeam};
use serde_json::{Value, json};
use support::{folder, object, tmx};

fn trace(path: &Path) -> Vec<Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn run_follows_its_input_and_writes_a_trace_and_a_screenshot() {
    let coins: String =
        (0..9).map(|index| object(1 + index, "coin", [64 + 16 * index as i32, 48, 16, 16], "")).collect();
    let folder = folder(&[
        ("map.tmx", &tmx(&["", "", "", " @", "################"], "objective=none", &coins)),
        ("keys.txt", "2 -\n1 a # hop\n60 right\n"),
    ]);
    assert_eq!(
        tilebeam(folder.path(), "run map.tmx --input keys.txt --trace a.jsonl --screenshot a.png --profile nes").0,
        0
    );
    assert_eq!(
        tilebeam(
            folder.path(),
            "run map.tmx --input keys.txt --trace b.jsonl --profile nes --no-sprite-cap --frames 70"
        )
        .0,
        0
    );
    let (capped, free) = (trace(&folder.path().join("a.jsonl")), trace(&folder.path().join("b.jsonl")));
    assert_eq!((capped.len(), free.len(), &capped[62]["frame"]), (63, 70, &json!(62)));
    assert_eq!(capped[1]["hero"], json!({"x": 19, "y": 50, "w": 10, "h": 14, "grounded": true}));
    // Ten sprites of sixteen pixels, on lines that hold sixty-four.
    assert_eq!(
        (&capped[2]["events"], &capped[0]["dropped"], &free[0]["dropped"]),
        (&json!(["jump"]), &json!(6), &json!(0))
    );
    assert!(
        capped.iter().zip(&free).all(|(a, b)| a["hash"] == b["hash"] && a["hash"].as_str().unwrap().len() == 16)
            && capped[0]["hash"] != capped[1]["hash"]
    );
    assert_eq!(image::image_dimensions(folder.path().join("a.png")).unwrap(), (256, 240));
}

#[test]
fn bad_input_exits_1_naming_the_file_and_wrong_usage_exits_2() {
    let folder = folder(&[("cut.tmx", "<map>\n<layer"), ("keys.txt", "1 a\n2 jump")]);
    let cases = [
        ("run gone.tmx", 1, "gone.tmx"),
        ("cut.tmx", 1, "cut.tmx:2:"),
        ("check cut.tmx", 1, "cut.tmx:2:"),
        ("render cut.tmx --out a.png", 1, "cut.tmx:2:"),
        ("run --input keys.txt", 1, "keys.txt: line 2: `jump`"),
        ("run --frames 1 --trace no/such/folder", 1, "no/such/folder"),
        ("run --profile n64", 2, "n64"),
        ("render cut.tmx --out a.png --region=1,2,3", 2, "4 whole numbers"),
    ];
    for (arguments, status, message) in cases {
        let (got, _, errors) = tilebeam(folder.path(), arguments);
        assert!(got == status && errors.contains(message), "{arguments}: {got}, {errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_points_to_run() {
    let (status, _, errors) = tilebeam(&std::env::temp_dir(), "");
    assert!(status == 1 && errors.contains("no display") && errors.contains("tilebeam run"), "{errors}");
}

#[test]
fn check_gives_its_report_as_json() {
    let folder = folder(&[("map.tmx", &tmx(&["", " @", "###"], "", &object(1, "gaol", [0, 0, 8, 8], "")))]);
    let (status, output, _) = tilebeam(folder.path(), "check map.tmx --json");
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (status, &report["maps"][0]["cells"], &report["maps"][0]["findings"][0]["meaning"]),
        (0, &json!([3, 3]), &json!("solid"))
    );
    assert_eq!(
        (&report["problems"][0]["line"], &report["problems"][0]["help"]),
        (&json!(4), &json!("did you mean `goal`?"))
    );
    let worst = &report["levels"][0]["worst_cost"];
    let parts = ["layers", "sprites", "lights", "interface"].map(|part| worst[part].as_u64().unwrap());
    assert_eq!((&report["levels"][0]["name"], &worst["total"]), (&json!("map"), &json!(parts.iter().sum::<u64>())));
    assert_eq!(tilebeam(folder.path(), "check map.tmx --strict").0, 1);
}
