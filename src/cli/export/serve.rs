//! A preview of a web export, from memory, for this computer alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use super::web::{INDEX, Site};
use crate::cli::{Failure, Outcome};

const USUAL_PORT: u16 = 8060;
const MAX_REQUEST_BYTES: u64 = 1 << 16;
/// Browsers open connections that they may never use.
const PATIENCE: Duration = Duration::from_secs(10);
const KINDS: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".css", "text/css"),
    (".wasm", "application/wasm"),
    (".png", "image/png"),
];

fn answer(mut stream: &TcpStream, site: &Site) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let lines = BufReader::new(stream.take(MAX_REQUEST_BYTES)).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| line.strip_prefix("GET /")?.split([' ', '?']).next());
    let found = path.and_then(|path| site.iter().find(|(name, _)| *name == if path.is_empty() { INDEX } else { path }));
    let (status, name, body) = found.map_or(("404 Not Found", "", &[][..]), |(name, body)| ("200 OK", name, body));
    let kind =
        KINDS.iter().find(|(ending, _)| name.ends_with(ending)).map_or("application/octet-stream", |(_, kind)| kind);
    let head = format!(
        "Content-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-store\r\nConnection: close",
        body.len()
    );
    stream.write_all(&[format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n").as_bytes(), body].concat())
}

pub(super) fn serve(site: &Site, port: Option<u16>) -> Outcome {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let refused = |error| Failure(format!("error: cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT)));
    // Saves belong to a port, so the same one is used where it can be.
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(refused)?;
    println!("http://{}/", listener.local_addr().map_err(refused)?);
    eprintln!("Open that in a browser. Ctrl+C stops the server.");
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || answer(&stream, site));
        }
    });
    Ok(())
}
