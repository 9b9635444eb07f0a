//! The real window under real Wayland compositors, with no screen.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::BINARY;
use crate::desktop::{Owned, installed};
use crate::support::{eventually, folder};

/// The user that a compositor runs as if the tests run as root, which sway refuses.
const NOBODY: u32 = 65534;
const SOCKET: &str = "wayland-1";

struct Compositor {
    _process: Owned,
    home: TempDir,
}

impl Compositor {
    fn start(program: &str, arguments: &[&str], files: &[(&str, &str)]) -> Option<Self> {
        installed(&[program])?;
        let home = folder(files);
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&home).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("XDG_RUNTIME_DIR", home.path()).env("HOME", home.path()).env_remove("DISPLAY");
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        fs::set_permissions(&home, Permissions::from_mode(0o700)).unwrap();
        if home.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(&home, Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let process = Owned(command.env_remove("WAYLAND_DISPLAY").spawn().unwrap());
        eventually("the compositor", || home.path().join(SOCKET).exists().then_some(()));
        Some(Self { _process: process, home })
    }

    fn sway(hz: u32) -> Option<Self> {
        let settings = format!("output HEADLESS-1 mode --custom 320x288@{hz}Hz\nxwayland disable\n");
        Self::start("sway", &["-c", "sway.conf"], &[("sway.conf", &settings)])
    }

    fn game(&self, presenter: &str, frames: u32) -> Command {
        let mut command = Command::new(BINARY);
        command.args([":meadow", "--profile", "gb", "--frames", &frames.to_string()]).current_dir(&self.home);
        command.env("WAYLAND_DISPLAY", SOCKET).env_remove("DISPLAY").env("TILEBEAM_PRESENT", presenter);
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.home.path());
        }
        command.env("ALSA_CONFIG_PATH", self.home.path().join("alsa.conf"));
        command
    }
}

#[test]
fn the_game_never_runs_ahead_of_real_time_at_any_rate_and_says_how_it_is_paced() {
    for (hz, presenter) in [(50, "software"), (60, "gpu"), (120, "software"), (144, "gpu")] {
        let Some(sway) = Compositor::sway(hz) else { return };
        let output = sway.game(presenter, 150).args(["--timing-csv", "timing.csv"]).output().unwrap();
        assert!(output.status.success(), "{hz} Hz: {output:?}");

        let timing = fs::read_to_string(sway.home.path().join("timing.csv")).unwrap();
        let rows: Vec<Vec<&str>> = timing.lines().map(|line| line.split(',').collect()).collect();
        assert_eq!(rows[0][7..], ["pacing", "refresh_hz"]);
        assert_eq!(rows[1][7..], ["measuring", ""]);
        assert!(rows[1..].iter().all(|row| ["measuring", "locked", "clock"].contains(&row[7])), "{hz} Hz");
        // A busy machine can slow the game and the compositor, but nothing can speed either up.
        let seconds = |row: &[&str]| row[1].parse::<f64>().unwrap();
        assert!(seconds(&rows[rows.len() - 1]) - seconds(&rows[1]) > 2.35, "{hz} Hz");
        let mut measured = rows[1..].iter().filter_map(|row| row[8].parse::<f64>().ok());
        assert!(measured.all(|measured| measured < 1.25 * f64::from(hz)), "{hz} Hz");
    }
}

#[test]
fn on_a_dense_screen_the_window_fits() {
    let screen = ["--width=640", "--height=400", "--scale=2"];
    let arguments = [&["--backend=headless-backend.so", "--no-config", "--socket=wayland-1"][..], &screen].concat();
    let Some(weston) = Compositor::start("weston", &arguments, &[]) else { return };
    let output = weston.game("software", 20).env("WAYLAND_DEBUG", "1").output().unwrap();
    assert!(output.status.success(), "{output:?}");

    // The screen is 1280×800 in pixels, and holds four times 160×144 with a title bar. That is 320×288 in points.
    let protocol = String::from_utf8_lossy(&output.stderr);
    let buffers: Vec<&str> = protocol.lines().filter(|line| line.contains("create_buffer")).collect();
    assert!(buffers.iter().any(|line| line.contains(" 640, 576, ")), "{buffers:#?}");
    assert!(!buffers.iter().any(|line| line.contains(" 1280, 1152, ")), "{buffers:#?}");
}
