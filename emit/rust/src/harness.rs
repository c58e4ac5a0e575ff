//! The entry through which formc drives the rules in conformance runs.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;

use crate::fault::Fault;
use crate::primitives::{load_snapshot, peek_i32};

const RESTORE: u8 = 2;
const HASH: u8 = 6;
const SCENE: u8 = 8;
const BAD_INPUT: u8 = 2;

/// An instance of some Form's rules.
pub trait Harness {
    /// The bytes that it shares with the host.
    fn bytes(&mut self) -> &mut [u8];
    /// Does an operation on the first of those bytes, and gives the length of the reply that it leaves.
    fn operate(&mut self, operation: i64, length: i64) -> i64;
    /// Leaves the state's hash, unless it has faulted.
    fn digest(&mut self) -> bool;
    /// The number of its fault, or 0.
    fn faulted(&mut self) -> i64;
    /// The fault with a number, unless that is 0.
    fn fault(&mut self, number: i64) -> Option<Fault>;
}

/// Appends the answer to one request of the harness protocol.
pub fn serve(rules: &mut dyn Harness, operation: u8, payload: &[u8], answer: &mut Vec<u8>) {
    let mut append = |run: &[u8]| {
        answer.extend((run.len() as u32).to_le_bytes());
        answer.extend(run);
    };
    append(&reply(rules, operation, payload));
    let number = rules.faulted();
    let fault = rules.fault(number);
    let text = fault.map(|f| format!("{}\t{}\t{}", f.kind, f.tick, site(f)));
    append(text.unwrap_or_default().as_bytes());
}

fn site(f: Fault) -> alloc::string::String {
    format!("{}\t{}\t{}", f.line, f.file, f.message)
}

fn reply<'a>(rules: &'a mut dyn Harness, operation: u8, payload: &[u8]) -> Cow<'a, [u8]> {
    let length = match operation {
        HASH => 32 * i64::from(rules.digest()),
        RESTORE => {
            let length = load_snapshot(rules.bytes(), payload);
            rules.operate(operation.into(), length)
        }
        _ => {
            let Some(room) = rules.bytes().get_mut(..payload.len()) else {
                return Cow::Borrowed(&[BAD_INPUT]);
            };
            room.copy_from_slice(payload);
            rules.operate(operation.into(), payload.len() as i64)
        }
    };
    if operation >= SCENE && length == 4 {
        let verdict = peek_i32(rules.bytes(), 0);
        if let Some(f) = rules.fault(verdict.max(0)) {
            return Cow::Owned(format!("\x01\0\0\0{}\t{}", f.kind, site(f)).into());
        }
    }
    Cow::Borrowed(&rules.bytes()[..length as usize])
}
