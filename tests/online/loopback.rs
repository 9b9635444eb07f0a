//! Real programs and real sockets, on this computer alone.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{BINARY, tilebeam};
use crate::support::{folder, tmx};

/// A program that ends with the test.
struct Server(Child, BufReader<ChildStdout>);

impl Server {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut child =
            Command::new(BINARY).args(arguments.split(' ')).current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// Returns the word that it prints after another.
    fn word_after(&mut self, before: &str) -> String {
        let mut lines = (&mut self.1).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.split_once(before)?.1.split_whitespace().next()?.to_owned())).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The host's folder has a map. The guest's has nothing but his buttons.
fn folders() -> [TempDir; 2] {
    let map = tmx(&["", "", "", "       @", &"#".repeat(100)], "objective=none", "");
    [folder(&[("map.tmx", &map), ("keys", "40 left")]), folder(&[("keys", "100 right\n1 a")])]
}

fn trace(folder: &TempDir, name: &str) -> Vec<Value> {
    fs::read_to_string(folder.path().join(name))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Joins, and checks that both sides and the guest's replay tell of the same game.
fn join_and_compare([own, guests]: &[TempDir; 2], mut host: Server, how: &str) {
    let (status, _, errors) = tilebeam(guests.path(), &format!("run {how} --input keys --trace t --record r.tbreplay"));
    assert_eq!(status, 0, "{errors}");
    assert!(host.0.wait().unwrap().success());
    let ticks = trace(own, "t");
    assert_eq!((ticks.len(), &ticks), (300, &trace(guests, "t")));
    let left = |tick: usize, player: usize| ticks[tick]["heroes"][player]["x"].as_i64().unwrap();
    assert!(left(299, 0) < left(0, 0) - 40 && left(299, 1) > left(0, 1) + 120);
    assert_eq!(ticks[100]["events"], serde_json::json!(["jump"]));

    let replay = guests.path().join("r.tbreplay");
    assert_eq!(tilebeam(own.path(), &format!("run map.tmx --replay {} --trace again", replay.display())).0, 0);
    assert_eq!(trace(own, "again"), ticks);
}

#[test]
fn two_programs_play_over_udp_after_a_wrong_code_and_some_noise() {
    let folders = folders();
    let mut host = Server::start(
        folders[0].path(),
        "run map.tmx --host 127.0.0.1:0 --players 2 --input keys --frames 300 --trace t",
    );
    let code = host.word_after("Code:");
    let address = host.word_after("--join");
    let link = host.word_after("browser:");

    let (status, _, errors) = tilebeam(folders[1].path(), &format!("run --join {address} --code wrong"));
    assert!(status == 1 && errors.contains("the code is wrong"), "{errors}");
    assert_eq!(tilebeam(folders[1].path(), &format!("play --join {address} --code wrong")).2, errors);
    let noise = UdpSocket::bind("127.0.0.1:0").unwrap();
    for size in [0, 3, 100, 9000] {
        noise.send_to(&b"TB\x01".repeat(size / 3), &address).unwrap();
    }
    for (request, status) in
        [("GET /", "200"), ("GET /wrong/runtime_bg.wasm", "403"), ("GET /../../etc/passwd", "404"), ("PUT /", "400")]
    {
        let mut stream = TcpStream::connect(&address).unwrap();
        write!(stream, "{request} HTTP/1.1\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")) && answer.len() < 600 && !answer.contains(&code),
            "{answer}"
        );
    }
    join_and_compare(&folders, host, &format!("--join {link}"));
}

#[test]
fn two_programs_play_through_a_relay_for_as_long_as_the_guest_says() {
    let folders = folders();
    let mut relay = Server::start(folders[1].path(), "relay 127.0.0.1:0");
    let address = relay.word_after("Relaying at");
    let mut host =
        Server::start(folders[0].path(), &format!("run map.tmx --relay {address} --code word --input keys --trace t"));
    assert_eq!(host.word_after("Code:"), "WORD");
    join_and_compare(&folders, host, &format!("--join {address} --code Word --frames 300"));
}

#[test]
fn options_that_cannot_work_say_why() {
    let files = folder(&[("three", "1 a|a|a")]);
    for (arguments, cause) in [
        ("run --race", "--race is for a game online"),
        ("run --join 127.0.0.1:9", "needs the room's code"),
        ("run --host 127.0.0.1:99999", "127.0.0.1:99999: invalid port"),
        ("run --relay", "its manifest names no relay"),
        ("run --relay three", "put the game before --relay"),
        ("run --relay :foxfire", "put the game before --relay"),
        ("run --rules 1 --host 127.0.0.1:0 --players 3", "rules 1, which has two players"),
        ("run --rules 1 --input three", "three: it has columns for 3 players"),
    ] {
        let (status, _, errors) = tilebeam(files.path(), arguments);
        assert!(status == 1 && errors.contains(cause), "{arguments}: {errors}");
    }
}
