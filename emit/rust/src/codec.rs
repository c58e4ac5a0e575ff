//! Moves typed values in and out of the bytes that the rules share with the host.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::primitives::Scalar;
use crate::rules::{Rules, STRINGS};

/// A type that the rules can hand over.
pub trait Value: Sized {
    fn read(from: &mut Reader) -> Self;

    /// Refs, strings and charts never come from the host.
    fn write(&self, to: &mut Writer) {
        to.length = None;
    }
}

/// An enum of the Form, or the states of a chart.
pub trait Members: Copy + 'static {
    const MEMBERS: &'static [Self];
    fn number(self) -> usize;
}

/// The rules' functions that read one kind of entity.
pub trait Kind: Value {
    const COUNT: fn(&mut Rules) -> i64;
    const FIND: fn(&mut Rules, i64) -> i64;
    const READ: fn(&mut Rules, i64);
}

pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn read<T: Value>(&mut self) -> T {
        T::read(self)
    }
}

pub struct Writer<'a> {
    pub bytes: &'a mut [u8],
    /// `None` once something has not fitted.
    pub length: Option<usize>,
}

impl<T: Scalar> Value for T {
    fn read(from: &mut Reader) -> Self {
        let (value, rest) = from.0.split_at(T::SIZE);
        from.0 = rest;
        T::get(value)
    }

    fn write(&self, to: &mut Writer) {
        to.length = to.length.and_then(|at| {
            self.put(to.bytes.get_mut(at..at + T::SIZE)?);
            Some(at + T::SIZE)
        });
    }
}

impl Value for &'static str {
    fn read(from: &mut Reader) -> Self {
        STRINGS[from.read::<u32>() as usize]
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn read(from: &mut Reader) -> Self {
        core::array::from_fn(|_| from.read())
    }

    fn write(&self, to: &mut Writer) {
        self.iter().for_each(|item| item.write(to));
    }
}

impl<T: Value, const N: usize> Value for Box<[T; N]> {
    fn read(from: &mut Reader) -> Self {
        boxed(core::iter::repeat_with(|| from.read()))
    }

    fn write(&self, to: &mut Writer) {
        (**self).write(to);
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(from: &mut Reader) -> Self {
        (0..from.read::<i32>()).map(|_| from.read()).collect()
    }

    fn write(&self, to: &mut Writer) {
        i32::try_from(self.len()).unwrap_or(-1).write(to);
        self.iter().for_each(|item| item.write(to));
    }
}

/// Makes an array of the first `N` items without ever holding it on the stack.
pub fn boxed<T, const N: usize>(items: impl IntoIterator<Item = T>) -> Box<[T; N]> {
    let items: Box<[T]> = items.into_iter().take(N).collect();
    items.try_into().unwrap_or_else(|_| unreachable!())
}

macro_rules! record {
    ($name:ident { $($field:ident),* }) => {
        impl $crate::codec::Value for $name {
            fn read(_from: &mut $crate::codec::Reader) -> Self {
                Self { $($field: _from.read()),* }
            }

            fn write(&self, _to: &mut $crate::codec::Writer) {
                $($crate::codec::Value::write(&self.$field, _to);)*
            }
        }
    };
}

macro_rules! members {
    ($name:ident {}) => {
        impl $crate::codec::Members for $name {
            const MEMBERS: &'static [Self] = &[];

            fn number(self) -> usize {
                match self {}
            }
        }
    };
    ($name:ident { $($member:ident),* }) => {
        impl $crate::codec::Members for $name {
            const MEMBERS: &'static [Self] = &[$(Self::$member),*];

            fn number(self) -> usize {
                self as usize
            }
        }

        impl $crate::codec::Value for $name {
            fn read(from: &mut $crate::codec::Reader) -> Self {
                <Self as $crate::codec::Members>::MEMBERS[from.read::<u32>() as usize]
            }

            fn write(&self, to: &mut $crate::codec::Writer) {
                $crate::codec::Value::write(&(*self as u32), to);
            }
        }
    };
}

pub(crate) use {members, record};
