//! Playing online from a page. A browser can only call, and does so by WebSocket.

use std::io;

use wasm_bindgen::prelude::*;

use super::page::Page;
use crate::frontend::{Network, NetworkError, Room};
use crate::import::LoadError;
use crate::net::{Address, RoomCode, Transport};

#[wasm_bindgen]
extern "C" {
    /// It is `web/page/socket.js`.
    pub type Socket;

    #[wasm_bindgen(method, catch)]
    fn connect(this: &Page, address: &str) -> Result<Socket, JsValue>;

    #[wasm_bindgen(method)]
    fn send(this: &Socket, packet: &[u8]);

    #[wasm_bindgen(method)]
    fn receive(this: &Socket) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    fn close(this: &Socket);
}

struct Upstream(Socket);

impl Transport for Upstream {
    fn send(&mut self, _: Address, packet: &[u8]) {
        self.0.send(packet);
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        Some((Address::Upstream, self.0.receive()?))
    }
}

impl Drop for Upstream {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The page's network, and its packed game.
pub(super) struct PageNetwork(pub Page, pub Vec<u8>);

impl Network for PageNetwork {
    fn call(&mut self, address: &str) -> Result<Room, NetworkError> {
        let refused =
            |_| NetworkError::Io { address: address.into(), cause: io::Error::other("this page cannot call that") };
        let socket = self.0.connect(address).map_err(refused)?;
        Ok(Room { transport: Box::new(Upstream(socket)), address: address.into() })
    }

    fn listen(&mut self, _: &RoomCode) -> Result<Room, NetworkError> {
        Err(NetworkError::Io {
            address: "this page".into(),
            cause: io::Error::other("a browser can host only at a relay"),
        })
    }

    fn pack(&mut self) -> Result<Vec<u8>, LoadError> {
        Ok(self.1.clone())
    }
}
