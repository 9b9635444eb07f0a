//! `export`. What a web export does in a browser is tested in `web/test`.

use std::fs;
use std::process::Command;

use crate::support::{folder, write};
use crate::{BINARY, tilebeam, trace};

#[test]
fn a_native_export_plays_its_game_from_any_folder_and_can_be_another_ones_runtime() {
    let (home, away) = (folder(&[("keys.txt", "90 right")]), folder(&[("keys.txt", "90 right")]));
    let run = |line: &str| assert_eq!(tilebeam(home.path(), line).0, 0, "{line}");
    run("export :nebula --native --out first.exe");
    run("new game");
    run("export game --native --runtime first.exe --out second.exe");
    run("export game --native --out direct.exe");
    run("run game --level second --input keys.txt --trace expected.jsonl");
    run("check second.exe");
    let [second, direct] = ["second.exe", "direct.exe"].map(|name| fs::read(home.path().join(name)).unwrap());
    assert!(second == direct);

    fs::remove_dir_all(home.path().join("game")).unwrap();
    let play = |line: &str| {
        Command::new(home.path().join("second.exe")).args(line.split(' ')).current_dir(&away).output().unwrap()
    };
    assert!(play("--headless --level second --input keys.txt --trace got.jsonl").status.success());
    assert_eq!(trace(&away.path().join("got.jsonl")), trace(&home.path().join("expected.jsonl")));
    assert_eq!(play("--headless other.tmx").status.code(), Some(2));
}

#[test]
fn a_runtime_must_be_a_tilebeam_and_one_for_windows_loses_its_console() {
    let files = folder(&[("other", "some program")]);
    let (status, _, errors) = tilebeam(files.path(), "export :meadow --native --runtime other --out a");
    assert!(status == 1 && errors.contains("other: it is not a tilebeam binary") && !files.path().join("a").exists());

    let mut program = vec![0; 0x200];
    (program[0], program[1], program[0x3c], program[0x80], program[0x81], program[0x80 + 92]) =
        (b'M', b'Z', 0x80, b'P', b'E', 3);
    program.extend(concat!("a tilebeam binary of version ", env!("CARGO_PKG_VERSION"), ";").bytes());
    write(&files.path().join("windows.exe"), &program);
    assert_eq!(tilebeam(files.path(), "export :meadow --native --runtime windows.exe --out windows.exe").0, 1);
    assert_eq!(tilebeam(files.path(), "export :meadow --native --runtime windows.exe --out a.exe").0, 0);
    program[0x80 + 92] = 2;
    assert!(fs::read(files.path().join("a.exe")).unwrap().starts_with(&program));
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_runtime_or_the_tools_a_web_export_names_the_missing_command() {
    use std::os::unix::fs::PermissionsExt;

    let files = folder(&[("bin/rustc", "#!/bin/sh\necho /no/such/target")]);
    fs::set_permissions(files.path().join("bin/rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    for (tools, cure) in [("bin", "`rustup target add wasm32-unknown-unknown`"), ("none", "rustup.rs")] {
        let mut command = Command::new(BINARY);
        command.args(["export", ":meadow", "--web", "--out", "a.zip"]).current_dir(&files);
        let output =
            command.env("PATH", files.path().join(tools)).env("XDG_CACHE_HOME", files.path()).output().unwrap();
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cure),
            "{output:?}"
        );
    }
}
