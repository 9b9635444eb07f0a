//! A preview of a web export, from memory, for this computer alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use tilebeam::internal::say;

use super::Site;
use super::web::INDEX;
use crate::cli::Failure;

const USUAL_PORT: u16 = 8060;
const MAX_REQUEST_BYTES: u64 = 1 << 16;
/// Browsers open connections that they may never use.
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const CONTENT_TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".css", "text/css"),
    (".wasm", "application/wasm"),
    (".png", "image/png"),
];

/// Reads a request to its end, and gives the name of the file that it asks for.
fn requested_file(stream: &TcpStream) -> Option<String> {
    let lines = BufReader::new(stream.take(MAX_REQUEST_BYTES)).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let target = request.first()?.strip_prefix("GET /")?;
    let name = target.split([' ', '?']).next()?;
    let is_folder = name.is_empty() || name.ends_with('/');
    Some(if is_folder { format!("{name}{INDEX}") } else { name.to_owned() })
}

pub(in crate::cli) fn content_type(name: &str) -> &'static str {
    for (extension, content_type) in CONTENT_TYPES {
        if name.ends_with(extension) {
            return content_type;
        }
    }
    "application/octet-stream"
}

fn answer(mut stream: &TcpStream, site: &Site) -> io::Result<()> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    let wanted = requested_file(stream);
    match site.iter().find(|(name, _)| Some(name) == wanted.as_ref()) {
        Some((name, body)) => stream.write_all(&http_answer("200 OK", content_type(name), body)),
        None => stream.write_all(&http_answer("404 Not Found", content_type(""), &[])),
    }
}

pub(in crate::cli) fn http_answer(status: &str, content_type: &str, body: &[u8]) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat()
}

pub(super) fn serve(site: &Site, port: Option<u16>) -> Result<(), Failure> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let refused = |error| Failure(format!("error: cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT)));
    // Saves belong to a port, so the same one is used where it can be.
    let listener = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let listener = listener.map_err(refused)?;
    println!("http://{}/", listener.local_addr().map_err(refused)?);
    say("Open that in a browser. Ctrl+C stops the server.");
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || answer(&stream, site));
        }
    });
    Ok(())
}
