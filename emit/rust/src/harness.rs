//! The entry through which formc drives the rules in conformance runs.

use crate::fault::Fault;
use crate::primitives::load_snapshot;

const RESTORE: u8 = 2;
const HASH: u8 = 6;
const BAD_INPUT: u8 = 2;

/// An instance of some Form's rules.
pub trait Harness {
    /// The bytes that it shares with the host.
    fn bytes(&mut self) -> &mut [u8];
    /// Does an operation on the first of those bytes, and gives the length of the reply that it leaves.
    fn operate(&mut self, operation: i64, length: i64) -> i64;
    /// Leaves the state's hash, unless it has faulted.
    fn digest(&mut self) -> bool;
    /// Its fault, if any.
    fn fault(&mut self) -> Option<Fault>;
}

/// Answers one request of the harness protocol.
pub fn serve<'a>(rules: &'a mut dyn Harness, operation: u8, payload: &[u8]) -> &'a [u8] {
    let length = match operation {
        HASH => 32 * i64::from(rules.digest()),
        RESTORE => {
            let length = load_snapshot(rules.bytes(), payload);
            rules.operate(operation.into(), length)
        }
        _ => {
            let Some(room) = rules.bytes().get_mut(..payload.len()) else {
                return &[BAD_INPUT];
            };
            room.copy_from_slice(payload);
            rules.operate(operation.into(), payload.len() as i64)
        }
    };
    &rules.bytes()[..length as usize]
}
