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

const STAMP: &str = concat!("a tilebeam binary of version ", env!("CARGO_PKG_VERSION"), ";");

#[test]
fn a_runtime_must_be_a_whole_tilebeam() {
    let files = folder(&[("other", "some program"), ("cut.exe", &format!("MZ {STAMP}"))]);
    let (status, _, errors) = tilebeam(files.path(), "export :meadow --native --runtime other --out a");
    assert!(status == 1 && errors.contains("other: it is not a tilebeam binary") && !files.path().join("a").exists());
    let (status, _, errors) = tilebeam(files.path(), "export :meadow --native --runtime cut.exe --out a");
    assert!(status == 1 && errors.starts_with("error: cut.exe: ") && !files.path().join("a").exists(), "{errors}");
}

#[test]
fn an_export_still_plays_with_a_signature_after_it() {
    let files = folder(&[]);
    assert_eq!(tilebeam(files.path(), "export :nebula --native --out game").0, 0);
    let path = files.path().join("game");
    let plain = fs::read(&path).unwrap();
    for added in [1, 7, 16, 9000] {
        // The copy is made by another process, since a file that this one has had open for writing may be too busy to run.
        write(&files.path().join("bytes"), [&plain[..], &vec![0x30; added]].concat());
        assert!(Command::new("cp").args(["bytes", "game"]).current_dir(&files).status().unwrap().success());
        let played = Command::new(&path).args(["--headless", "--frames", "5"]).output().unwrap();
        assert!(played.status.success(), "{added}: {played:?}");
        assert_eq!(tilebeam(files.path(), "check game").0, 0);
    }
}

#[test]
fn the_size_of_its_program_does_not_count_against_a_rom() {
    let files = folder(&[]);
    assert_eq!(tilebeam(files.path(), "pack :nebula --out game.tbrom").0, 0);
    let rom = fs::read(files.path().join("game.tbrom")).unwrap();
    write(&files.path().join("game.exe"), tilebeam::internal::payload::join(&vec![0; 80 << 20], &rom));
    assert_eq!(tilebeam(files.path(), "check game.exe").0, 0);
}

#[test]
fn an_export_for_macos_is_a_bundle_whose_program_is_untouched() {
    let program = [&[0xcf, 0xfa, 0xed, 0xfe], STAMP.as_bytes()].concat();
    let manifest = "title = 'Fox & <Hound>'\nid = 'fox'\nscript = 'game.rhai'";
    let files = folder(&[("game/tilebeam.toml", manifest), ("game/game.rhai", "fn on_tick() {}"), ("Other.app/a", "")]);
    write(&files.path().join("mac"), &program);
    let export = |out: &str| tilebeam(files.path(), &format!("export game --native --runtime mac --out {out}"));
    for out in ["Fox.app", "Fox.app", "Fox.zip", "Fox.zip"] {
        assert_eq!(export(out).0, 0, "{out}");
    }
    assert!(export("Other.app").2.contains("is no native export") && export("fox").2.contains("cannot sign"));
    assert!(
        tilebeam(files.path(), "export game --native --out Linux.app").2.contains("needs a tilebeam binary for macOS")
    );

    let contents = files.path().join("Fox.app/Contents");
    assert_eq!(fs::read(contents.join("MacOS/game")).unwrap(), program);
    let list = fs::read_to_string(contents.join("Info.plist")).unwrap();
    assert!(
        list.contains("<string>Fox &amp; &lt;Hound&gt;</string>") && list.contains(">games.tilebeam.fox<"),
        "{list}"
    );
    let icon = fs::read(contents.join("Resources/game.icns")).unwrap();
    assert_eq!(icon[..12], [b"icns", &(icon.len() as u32).to_be_bytes()[..], b"ic07"].concat());
    let mut zip = zip::ZipArchive::new(fs::File::open(files.path().join("Fox.zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("Fox.app/Contents/MacOS/game").unwrap().unix_mode().unwrap() & 0o777, 0o755);

    // A program that runs here finds the ROM in the same way.
    assert_eq!(tilebeam(files.path(), "check Fox.app").0, 0);
    assert!(Command::new("cp").arg(BINARY).arg(contents.join("MacOS/game")).status().unwrap().success());
    let played = Command::new(contents.join("MacOS/game")).args(["--headless", "--frames", "5"]).output().unwrap();
    assert!(played.status.success(), "{played:?}");
}

#[test]
fn two_new_projects_of_one_name_have_ids_of_their_own() {
    let [first, second] = [(), ()].map(|()| {
        let home = folder(&[]);
        assert_eq!(tilebeam(home.path(), "new game").0, 0);
        tilebeam::load(home.path().join("game")).unwrap().id().to_owned()
    });
    assert!(first.starts_with("game-") && first != second, "{first} {second}");
}

#[test]
fn options_that_do_not_suit_what_is_exported_are_refused() {
    let files = folder(&[("Cargo.toml", "")]);
    for (words, cause) in [
        (":player --native", "--web alone"),
        (":meadow --web --example actor", "are for a Cargo.toml"),
        ("Cargo.toml --native", "cargo build"),
        ("nowhere/Cargo.toml --web", "nowhere/Cargo.toml: No such file"),
    ] {
        let (status, _, errors) = tilebeam(files.path(), &format!("export {words} --out a"));
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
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
