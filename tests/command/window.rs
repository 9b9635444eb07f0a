//! The real window under Xvfb, with real keys.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Owned};
use crate::support::{edit, eventually, folder, object, tmx, write};
use crate::{BINARY, trace};

/// Plays, and gives what the game wrote to standard error.
fn play(desktop: &Desktop, folder: &Path, variables: &[(&str, &str)]) -> String {
    let arguments = ["map.tmx", "--profile", "gb", "--trace", "trace.jsonl", "--timing-csv", "timing.csv"];
    let mut game = Owned(
        desktop
            .command(BINARY)
            .args(arguments)
            .envs(variables.iter().copied())
            .current_dir(folder)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let window = eventually("the window", || desktop.xdotool("search --onlyvisible --name Tilebeam"));
    let send = |arguments: &str| desktop.xdotool(&arguments.replace('W', &window)).unwrap();
    let ticked = |more: usize| {
        let length = || std::fs::read_to_string(folder.join("trace.jsonl")).unwrap().lines().count();
        let start = length();
        eventually("ticks", || (length() > start + more).then_some(()));
    };
    send("windowactivate --sync W");
    ticked(1);
    send("key --delay 0 z keydown Right");
    ticked(60);
    // Looking round holds the game still, so that the window and the screenshot show the same moment.
    send("keyup Right key BackSpace");
    ticked(60);
    send("key F12");
    let frame = eventually("the screenshot", || image::open(folder.join("tilebeam-001.png")).ok()).into_rgb8();
    desktop.await_frame(&window, &frame, [800, 720], 5);

    send(
        &(0..150)
            .map(|step| format!("windowsize W {} {} ", 40 + step * 37 % 800, 30 + step * 53 % 600))
            .collect::<String>(),
    );
    send("windowsize W 601 451");
    desktop.await_frame(&window, &frame, [601, 451], 3);
    // xdotool sends this request only as it exits.
    send("windowminimize W");
    send("sleep 3 windowactivate --sync W");
    ticked(60);
    send("key F11");
    desktop.await_frame(&window, &frame, [1024, 768], 5);
    send("key r");
    ticked(1);
    send("key Escape");
    assert!(eventually("the game to quit", || game.0.try_wait().unwrap()).success());

    let ticks = trace(&folder.join("trace.jsonl"));
    assert_eq!(ticks.iter().filter(|tick| tick["events"].as_array().unwrap().contains(&"jump".into())).count(), 1);
    assert!(ticks.iter().any(|tick| tick["hero"]["x"].as_i64() > Some(60)));
    assert_eq!(
        (ticks.iter().filter(|tick| tick["frame"] == 0).count(), &ticks[ticks.len() - 1]["hero"]["x"]),
        (2, &19.into())
    );
    let timing = std::fs::read_to_string(folder.join("timing.csv")).unwrap();
    let ticking = timing.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()).filter(|row| row[2] != "0");
    let times: Vec<f64> = ticking.map(|row| row[1].parse().unwrap()).collect();
    assert!(times.windows(2).any(|pair| pair[1] - pair[0] > 0.9), "the game ran on while it was minimised");
    std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap()
}

fn level() -> tempfile::TempDir {
    folder(&[("map.tmx", &tmx(&["", "", "", "", "", "", "", " @        /#", "############"], "", ""))])
}

#[test]
fn the_window_shows_the_framebuffer_through_pixels() {
    let Some(desktop) = Desktop::start() else { return };
    let errors = play(&desktop, level().path(), &[("TILEBEAM_PRESENT", "gpu")]);
    assert!(!errors.contains("without a GPU") || std::env::var_os("TILEBEAM_ALL_TESTS").is_none(), "{errors}");
}

#[test]
fn with_no_adapter_it_shows_the_same_through_softbuffer() {
    let Some(desktop) = Desktop::start() else { return };
    let errors = play(&desktop, level().path(), &[("VK_ICD_FILENAMES", "/nonexistent"), ("WGPU_BACKEND", "vulkan")]);
    assert!(errors.contains("without a GPU"), "{errors}");
}

#[test]
fn a_project_reloads_as_it_runs_and_its_progress_and_save_state_outlive_the_process() {
    let Some(desktop) = Desktop::start() else { return };
    let level = tmx(&["", "", "", " @", "############"], "", &object(1, "goal", [160, 32, 16, 32], ""));
    let files =
        folder(&[("tilebeam.toml", "title = 'Trial'\nprofile = 'gb'\nlevels = ['one.tmx']"), ("one.tmx", &level)]);
    let saved = |name: &str| desktop.home.path().join("tilebeam/games/game-trial").join(name);
    let sit = |arguments: &[&str], play: &dyn Fn()| {
        let mut command = desktop.command(BINARY);
        command.args([".", "--trace", "trace.jsonl"]).args(arguments).env("TILEBEAM_PRESENT", "software");
        let mut game = Owned(command.current_dir(&files).stderr(Stdio::null()).spawn().unwrap());
        let window = eventually("the window", || desktop.xdotool("search --onlyvisible --name Trial"));
        desktop.xdotool(&format!("windowactivate --sync {window}"));
        play();
        desktop.xdotool("key Escape Escape");
        assert!(eventually("the game to quit", || game.0.try_wait().unwrap()).success());
    };
    let shown = |text: &str| {
        let traced = || std::fs::read_to_string(files.path().join("trace.jsonl")).unwrap();
        eventually(text, || traced().contains(text).then_some(()));
    };
    sit(&["--level", "one"], &|| {
        shown("grounded");
        edit(&files.path().join("one.tmx"), r#"x="160""#, r#"x="16""#);
        eventually("the progress", || saved("progress.json").exists().then_some(()));
        desktop.xdotool("key F8");
        eventually("the state", || saved("slot-1.tbslot").exists().then_some(()));
    });
    // The title screen has no hero.
    sit(&[], &|| {
        shown(r#""hero":null"#);
        desktop.xdotool("key F9");
        shown("grounded");
    });
}

#[test]
fn a_window_that_is_told_to_end_leaves_its_replay_and_its_timing() {
    let Some(desktop) = Desktop::start() else { return };
    let level = level();
    let mut command = desktop.command(BINARY);
    command.args("map.tmx --record game.tbreplay --trace played.jsonl --timing-csv timing.csv".split(' '));
    let mut game = Owned(command.env("TILEBEAM_PRESENT", "software").current_dir(&level).spawn().unwrap());
    let read = |name: &str| std::fs::read_to_string(level.path().join(name)).unwrap_or_default();
    eventually("ticks", || (read("played.jsonl").lines().count() > 30).then_some(()));
    assert!(Command::new("kill").arg(game.0.id().to_string()).status().unwrap().success());
    eventually("the game to quit", || game.0.try_wait().unwrap());

    let mut replay = desktop.command(BINARY);
    replay.args("run map.tmx --replay game.tbreplay --trace replayed.jsonl".split(' '));
    assert!(replay.current_dir(&level).status().unwrap().success());
    assert_eq!(read("replayed.jsonl"), read("played.jsonl"));
    assert!(read("timing.csv").ends_with('\n') && read("timing.csv").lines().count() > 5);
}

#[test]
fn a_game_that_saves_on_every_tick_has_its_last_save_stored_when_it_ends() {
    let Some(desktop) = Desktop::start() else { return };
    let script = "fn on_tick() { saved.ticks = (saved.ticks ?? 0) + 1; }";
    let manifest = "title = 'Eager'\nscript = 'game.rhai'\n[menus]\nshow = false";
    let files = folder(&[("tilebeam.toml", manifest), ("game.rhai", script)]);
    let mut command = desktop.command(BINARY);
    command.args([".", "--frames", "40"]).env("TILEBEAM_PRESENT", "software").current_dir(&files).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
    let stored = std::fs::read(desktop.home.path().join("tilebeam/games/game-eager/progress.json")).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&stored).unwrap()["saved"]["ticks"], 40);
}

#[test]
fn the_crt_look_is_the_same_with_and_without_a_gpu() {
    let Some(desktop) = Desktop::start() else { return };
    let script = "fn on_draw() { fill(0, 0, 256, 224, 0xc86432); }";
    let manifest = "title = 'Set'\nprofile = 'gb'\nscript = 'game.rhai'\n[menus]\nshow = false";
    let files = folder(&[("tilebeam.toml", manifest), ("game.rhai", script)]);
    write(&desktop.home.path().join("tilebeam/settings.json"), r#"{"version": 1, "crt": true}"#);

    // The window is five times 160×144, and the colour is 200, 100, 50. The gap takes three quarters of a line's fourth row
    // and all of its fifth, which leaves them 0.7 and 0.6 of their light.
    let expected = |x: u32, y: u32| {
        let light = [1.0, 1.0, 1.0, 0.7, 0.6][y as usize % 5];
        std::array::from_fn(|at| ([200.0, 100.0, 50.0][at] * light * if at as u32 == x % 3 { 1.0 } else { 0.85 }) as u8)
    };
    let is_right = |shown: &image::RgbImage| {
        let is_near = |x: u32, y: u32, colour: [u8; 3]| {
            shown.get_pixel_checked(x, y).is_some_and(|pixel| (0..3).all(|at| pixel[at].abs_diff(colour[at]) <= 2))
        };
        (0..800).all(|x| (300..720).all(|y| is_near(x, y, expected(x, y))))
    };
    for presenter in ["gpu", "software"] {
        let mut command = desktop.command(BINARY);
        command.arg(".").env("TILEBEAM_PRESENT", presenter).current_dir(&files).stderr(Stdio::null());
        let _game = Owned(command.spawn().unwrap());
        let window = eventually("the window", || desktop.xdotool("search --onlyvisible --name Set"));
        eventually(&format!("the look through {presenter}"), || desktop.capture(&window).filter(is_right));
    }
}
