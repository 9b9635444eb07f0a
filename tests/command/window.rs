//! The real window under Xvfb, with real keys.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::support::{folder, tmx};
use crate::{BINARY, trace};

/// A process that ends with the test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).stderr(Stdio::null()).status();
        let _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    _manager: Owned,
    _server: Owned,
}

/// Tries until `attempt` gives something. The limit is only there to end a hang.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn start() -> Option<Self> {
        if let Some(tool) = ["Xvfb", "openbox", "xdotool", "import"]
            .into_iter()
            .find(|tool| Command::new(tool).arg("-help").output().is_err())
        {
            assert!(std::env::var_os("TILEBEAM_ALL_TESTS").is_none(), "{tool} is not installed");
            eprintln!("skipped: {tool} is not installed");
            return None;
        }
        let arguments = ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Owned(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = Owned(Command::new("openbox").env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
        let desktop = Self { display, _manager: manager, _server: server };
        eventually("the window manager", || desktop.xdotool("get_num_desktops"));
        Some(desktop)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn xdotool(&self, arguments: &str) -> Option<String> {
        let output = self.command("xdotool").args(arguments.split_whitespace()).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn capture(&self, window: &str) -> Option<RgbImage> {
        let output = self.command("import").args(["-silent", "-window", window, "png24:-"]).output().unwrap();
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgb8())
    }

    /// Waits until the window is `size`, and shows the frame `scale` times enlarged in the middle, with black around.
    fn await_frame(&self, window: &str, frame: &RgbImage, size: [u32; 2], scale: u32) {
        let corner = [(size[0] - frame.width() * scale) / 2, (size[1] - frame.height() * scale) / 2];
        let inside = |x: u32, y: u32| {
            frame.get_pixel_checked(x.checked_sub(corner[0])? / scale, y.checked_sub(corner[1])? / scale)
        };
        let expected = RgbImage::from_fn(size[0], size[1], |x, y| inside(x, y).copied().unwrap_or([0; 3].into()));
        eventually(&format!("the framebuffer in a window of {size:?}"), || {
            self.capture(window).filter(|shown| *shown == expected)
        });
    }
}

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
    desktop.await_frame(&window, &frame, [640, 576], 4);

    send(
        &(0..150)
            .map(|step| format!("windowsize W {} {} ", 40 + step * 37 % 800, 30 + step * 53 % 600))
            .collect::<String>(),
    );
    send("windowsize W 601 451");
    desktop.await_frame(&window, &frame, [601, 451], 3);
    send("windowminimize --sync W sleep 1 windowactivate --sync W key F11");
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
