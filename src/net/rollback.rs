//! Guesses the buttons that have not come yet, and says when a guess was wrong. That is the work of ggrs.
//!
//! ggrs's own packets stay inside this computer. It trusts them so far that a forged one makes it panic, and its players
//! are fixed when it starts. So each other seat is a *stand-in*: a ggrs session beside ours, which is fed from the ledger.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{
    Config, GgrsError, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, PredictRepeatLast, SessionBuilder,
    SessionState,
};

use super::ledger::{Ledger, SEATS, SeatInput, combine};
use super::stream::Stream;
use crate::input::Input;

/// A computer that has run this many ticks on guesses waits. That is a third of a second.
pub(super) const MAX_PREDICTION: u64 = 20;
/// A stand-in is never to be taken for gone, however long the program has been kept waiting.
const NEVER: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
/// ggrs makes five round trips before it starts.
const MAX_HANDSHAKE_ROUNDS: usize = 20;

struct Seats;

impl Config for Seats {
    type Input = SeatInput;
    type InputPredictor = PredictRepeatLast;
    /// No state is kept for each tick, since any of them is a few ticks on from the confirmed console.
    type State = ();
    /// A session is known by its first seat.
    type Address = usize;
}

/// For each session, what has been sent to it and by whom.
type Mailboxes = Rc<RefCell<[Vec<(usize, ggrs::Message)>; SEATS]>>;

struct InMemory {
    address: usize,
    mailboxes: Mailboxes,
}

impl NonBlockingSocket<usize> for InMemory {
    fn send_to(&mut self, message: &ggrs::Message, to: &usize) {
        self.mailboxes.borrow_mut()[*to].push((self.address, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.mailboxes.borrow_mut()[self.address])
    }
}

/// Starts the session at an address. `owners` has the address of each seat's.
fn session(address: usize, owners: [usize; SEATS], mailboxes: &Mailboxes) -> Result<P2PSession<Seats>, GgrsError> {
    let mut builder = SessionBuilder::new()
        .with_num_players(SEATS)?
        .with_max_prediction_window(MAX_PREDICTION as usize)
        .with_disconnect_timeout(NEVER)
        .with_disconnect_notify_delay(NEVER);
    for (seat, owner) in owners.into_iter().enumerate() {
        builder =
            builder.add_player(if owner == address { PlayerType::Local } else { PlayerType::Remote(owner) }, seat)?;
    }
    builder.start_p2p_session(InMemory { address, mailboxes: mailboxes.clone() })
}

pub(super) struct Rollback {
    /// The tick that ggrs calls frame 0.
    first_tick: u64,
    own: P2PSession<Seats>,
    stand_ins: Vec<P2PSession<Seats>>,
    /// The input of each recent tick, as it is known or guessed now.
    pub inputs: Stream<Input>,
}

impl Rollback {
    /// Starts at a tick, for a computer that has the ledger's own seats.
    pub(super) fn new(first_tick: u64, ledger: &Ledger) -> Result<Self, GgrsError> {
        let own_address = ledger.own.first().map_or(0, |own| own.seat);
        let mut owners = std::array::from_fn(|seat| seat);
        for own in &ledger.own {
            owners[own.seat] = own_address;
        }
        let mailboxes = Mailboxes::default();
        let mut own = session(own_address, owners, &mailboxes)?;
        let others = owners.into_iter().filter(|&owner| owner != own_address);
        let mut stand_ins = others.map(|seat| session(seat, owners, &mailboxes)).collect::<Result<Vec<_>, _>>()?;
        for _ in 0..MAX_HANDSHAKE_ROUNDS {
            for session in stand_ins.iter_mut().chain([&mut own]) {
                session.poll_remote_clients();
            }
        }
        if own.current_state() != SessionState::Running {
            return Err(GgrsError::NotSynchronized);
        }
        Ok(Self { first_tick, own, stand_ins, inputs: Stream::starting_at(first_tick) })
    }

    /// Brings [`inputs`](Self::inputs) up to date, and adds a tick to them unless too many are guesses already. It says
    /// whether an earlier guess has proved wrong.
    pub(super) fn advance(&mut self, ledger: &Ledger) -> Result<bool, GgrsError> {
        for stand_in in &mut self.stand_ins {
            loop {
                let frame = stand_in.current_frame();
                step(stand_in, self.first_tick, ledger)?;
                if stand_in.current_frame() == frame {
                    break;
                }
            }
        }

        let mut was_wrong = false;
        for request in step(&mut self.own, self.first_tick, ledger)? {
            match request {
                GgrsRequest::LoadGameState { frame, .. } => {
                    was_wrong = true;
                    self.inputs.forget_from(self.first_tick + frame as u64);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.inputs.push(combine(inputs.iter().map(|(input, _)| *input)))
                }
                GgrsRequest::SaveGameState { .. } => {}
            }
        }
        Ok(was_wrong)
    }
}

/// Gives a session the buttons of its seats for its next tick, if the ledger has them, and returns what it asks for.
fn step(
    session: &mut P2PSession<Seats>,
    first_tick: u64,
    ledger: &Ledger,
) -> Result<Vec<GgrsRequest<Seats>>, GgrsError> {
    let tick = first_tick + session.current_frame() as u64;
    for seat in session.local_player_handles() {
        let Some(input) = ledger.known(seat, tick) else {
            session.poll_remote_clients();
            return Ok(Vec::new());
        };
        session.add_local_input(seat, input)?;
    }
    let requests = session.advance_frame()?;
    for request in &requests {
        if let GgrsRequest::SaveGameState { cell, frame } = request {
            cell.save(*frame, None, None);
        }
    }
    Ok(requests)
}
