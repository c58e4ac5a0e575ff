//! What can go wrong.

use core::fmt;

/// The family of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A result does not fit its type.
    Overflow,
    /// A divisor is zero.
    DivideByZero,
    /// An argument is one that its function or operator does not take.
    Domain,
    /// An index is out of bounds, or a collection is empty.
    Index,
    /// A value is outside its declared range.
    Range,
    /// A ref is none, or its entity has been removed.
    DeadRef,
    /// A kind, a list, the queue, the effects or the scene are full.
    Capacity,
    /// An `assert` does not hold.
    Assert,
    /// An `invariant` does not hold.
    Invariant,
    /// A loop, a chart or a drain does not end.
    Livelock,
    /// Two nodes of a scene have one path. Only a view has this fault.
    DuplicateKey,
    #[doc(hidden)]
    Expect,
}

impl FaultKind {
    /// The kind as the Form language spells it, such as `"divide-by-zero"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Overflow => "overflow",
            Self::DivideByZero => "divide-by-zero",
            Self::Domain => "domain",
            Self::Index => "index",
            Self::Range => "range",
            Self::DeadRef => "dead-ref",
            Self::Capacity => "capacity",
            Self::Assert => "assert",
            Self::Invariant => "invariant",
            Self::Livelock => "livelock",
            Self::DuplicateKey => "duplicate-key",
            Self::Expect => "expect",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What ended a run, or kept a view from building its scene. It is the same on every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fault {
    /// Its family.
    pub kind: FaultKind,
    /// The tick during which it happened.
    pub tick: i32,
    /// The source file, relative to the folder of the Form's main file.
    pub file: &'static str,
    /// The line in that file, from 1.
    pub line: u32,
    /// What went wrong.
    pub message: &'static str,
}

/// A place that can fault: its kind, file, line and message.
pub(crate) type Site = (FaultKind, &'static str, u32, &'static str);

impl Fault {
    /// Sites count from 1, and 0 is no fault.
    pub(crate) fn at(sites: &[Site], site: i64, tick: i64) -> Option<Self> {
        let (kind, file, line, message) = sites[(site as usize).checked_sub(1)?];
        Some(Self {
            kind,
            tick: tick as i32,
            file,
            line,
            message,
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kind,
            tick,
            file,
            line,
            message,
        } = self;
        write!(f, "{file}:{line}: fault[{kind}] at tick {tick}: {message}")
    }
}

impl core::error::Error for Fault {}

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// An input, host event or setup value is outside its range.
    BadInput,
    /// The bytes are not a snapshot.
    NotSnapshot,
    /// The snapshot has an unknown format version.
    OtherVersion,
    /// The snapshot is of a Form with another state layout.
    OtherLayout,
    /// The snapshot is damaged, or holds a state that this Form cannot have.
    Damaged,
    /// The game has faulted, and so has no state to save or hash.
    Faulted,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BadInput => "an input, host event or setup value is outside its range",
            Self::NotSnapshot => "not a snapshot",
            Self::OtherVersion => "the snapshot has an unknown format version",
            Self::OtherLayout => "the snapshot is of a Form with another state layout",
            Self::Damaged => "the snapshot is damaged, or holds a state that this Form cannot have",
            Self::Faulted => "the game has faulted; reset or restore it first",
        })
    }
}

impl core::error::Error for Refusal {}
