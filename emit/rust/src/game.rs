//! A running instance of the Form.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use crate::codec::{Kind, Reader, Value, Writer};
use crate::memento::Memento;
use crate::primitives::load_snapshot;
use crate::rules::{Rules, SITES};
use crate::scene::{self, Patch, Scene};
use crate::{Chart, Effect, Fault, HostEvent, Input, Ref, Refusal, Setup, State, PLAYERS, STATES};

/// A kind of entity, for [`Game::entities`] and [`Game::get`].
pub trait Entity: Kind {}

/// Reads a game's vars, one method for each.
#[derive(Clone, Copy, Debug)]
pub struct Vars<'a> {
    #[allow(dead_code)] // if the Form has no vars
    pub(crate) game: &'a Game,
}

/// One run of the Form. Games share nothing, and a clone goes on by itself.
#[derive(Clone)]
pub struct Game {
    // Readers pass their results through the rules' bytes, but change no state.
    pub(crate) rules: RefCell<Box<Rules>>,
    scene: Scene,
    patch: Patch,
}

impl Game {
    /// Starts a run. If the Form faults before its first tick, [`Game::fault`] says so.
    pub fn new(seed: u64, setup: &Setup) -> Result<Self, Refusal> {
        let mut game = Self {
            rules: RefCell::new(Rules::boxed()),
            scene: Scene::default(),
            patch: Patch::default(),
        };
        game.reset(seed, setup)?;
        Ok(game)
    }

    /// Starts again as [`Game::new`] does, in the same memory.
    pub fn reset(&mut self, seed: u64, setup: &Setup) -> Result<Option<Fault>, Refusal> {
        self.call(Rules::api_reset, |to| write_start(seed, setup, to))
    }

    /// Runs one tick, and gives its fault if it has one. A faulted game gives that fault again.
    pub fn step(
        &mut self,
        inputs: &[Input; PLAYERS],
        events: &[HostEvent],
    ) -> Result<Option<Fault>, Refusal> {
        self.call(Rules::api_step, |to| write_turn(inputs, events, to))
    }

    /// The fault that has ended the run, if any. It lasts until a reset or a restore.
    pub fn fault(&self) -> Option<Fault> {
        let mut rules = self.rules.borrow_mut();
        Fault::at(&SITES, rules.api_faulted(), rules.api_tick())
    }

    /// How many ticks have finished.
    pub fn tick(&self) -> i32 {
        self.rules.borrow_mut().api_tick() as i32
    }

    /// Whether the Form's chart has reached a final state at its root.
    pub fn finished(&self) -> bool {
        self.rules.borrow_mut().api_finished() != 0
    }

    /// What the last step or reset emitted, in order.
    pub fn effects(&self) -> impl ExactSizeIterator<Item = Effect> + '_ {
        let count = self.rules.borrow_mut().api_effects() as usize;
        (0..count).map(|i| {
            let mut rules = self.rules.borrow_mut();
            Effect::read(rules.api_effect(i as i64), &mut Reader(&rules.bytes))
        })
    }

    /// The setup that the run started with.
    pub fn setup(&self) -> Setup {
        self.read(Rules::api_setup)
    }

    /// Each player's input in the last tick.
    pub fn inputs(&self) -> Vec<Input> {
        let inputs: Box<[Input; PLAYERS]> = self.read(Rules::api_input);
        <[Input]>::into_vec(inputs)
    }

    /// The Form's vars.
    pub fn vars(&self) -> Vars<'_> {
        Vars { game: self }
    }

    /// The active states of the Form's chart, and their ages.
    pub fn chart(&self) -> Chart<State, STATES> {
        self.read(Rules::api_ages)
    }

    /// Copies of a kind's entities, in spawn order.
    pub fn entities<E: Entity>(
        &self,
    ) -> impl ExactSizeIterator<Item = E> + DoubleEndedIterator + '_ {
        let count = E::COUNT(&mut self.rules.borrow_mut()) as usize;
        (0..count).map(|number| self.read(|rules| E::READ(rules, number as i64)))
    }

    /// A copy of the entity with an id, if it is alive and of that kind.
    pub fn get<E: Entity>(&self, id: Ref) -> Option<E> {
        let number = E::FIND(&mut self.rules.borrow_mut(), id.0.into());
        (number >= 0).then(|| self.read(|rules| E::READ(rules, number)))
    }

    /// Builds what the Form's view shows to a player, who counts from 0. Clone it to keep it.
    pub fn scene(&mut self, viewer: usize) -> Result<&Scene, scene::Error> {
        let bytes = view(self.rules.get_mut(), Rules::api_scene, viewer)?;
        self.scene.read(bytes);
        Ok(&self.scene)
    }

    /// Like [`Game::scene`], but gives only what differs from the last scene that
    /// either of them built, for any viewer. The first patch adds every node.
    pub fn patch(&mut self, viewer: usize) -> Result<&Patch, scene::Error> {
        let bytes = view(self.rules.get_mut(), Rules::api_patch, viewer)?;
        self.patch.read(bytes);
        Ok(&self.patch)
    }

    /// Replaces what a buffer holds with a snapshot, which any target can restore.
    pub fn save(&self, buffer: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut rules = self.rules.borrow_mut();
        let length = unless_faulted(rules.api_save())?;
        buffer.clear();
        buffer.extend_from_slice(&rules.bytes[..length as usize]);
        Ok(())
    }

    /// Goes on from a snapshot, with no effects and no fault.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Refusal> {
        let rules = self.rules.get_mut();
        let length = load_snapshot(&mut rules.bytes, snapshot);
        accepted(rules.api_restore(length))
    }

    /// Replaces what a memento holds with the state. It allocates only if that has never held so much.
    pub fn remember(&self, memento: &mut Memento) -> Result<(), Refusal> {
        let mut rules = self.rules.borrow_mut();
        if rules.api_faulted() != 0 {
            return Err(Refusal::Faulted);
        }
        memento.clear();
        rules.remember(memento);
        Ok(())
    }

    /// Like [`Game::restore`], for a memento that any game has filled.
    pub fn rewind(&mut self, memento: &Memento) -> Result<(), Refusal> {
        let rules = self.rules.get_mut();
        rules.rewind(memento.shelves().ok_or(Refusal::NotSnapshot)?);
        rules.api_revive();
        Ok(())
    }

    /// The SHA-256 of the state's canonical bytes.
    pub fn hash(&self) -> Result<[u8; 32], Refusal> {
        let length = unless_faulted(self.rules.borrow_mut().api_canonical())?;
        Ok(self.read(|rules| rules.api_hash(length)))
    }

    /// A fast 32-bit digest of the same bytes.
    pub fn checksum(&self) -> Result<u32, Refusal> {
        let mut rules = self.rules.borrow_mut();
        let length = unless_faulted(rules.api_canonical())?;
        Ok(rules.api_checksum(length) as u32)
    }

    pub(crate) fn read<T: Value>(&self, leave: impl FnOnce(&mut Rules)) -> T {
        let mut rules = self.rules.borrow_mut();
        leave(&mut rules);
        Reader(&rules.bytes).read()
    }

    fn call(
        &mut self,
        entry: fn(&mut Rules, i64) -> i64,
        arguments: impl FnOnce(&mut Writer),
    ) -> Result<Option<Fault>, Refusal> {
        let rules = self.rules.get_mut();
        let length = encode(&mut rules.bytes, arguments)?;
        accepted(entry(rules, length))?;
        Ok(self.fault())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("tick", &self.tick())
            .field("fault", &self.fault())
            .finish_non_exhaustive()
    }
}

/// Gives the length of what is written.
pub(crate) fn encode(bytes: &mut [u8], values: impl FnOnce(&mut Writer)) -> Result<i64, Refusal> {
    let length = Some(0);
    let mut to = Writer { bytes, length };
    values(&mut to);
    Ok(to.length.ok_or(Refusal::BadInput)? as i64)
}

pub(crate) fn write_start(seed: u64, setup: &Setup, to: &mut Writer) {
    (seed as i64).write(to);
    setup.write(to);
}

pub(crate) fn write_turn(inputs: &[Input; PLAYERS], events: &[HostEvent], to: &mut Writer) {
    inputs.write(to);
    for HostEvent { sender, event } in events {
        event.write(*sender, to);
    }
}

/// Has the rules run the view, and gives what follows their verdict.
fn view(
    rules: &mut Rules,
    entry: fn(&mut Rules, i64) -> i64,
    viewer: usize,
) -> Result<&[u8], scene::Error> {
    let tick = rules.api_tick();
    let length = entry(rules, viewer.min(PLAYERS) as i64);
    let mut from = Reader(&rules.bytes[..length as usize]);
    let verdict: i32 = from.read();
    if verdict < 0 {
        return Err(scene::Error::NoViewer);
    }
    match Fault::at(&SITES, verdict.into(), tick) {
        Some(fault) => Err(scene::Error::Fault(fault)),
        None => Ok(from.0),
    }
}

fn unless_faulted(length: i64) -> Result<i64, Refusal> {
    if length == 0 {
        return Err(Refusal::Faulted);
    }
    Ok(length)
}

pub(crate) fn accepted(status: i64) -> Result<(), Refusal> {
    match status {
        0 | 1 => Ok(()),
        2 => Err(Refusal::BadInput),
        3 => Err(Refusal::NotSnapshot),
        4 => Err(Refusal::OtherVersion),
        5 => Err(Refusal::OtherLayout),
        _ => Err(Refusal::Damaged),
    }
}
