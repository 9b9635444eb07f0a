//! What really comes out of rodio, caught by a PulseAudio server of the test's own.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Duration;

use crate::BINARY;
use crate::desktop::{Desktop, Owned, installed};
use crate::support::{eventually, tmx, write};

/// A server with a device of some format, and a recorder of what that plays, as 48 kHz mono.
fn server(desktop: &Desktop, format: &str) -> [Owned; 2] {
    let socket = desktop.home.path().join("pulse.sock");
    let mut server = desktop.command("pulseaudio");
    server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes", "-L"]);
    server.arg(format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display()));
    server.args(["-L", &format!("module-null-sink sink_name=card format=float32le norewinds=1 {format}")]);
    let server = Owned(server.stderr(Stdio::null()).spawn().unwrap());
    let client = |program: &str| {
        let mut command = desktop.command(program);
        command.arg(format!("--server=unix:{}", socket.display()));
        command
    };
    eventually("the sound server", || client("pactl").arg("info").output().unwrap().status.success().then_some(()));
    let mut recorder = client("parec");
    recorder.args(["-d", "card.monitor", "--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=20"]);
    [Owned(recorder.stdout(File::create(desktop.home.path().join("heard.raw")).unwrap()).spawn().unwrap()), server]
}

/// Waits for three seconds of the 440 Hz tone in which no period is missing, cut or faded.
///
/// A busy machine may hold the game up, and then it rightly fades; so this takes any such stretch, not the first.
fn await_unbroken_tone(desktop: &Desktop) {
    eventually("three seconds without a gap", || {
        // Going through the recording without a pause would take a core from the game.
        std::thread::sleep(Duration::from_secs(1));
        let bytes = fs::read(desktop.home.path().join("heard.raw")).unwrap();
        let samples: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let periods: Vec<_> = samples.chunk_by(|before, after| !(*before < 0 && *after >= 0)).collect();
        let peak = |period: &[i16]| period.iter().copied().max().unwrap_or(0);
        let follows = |a: &&[i16], b: &&[i16]| {
            (108..=110).contains(&b.len()) && peak(b) > 1000 && peak(a).abs_diff(peak(b)) < 200
        };
        periods.chunk_by(follows).any(|run| run.len() > 3 * 440).then_some(())
    });
}

#[test]
fn a_game_starts_without_a_device_plays_gaplessly_when_one_comes_and_again_on_the_next() {
    let Some(desktop) = installed(&["pulseaudio", "parec"]).and_then(|()| Desktop::start()) else { return };
    let home = desktop.home.path();
    write(
        &home.join("alsa.conf"),
        format!("pcm.!default {{ type pulse server \"unix:{}/pulse.sock\" }}", home.display()),
    );
    write(&home.join("tone.mml"), "tempo 20\ntriangle: q8 v15 o4 a1 [^1]20");
    write(&home.join("map.tmx"), tmx(&["", " @", "###"], "music=tone.mml profile=gb", ""));
    let mut command = desktop.command(BINARY);
    command.arg("map.tmx").env("TILEBEAM_PRESENT", "software").current_dir(home);
    let mut game = Owned(command.stderr(File::create(home.join("errors.txt")).unwrap()).spawn().unwrap());
    let errors = || fs::read_to_string(home.join("errors.txt")).unwrap();

    for (format, warnings) in [("rate=48000 channels=2", 1), ("rate=44100 channels=1", 2)] {
        eventually("a warning", || (errors().matches("no sound device").count() == warnings).then_some(()));
        let _server = server(&desktop, format);
        await_unbroken_tone(&desktop);
    }
    assert!(game.0.try_wait().unwrap().is_none() && errors().lines().count() <= 5, "{}", errors());
}
