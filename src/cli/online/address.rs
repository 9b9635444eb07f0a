//! Addresses as people type them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use if_addrs::Interface;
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
    if let Ok(own) = address_towards_router() {
        return SocketAddr::new(own, address.port());
    }
    // Computers that share only a cable or a switch have no router.
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = first_for_friends(interfaces.iter().filter(|each| each.is_oper_up()).map(Interface::ip));
    SocketAddr::new(own, address.port())
}

/// Connecting a UDP socket sends nothing, but has the system choose the address that it would send from.
fn address_towards_router() -> io::Result<IpAddr> {
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    probe.connect(FAR_AWAY)?;
    Ok(probe.local_addr()?.ip())
}

/// Picks one of this computer's addresses that another could call, or else loopback.
fn first_for_friends(addresses: impl IntoIterator<Item = IpAddr>) -> IpAddr {
    for address in addresses {
        if address.is_ipv4() && !address.is_loopback() {
            return address;
        }
    }
    Ipv4Addr::LOCALHOST.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_router_friends_are_told_an_address_that_they_can_reach() {
        let own = ["127.0.0.1", "fe80::1", "169.254.7.9"].map(|address| address.parse().unwrap());
        assert_eq!(first_for_friends(own).to_string(), "169.254.7.9");
        assert_eq!(first_for_friends(own.into_iter().take(2)).to_string(), "127.0.0.1");
    }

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
