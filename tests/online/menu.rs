//! Hosting and joining from the menu, with nothing but a pad.

use tilebeam::internal::{Frontend, HostEvent, Network, NetworkError, Pacing, Room, RoomCode, Setup};
use tilebeam::{Button, Buttons, Input, LoadError};

use crate::game::on_a_floor;
use crate::internet::{Computer, FAIR, Internet};
use crate::party::Party;

struct Simulated {
    internet: Internet,
    own: Computer,
    game: Vec<u8>,
}

impl Network for Simulated {
    fn call(&mut self, address: &str) -> Result<Room, NetworkError> {
        assert_eq!(address, "1.0");
        Ok(Room { transport: self.internet.plug(self.own, Some(0)), address: address.into() })
    }

    fn listen(&mut self, _: &RoomCode) -> Result<Room, NetworkError> {
        Ok(Room { transport: self.internet.plug(self.own, None), address: "1.0".into() })
    }

    fn pack(&mut self) -> Result<Vec<u8>, LoadError> {
        Ok(self.game.clone())
    }
}

fn press(party: &mut Party, peer: usize, buttons: &[Buttons]) {
    for &held in buttons {
        for input in [Input::from(held), Input::NONE] {
            party.peers[peer].frontend.handle(HostEvent::Pads(input));
            party.run(0.04);
        }
    }
}

fn tap(party: &mut Party, peer: usize, buttons: &[Button]) {
    press(party, peer, &Vec::from_iter(buttons.iter().map(|&button| button.into())));
}

/// Opens the keyboard on the screen, types on it, and closes it.
fn type_in(party: &mut Party, peer: usize, text: &str) {
    use Button::{A, Down, Right, Start};
    tap(party, peer, &[A]);
    let (mut column, mut row) = (0, 0);
    for letter in text.chars() {
        let key = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ.:-_".find(letter).unwrap();
        // The rows go round. In the last, the cursor keeps its column.
        tap(party, peer, &vec![Right; (key % 10 + 10 - column) % 10]);
        tap(party, peer, &vec![Down; (key / 10 + 5 - row) % 5]);
        tap(party, peer, &[A]);
        (column, row) = (key % 10, key / 10);
    }
    tap(party, peer, &[Start]);
}

#[test]
fn a_game_is_hosted_joined_started_and_left_by_pad_alone() {
    use Button::{A, Down, Select, Start, Up};
    let mut party = on_a_floor("", FAIR);
    for (own, rom) in [(0, party.rom.clone()), (1, tilebeam::starter_rom())] {
        let mut frontend = Frontend::powering_on(&rom, Pacing::Strict, Setup::default());
        let network = Simulated { internet: party.internet.clone(), own, game: party.packed.clone() };
        frontend.offer_online(Box::new(network), None);
        let peer = party.add(frontend);
        peer.frontend.connect(&mut peer.host);
        peer.draws = true;
        press(&mut party, own.into(), &[Start | Select]);
        tap(&mut party, own.into(), &[Up, Up, A]);
    }
    tap(&mut party, 0, &[A]);
    let code = party.peers[0].frontend.room().unwrap().0.to_string();

    tap(&mut party, 1, &[Down, Down, Down]);
    type_in(&mut party, 1, "ADA");
    tap(&mut party, 1, &[Up, A]);
    type_in(&mut party, 1, "1.0");
    tap(&mut party, 1, &[Down]);
    type_in(&mut party, 1, &code);
    tap(&mut party, 1, &[Down, A]);
    party.run(1.0);
    let roster = party.peers[1].netplay().roster();
    assert_eq!(Vec::from_iter(roster.iter().map(|member| member.name.as_str())), ["Host", "ADA"]);
    assert!((10..50).contains(&roster[1].ping_ms) && !party.peers[1].netplay().has_started());

    // An impatient press does not take him out of the room.
    tap(&mut party, 1, &[A]);
    tap(&mut party, 0, &[A]);
    party.run(0.5);
    party.peers[1].frontend.handle(HostEvent::Pads(Button::Right.into()));
    party.run(1.0);
    assert!(party.peers[0].hero_x(1) > party.peers[0].hero_x(0).map(|x| x + 50));

    // Start opens the options for him who pressed it, while the game goes on. Leaving brings his own game back.
    tap(&mut party, 1, &[Start]);
    party.run(0.3);
    tap(&mut party, 1, &[Up, Up, A, Down, A]);
    party.run(0.5);
    assert_eq!(party.peers[1].frontend.console().rom().title(), tilebeam::starter_rom().title());
    assert!(!party.peers[1].frontend.is_online() && party.peers[0].hero_x(1).is_none());
    assert_eq!(
        (&*party.peers[1].frontend.settings().name, &*party.peers[1].frontend.settings().address),
        ("ADA", "1.0")
    );
    party.peers[0].frontend.handle(HostEvent::Pads(Button::Right.into()));
    let before = party.peers[0].hero_x(0);
    party.run(0.5);
    assert!(party.peers[0].hero_x(0) > before);
}
