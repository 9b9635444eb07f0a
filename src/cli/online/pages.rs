//! What a host serves to browsers: the page for joining, under the room's code. Without the code, every answer is small.

use std::thread::JoinHandle;
use std::time::Instant;

use tilebeam::internal::{Address, Guesses, RoomCode};

use crate::cli::Failure;
use crate::cli::export::{INDEX, Site, content_type, escape_html, has_join_site, http_answer, join_site};

const ASK_FOR_CODE: &str =
    "<form action='/'><label>The room's code <input name=code autofocus></label> <button>Join</button></form>";
const BEING_BUILT: &str =
    "<meta http-equiv=refresh content=5>The host is building the web player, which takes some minutes, once.";
const STYLE: &str = "html{background:#140e1f;color:#fffaf0;font:20px monospace;margin:2em}input,button{font:inherit}";

enum Player {
    NotAskedFor,
    Building(JoinHandle<Result<Site, Failure>>),
    Built(Result<Site, Failure>),
}

pub(super) struct Pages {
    /// A relay has none, and no pages.
    code: Option<RoomCode>,
    player: Player,
    guesses: Guesses,
    started: Instant,
}

fn small_page(status: &str, body: &str) -> Vec<u8> {
    let head = "<!doctype html><meta name=viewport content='width=device-width'><title>Tilebeam</title>";
    http_answer(status, content_type(INDEX), format!("{head}<style>{STYLE}</style>{body}").as_bytes())
}

pub(super) fn bad_request() -> Vec<u8> {
    http_answer("400 Bad Request", content_type(""), &[])
}

impl Pages {
    pub(super) fn new(code: Option<RoomCode>) -> Self {
        Self { code, player: Player::NotAskedFor, guesses: Guesses::default(), started: Instant::now() }
    }

    /// Returns the whole answer to a request for a path.
    pub(super) fn answer(&mut self, target: &str, from: Address) -> Vec<u8> {
        let Some(code) = self.code.clone() else {
            return small_page("200 OK", "This is a relay for Tilebeam's games.");
        };
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let path = path.trim_start_matches('/');
        let (word, file) = match path.split_once('/') {
            Some((word, file)) => (word, Some(file)),
            None if path.is_empty() => (query.strip_prefix("code=").unwrap_or_default().trim_matches('+'), None),
            None => (path, None),
        };
        // What cannot be a code is no guess. Browsers ask for such things as `favicon.ico` by themselves.
        let Ok(tried) = word.parse::<RoomCode>() else {
            return small_page(if path.is_empty() { "200 OK" } else { "404 Not Found" }, ASK_FOR_CODE);
        };
        if !self.guesses.may_try(from, self.started.elapsed()) {
            return small_page("429 Too Many Requests", "Too many tries. Wait a minute.");
        }
        if tried != code {
            self.guesses.count(from, self.started.elapsed());
            return small_page("403 Forbidden", &format!("<p>That is not the code.</p>{ASK_FOR_CODE}"));
        }
        match file {
            Some(file) => self.file(if file.is_empty() { INDEX } else { file }),
            None => format!("HTTP/1.1 302 Found\r\nLocation: /{code}/\r\nContent-Length: 0\r\n\r\n").into_bytes(),
        }
    }

    fn file(&mut self, name: &str) -> Vec<u8> {
        self.player = match std::mem::replace(&mut self.player, Player::NotAskedFor) {
            Player::NotAskedFor if has_join_site() => Player::Built(join_site()),
            Player::NotAskedFor => Player::Building(std::thread::spawn(join_site)),
            Player::Building(thread) if thread.is_finished() => {
                Player::Built(thread.join().unwrap_or_else(|_| Err(Failure::new("the web player could not be built"))))
            }
            unchanged => unchanged,
        };
        match &self.player {
            Player::Built(Ok(site)) => match site.iter().find(|(path, _)| path == name) {
                Some((_, body)) => http_answer("200 OK", content_type(name), body),
                None => http_answer("404 Not Found", content_type(""), &[]),
            },
            Player::Built(Err(failure)) => {
                let reason = escape_html(&failure.0.replace('\n', " "));
                small_page("500 Internal Server Error", &format!("The host cannot serve the web player.<p>{reason}"))
            }
            _ => small_page("503 Service Unavailable", BEING_BUILT),
        }
    }
}
