//! What a command writes never costs the user a file, and is usable however the command ends.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::program::tilebeam;
use crate::support::{folder, repository, tmx, write};

fn game() -> TempDir {
    let map = tmx(&["@   ", "####"], "music=song.wav", "")
        .replace(&repository("maps/art/terrain.tsx").display().to_string(), "terrain.tsx");
    let game = folder(&[
        ("level.tmx", &map),
        ("keys.txt", "5 right"),
        ("notes.txt", "mine, all mine"),
        ("layer.csv", "1,2\n"),
    ]);
    for file in ["terrain.tsx", "terrain.png"] {
        write(&game.path().join(file), fs::read(repository("maps/art").join(file)).unwrap());
    }
    assert_eq!(tilebeam(game.path(), "sound coin --wav song.wav").0, 0);
    game
}

fn contents(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn no_output_replaces_a_file_that_is_read_or_one_of_another_kind() {
    let game = game();
    assert_eq!(tilebeam(game.path(), "pack level.tmx -o game.tbrom").0, 0);
    let before = contents(game.path());
    let slips = [
        "--record level.tmx",
        "run level.tmx --record ./level.tmx",
        "run level.tmx --input keys.txt --trace keys.txt",
        "run level.tmx --record new.tbreplay --screenshot terrain.png",
        "run level.tmx --wav song.wav",
        "run level.tmx --gif notes.txt",
        "run level.tmx --gif same --wav ./same",
        "level.tmx --timing-csv layer.csv",
        "render level.tmx -o terrain.png",
        "render level.tmx -o level.tmx",
        "solve level.tmx -o level.tmx",
        "solve level.tmx -o new.tbreplay --picture terrain.png",
        "sound song.wav --wav song.wav",
        "sound coin --wav notes.txt",
        "pack game.tbrom -o game.tbrom",
        "export level.tmx --native -o terrain.tsx",
        "export level.tmx --web -o game.tbrom",
        "lab loops --csv notes.txt",
        "lab loops --gif terrain.png",
    ];
    for slip in slips {
        let (status, _, said) = tilebeam(game.path(), slip);
        assert!(status == 1 && said.contains("nothing has been written"), "{slip}: {said}");
        assert!(contents(game.path()) == before, "{slip}");
    }
}

#[test]
fn every_output_replaces_an_earlier_one_of_its_own() {
    let game = game();
    let lines = [
        "run level.tmx --frames 3 --record a --trace b --gif c --wav d --screenshot e",
        "pack level.tmx -o f.tbrom",
        "lab dice --seconds 0.1 --csv g --chart h.svg --chart h.png",
    ];
    for line in lines.iter().chain(&lines) {
        let (status, _, said) = tilebeam(game.path(), line);
        assert_eq!(status, 0, "{line}: {said}");
    }
}

#[cfg(unix)]
mod endings {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::program::BINARY;

    const ENDLESS: &str =
        "run level.tmx --frames 99999999 --record a.tbreplay --wav a.wav --gif a.gif --trace /dev/stdout";

    /// Starts a run, and waits until it has played some ticks.
    fn start(folder: &Path) -> (Child, impl BufRead + use<>) {
        let mut command = Command::new(BINARY);
        let mut child = command.args(ENDLESS.split(' ')).current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
        let mut trace = BufReader::new(child.stdout.take().unwrap());
        trace.read_line(&mut String::new()).unwrap();
        (child, trace)
    }

    fn assert_usable(folder: &Path) {
        let replay = tilebeam::Replay::from_bytes(&fs::read(folder.join("a.tbreplay")).unwrap()).unwrap();
        assert!(replay.ticks() > 0);
        assert_eq!(u64::from(hound::WavReader::open(folder.join("a.wav")).unwrap().duration()), replay.ticks() * 800);
        assert!(image::open(folder.join("a.gif")).is_ok() && fs::read(folder.join("a.gif")).unwrap().ends_with(b";"));
        assert!(contents(folder).iter().all(|(name, _)| !name.to_string_lossy().ends_with(".tmp")));
    }

    #[test]
    fn a_signal_leaves_usable_files() {
        for signal in ["-INT", "-TERM", "-HUP"] {
            let game = game();
            let (mut child, mut trace) = start(game.path());
            Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
            std::io::copy(&mut trace, &mut std::io::sink()).unwrap();
            assert!(!child.wait().unwrap().success());
            assert_usable(game.path());
        }
    }

    #[test]
    fn a_closed_pipe_leaves_usable_files_and_those_of_a_killed_run_are_cleared() {
        let game = game();
        let (mut killed, _trace) = start(game.path());
        killed.kill().unwrap();
        killed.wait().unwrap();
        assert!(!game.path().join("a.wav").exists());

        let (mut child, trace) = start(game.path());
        drop(trace);
        assert!(child.wait().unwrap().success());
        assert_usable(game.path());
    }

    #[test]
    fn a_full_disk_leaves_the_old_files_whole() {
        let game = game();
        let lines = [
            "run level.tmx --wav a.wav",
            "run level.tmx --trace a.jsonl",
            "render :meadow -o a.png",
            "lab loops --csv a.csv",
        ];
        for line in lines.map(|line| line.replace(":meadow", &repository("maps/meadow.tmx").display().to_string())) {
            assert_eq!(tilebeam(game.path(), &line).0, 0);
            let before = contents(game.path());
            let limited = format!("ulimit -f 4; exec {BINARY} {line}");
            let output = Command::new("sh").args(["-c", &limited]).current_dir(game.path()).output().unwrap();
            assert_eq!(output.status.code(), Some(1), "{line}");
            assert!(contents(game.path()) == before, "{line}");
        }
    }
}

#[test]
fn neither_a_replay_that_is_read_nor_a_projects_art_is_replaced() {
    let scratch = folder(&[]);
    for command in ["new game", "run game --frames 9 --record a.tbreplay", "pack game/levels/first.tmx -o a.tbrom"] {
        assert_eq!(tilebeam(scratch.path(), command).0, 0, "{command}");
    }
    for slip in ["run game --replay a.tbreplay --frames 3 --record a.tbreplay", "lab loops --chart game/art/sky.png"] {
        assert!(tilebeam(scratch.path(), slip).2.contains("one of the files that are read"), "{slip}");
    }
}

#[test]
fn a_project_that_cannot_be_made_whole_leaves_no_files() {
    let scratch = folder(&[("game/sounds", "in the way")]);
    assert_eq!(tilebeam(scratch.path(), "new game").0, 1);
    fs::remove_file(scratch.path().join("game/sounds")).unwrap();
    assert_eq!(tilebeam(scratch.path(), "new game").0, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_wav_can_go_down_a_pipe() {
    let scratch = folder(&[]);
    assert_eq!(tilebeam(scratch.path(), "sound coin --wav whole.wav").0, 0);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilebeam"));
    let piped = command.args(["sound", "coin", "--wav", "/dev/stdout"]).output().unwrap();
    assert!(piped.status.success());
    assert_eq!(piped.stdout[44..], fs::read(scratch.path().join("whole.wav")).unwrap()[44..]);
}

#[test]
fn a_run_with_no_window_times_each_tick() {
    let scratch = folder(&[]);
    assert_eq!(
        tilebeam(scratch.path(), "run :meadow --frames 30 --timing-csv t.csv"),
        (0, String::new(), String::new())
    );
    let table = fs::read_to_string(scratch.path().join("t.csv")).unwrap();
    assert!(table.starts_with("frame,real_s,ticks,update_us,draw_us,"));
    let frames_and_ticks = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').step_by(2).take(2)).join(" "));
    assert!(frames_and_ticks.eq((0..30).map(|frame| format!("{frame} 1"))));
}
