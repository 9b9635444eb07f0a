//! The connections of browsers. Each begins with an HTTP request, which is for a page or becomes a WebSocket.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Registry, Token};
use tilebeam::internal::{Address, MAX_PACKET_BYTES};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::pages::Pages;
use super::sockets::PACKETS_PER_ROUND;

/// Most systems let a program have 1024 files open.
const MAX_CONNECTIONS: usize = 900;
/// A class may share one address. Those that come through a proxy on this computer are the proxy's to limit.
const MAX_CONNECTIONS_EACH: usize = 64;
const MAX_REQUEST_BYTES: usize = 8 << 10;
const MAX_HEADERS: usize = 64;
/// A request must be whole after the first time. After that, a connection may be idle for the second.
const REQUEST_TIME: Duration = Duration::from_secs(10);
const IDLE_TIME: Duration = Duration::from_secs(70);
const TIDY_EVERY: Duration = Duration::from_secs(1);
/// Packets for a browser that has this much waiting are lost, as they would be on the way.
const MAX_UNSENT_BYTES: usize = 128 << 10;

enum Stage {
    Asking(TcpStream, Vec<u8>),
    /// An answer, and how much of it has been written.
    Answering(TcpStream, Vec<u8>, usize),
    Open(Box<WebSocket<TcpStream>>),
}

struct Connection {
    stage: Stage,
    ip: IpAddr,
    deadline: Instant,
}

pub(super) struct Connections {
    listener: TcpListener,
    pages: Pages,
    open: BTreeMap<usize, Connection>,
    /// Those that may have something to read or write.
    ready: BTreeSet<usize>,
    last_number: usize,
    tidied_at: Instant,
}

fn would_block(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock
}

fn header<'a>(request: &httparse::Request<'_, 'a>, name: &str) -> Option<&'a [u8]> {
    request.headers.iter().rfind(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value)
}

/// Returns the address that a proxy says a request is from. Only the last in the list is the proxy's own word.
fn forwarded_for(request: &httparse::Request) -> Option<IpAddr> {
    str::from_utf8(header(request, "X-Forwarded-For")?).ok()?.rsplit(',').next()?.trim().parse().ok()
}

fn open_websocket(mut stream: TcpStream, key: &[u8]) -> Option<Stage> {
    let answer = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key)
    );
    // A new connection always has room for so little.
    stream.write_all(answer.as_bytes()).ok()?;
    stream.set_nodelay(true).ok()?;
    // A packet that is a little too long is refused like one over UDP. A longer one ends the connection.
    let config = WebSocketConfig::default()
        .read_buffer_size(4 * MAX_PACKET_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
        .max_message_size(Some(2 * MAX_PACKET_BYTES))
        .max_frame_size(Some(2 * MAX_PACKET_BYTES));
    Some(Stage::Open(Box::new(WebSocket::from_raw_socket(stream, Role::Server, Some(config)))))
}

impl Connections {
    pub(super) fn new(listener: TcpListener, pages: Pages) -> Self {
        Self {
            listener,
            pages,
            open: BTreeMap::new(),
            ready: BTreeSet::new(),
            last_number: 0,
            tidied_at: Instant::now(),
        }
    }

    pub(super) fn send(&mut self, number: u64, packet: &[u8]) {
        if let Some(Connection { stage: Stage::Open(socket), .. }) = self.open.get_mut(&(number as usize)) {
            // What cannot be written now is kept for later, or else lost.
            let _ = socket.send(Message::binary(packet.to_vec()));
        }
    }

    /// Lets every connection do what it can without waiting.
    pub(super) fn serve(&mut self, events: &Events, registry: &Registry, received: &mut VecDeque<(Address, Vec<u8>)>) {
        let now = Instant::now();
        if now > self.tidied_at + TIDY_EVERY {
            self.open.retain(|_, connection| now < connection.deadline);
            self.tidied_at = now;
        }
        self.accept(registry, now);
        self.ready.extend(events.iter().map(|event| event.token().0));
        for number in std::mem::take(&mut self.ready) {
            let Some(Connection { stage, mut ip, mut deadline }) = self.open.remove(&number) else { continue };
            if !matches!(stage, Stage::Asking(..)) {
                deadline = now + IDLE_TIME;
            }
            let next = match stage {
                Stage::Asking(stream, request) => self.read_request(number, stream, request, &mut ip),
                Stage::Answering(stream, answer, written) => write_answer(stream, answer, written),
                Stage::Open(socket) => self.read_packets(number, socket, ip, received),
            };
            if let Some(stage) = next {
                self.open.insert(number, Connection { stage, ip, deadline });
            }
        }
    }

    fn accept(&mut self, registry: &Registry, now: Instant) {
        for _ in 0..PACKETS_PER_ROUND {
            let Ok((mut stream, from)) = self.listener.accept() else { return };
            let ip = from.ip().to_canonical();
            let neighbours = self.open.values().filter(|connection| connection.ip == ip).count();
            let has_room = self.open.len() < MAX_CONNECTIONS && (neighbours < MAX_CONNECTIONS_EACH || ip.is_loopback());
            self.last_number += 1;
            let interests = Interest::READABLE | Interest::WRITABLE;
            if has_room && registry.register(&mut stream, Token(self.last_number), interests).is_ok() {
                let stage = Stage::Asking(stream, Vec::new());
                self.open.insert(self.last_number, Connection { stage, ip, deadline: now + REQUEST_TIME });
            }
        }
    }

    fn read_request(&mut self, number: usize, stream: TcpStream, mut bytes: Vec<u8>, ip: &mut IpAddr) -> Option<Stage> {
        let room = (MAX_REQUEST_BYTES - bytes.len()) as u64;
        let is_open = (&stream).take(room).read_to_end(&mut bytes).is_err_and(|error| would_block(&error));
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let answer = match request.parse(&bytes) {
            Ok(httparse::Status::Partial) if is_open => return Some(Stage::Asking(stream, bytes)),
            Ok(httparse::Status::Complete(_)) if request.method == Some("GET") => {
                if ip.is_loopback() {
                    *ip = forwarded_for(&request).unwrap_or(*ip);
                }
                if let Some(key) = header(&request, "Sec-WebSocket-Key") {
                    self.ready.insert(number);
                    return open_websocket(stream, key);
                }
                self.pages.answer(request.path.unwrap_or_default(), Address::WebSocket(*ip, number as u64))
            }
            _ => super::pages::bad_request(),
        };
        write_answer(stream, answer, 0)
    }

    fn read_packets(
        &mut self,
        number: usize,
        mut socket: Box<WebSocket<TcpStream>>,
        ip: IpAddr,
        received: &mut VecDeque<(Address, Vec<u8>)>,
    ) -> Option<Stage> {
        // If it has been closed, reading says so.
        let _ = socket.flush();
        for _ in 0..PACKETS_PER_ROUND {
            match socket.read() {
                Ok(Message::Binary(packet)) => {
                    received.push_back((Address::WebSocket(ip, number as u64), packet.into()))
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if would_block(&error) => return Some(Stage::Open(socket)),
                Err(_) => return None,
            }
        }
        self.ready.insert(number);
        Some(Stage::Open(socket))
    }
}

fn write_answer(mut stream: TcpStream, answer: Vec<u8>, mut written: usize) -> Option<Stage> {
    while written < answer.len() {
        match stream.write(&answer[written..]) {
            Ok(count @ 1..) => written += count,
            Err(error) if would_block(&error) => return Some(Stage::Answering(stream, answer, written)),
            _ => return None,
        }
    }
    None
}
