//! Addresses as people type them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use tilebeam::internal::{DEFAULT_PORT, RoomCode};

/// This network is set aside for examples, so the way to it is the way out of the local one.
const FAR_AWAY: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);

/// Takes the address and the code out of the link that a host prints. A plain address has no code.
pub(super) fn split_link(text: &str) -> (&str, Option<RoomCode>) {
    let text = text.trim();
    let mut parts = text.strip_prefix("http://").unwrap_or(text).split('/');
    (parts.next().unwrap_or_default(), parts.next().and_then(|code| code.parse().ok()))
}

/// Looks up a name or a number, whose port may be left out.
pub(super) fn resolve(text: &str) -> io::Result<SocketAddr> {
    let text = text.trim();
    let bare = text.trim_matches(['[', ']']);
    let has_port = text.contains(':') && bare.parse::<IpAddr>().is_err();
    let found = if has_port { text.to_socket_addrs()? } else { (bare, DEFAULT_PORT).to_socket_addrs()? };
    // A name such as `localhost` has both kinds of address, and both ends must pick the same.
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::Error::other("there is no such computer"))
}

/// Returns the address by which others reach a socket. For one on every network, that is the local network's.
pub(super) fn seen_from_outside(address: SocketAddr) -> SocketAddr {
    if !address.ip().is_unspecified() {
        return address;
    }
    // Connecting a UDP socket sends nothing, but has the system choose the address that it would send from.
    let own = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(|probe| {
        probe.connect(FAR_AWAY)?;
        probe.local_addr()
    });
    SocketAddr::new(own.map_or(Ipv4Addr::LOCALHOST.into(), |own| own.ip()), address.port())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_may_be_left_out_and_a_link_has_its_code() {
        for (typed, meant) in [
            ("10.0.0.5", "10.0.0.5:7460"),
            (" 10.0.0.5:9 ", "10.0.0.5:9"),
            ("::1", "[::1]:7460"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
        assert!(resolve("10.0.0.5:99999").is_err());
        assert_eq!(split_link("http://10.0.0.5:7460/k7qx/"), ("10.0.0.5:7460", "K7QX".parse().ok()));
        assert_eq!(split_link("10.0.0.5:7460"), ("10.0.0.5:7460", None));
    }
}
