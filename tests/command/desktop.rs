//! A desktop of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;

use crate::support::{eventually, folder};

/// `None` if the test is to be skipped for want of a program.
pub(crate) fn installed(tools: &[&str]) -> Option<()> {
    let Some(tool) = tools.iter().find(|tool| Command::new(tool).arg("-help").output().is_err()) else {
        return Some(());
    };
    assert!(std::env::var_os("TILEBEAM_ALL_TESTS").is_none(), "{tool} is not installed");
    eprintln!("skipped: {tool} is not installed");
    None
}

/// A process that ends with the test.
pub(crate) struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).stderr(Stdio::null()).status();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    /// The player's folders.
    pub home: TempDir,
    display: String,
    _manager: Owned,
    _server: Owned,
}

impl Desktop {
    pub(crate) fn start() -> Option<Self> {
        installed(&["Xvfb", "openbox", "xdotool", "import"])?;
        let arguments = ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Owned(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = Owned(
            Command::new("openbox")
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let desktop = Self { home: folder(&[]), display, _manager: manager, _server: server };
        eventually("the window manager", || desktop.xdotool("get_num_desktops"));
        Some(desktop)
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        // Neither the settings nor the speaker of whoever runs the tests is touched.
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.home.path());
        }
        command.env("ALSA_CONFIG_PATH", self.home.path().join("alsa.conf"));
        command
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> Option<String> {
        let output = self.command("xdotool").args(arguments.split_whitespace()).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub(crate) fn capture(&self, window: &str) -> Option<RgbImage> {
        let output = self.command("import").args(["-silent", "-window", window, "png24:-"]).output().unwrap();
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgb8())
    }

    /// Waits until the window is `size`, and shows the frame `scale` times enlarged in the middle, with black around.
    pub(crate) fn await_frame(&self, window: &str, frame: &RgbImage, size: [u32; 2], scale: u32) {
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
