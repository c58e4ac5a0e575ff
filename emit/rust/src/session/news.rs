//! What a session takes and tells.

use alloc::borrow::Cow;

use crate::{Effect, Setup, PLAYERS};

/// Says who joins a match. Its first player's `seed`, `setup` and `quorum` are the match's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Makes the seat this player's own: only who has it can take the seat back. Choose it at random.
    pub secret: [u8; 16],
    /// The seat to ask for.
    pub seat: Seat,
    /// Whether packets are datagrams to a hosting peer, and not WebSocket messages to a relay.
    pub udp: bool,
    /// As for a new game.
    pub seed: u64,
    /// Likewise.
    pub setup: Setup,
    /// How many players start the match, or 0 for all. The others may join late.
    pub quorum: usize,
}

impl Options {
    /// Those of a player in any seat of a relay's match, with the seed 0 and the default setup. Assign to change them.
    pub fn new(secret: [u8; 16]) -> Self {
        Self {
            secret,
            seat: Seat::Any,
            udp: false,
            seed: 0,
            setup: Setup::default(),
            quorum: 0,
        }
    }
}

/// The seat that a session asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// The first that is free.
    Any,
    /// That of one player, from 0.
    Player(usize),
    /// None: it only watches.
    Spectator,
}

/// What a host must do or may want to know. Each effect is `Predicted`, and later `Confirmed` or `Cancelled`.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, clippy::large_enum_variant)]
#[non_exhaustive]
pub enum News<'a> {
    /// Close the connection, if there is one, and open a new one. Over UDP, take a new port.
    Connect,
    /// Send this as one binary message, or one datagram. Keep it while a WebSocket is still opening.
    Send(&'a [u8]),
    /// An effect is to be played. The tick is that of the first state after it.
    #[non_exhaustive]
    Predicted { id: u32, tick: i32, effect: Effect },
    /// The effect with that id has really happened.
    #[non_exhaustive]
    Confirmed { id: u32, tick: i32, effect: Effect },
    /// It has not.
    #[non_exhaustive]
    Cancelled { id: u32 },
    /// A log of the confirmed ticks begins, and any earlier one is complete.
    #[non_exhaustive]
    NewLog { tick: i32 },
    /// The next bytes of that log.
    Log(&'a [u8]),
    /// The state of a tick is not the opponent's. Either snapshot may be empty.
    #[non_exhaustive]
    Desync {
        tick: i32,
        opponent: Opponent,
        /// Whether this side is known to be the wrong one.
        strayed: bool,
        own: &'a [u8],
        other: &'a [u8],
    },
    /// The session is over, and its log complete. The message is the hub's, and may be empty.
    #[non_exhaustive]
    End {
        reason: Ending,
        message: Cow<'a, str>,
    },
}

/// The other side of a desync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// It is the session's own player if the desync is between others.
    Player(usize),
    /// Likewise.
    Spectator,
    /// The hub's own game.
    Referee,
}

impl Opponent {
    pub(super) fn numbered(number: i64) -> Self {
        match number {
            ..super::SPECTATOR => Self::Player(number as usize),
            super::SPECTATOR => Self::Spectator,
            _ => Self::Referee,
        }
    }
}

/// Why a session has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The game has reached its final state.
    Finished = 1,
    /// The confirmed game has a fault.
    Faulted,
    /// The session has left, or for a spectator all players have.
    Left,
    /// The hub has not let it in.
    Refused,
    /// The hub has put it out.
    Dropped,
    /// There was a desync.
    Desynced,
    /// The hub has ended the match.
    Stopped,
    /// The hub cannot be reached.
    Lost,
    /// The hub has sent what the protocol or the rules do not allow.
    Broken,
}

impl Ending {
    pub(super) fn numbered(number: i64) -> Self {
        use Ending::*;
        let all = [
            Finished, Faulted, Left, Refused, Dropped, Desynced, Stopped, Lost, Broken,
        ];
        all[number as usize - 1]
    }
}

/// How far a session has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// For the first time, or again.
    Connecting,
    /// For the match to start, or for the player's own seat.
    Waiting,
    /// Its input counts.
    Playing,
    /// As a spectator.
    Watching,
    /// It is over.
    Ended,
}

impl Phase {
    pub(super) fn numbered(number: i64) -> Self {
        use Phase::*;
        [Connecting, Waiting, Playing, Watching, Ended][number as usize]
    }
}

/// How a session stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// How far it has got.
    pub phase: Phase,
    /// Its player, once it has one.
    pub seat: Option<usize>,
    /// Which seats have an owner.
    pub taken: [bool; PLAYERS],
    /// Which are being played.
    pub present: [bool; PLAYERS],
    /// A round trip to the hub, in milliseconds.
    pub ping: i32,
    /// The input delay, in ticks.
    pub delay: i32,
    /// How many ticks may be predicted.
    pub window: i32,
    /// How often a prediction has been taken back.
    pub rollbacks: u64,
    /// How much of the next tick's time has passed, from 0 to 1.
    pub progress: f32,
}
