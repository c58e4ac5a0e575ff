//! The built-in types of the Form language.

use core::fmt;
use core::marker::PhantomData;

use crate::codec::{record, Members, Reader, Value, Writer};

/// A multiple of 1/65536, from -2^31 up to but not including 2^31.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The least fixed, -2^31.
    pub const MIN: Self = Self(-(1 << 47));
    /// The greatest fixed, just below 2^31.
    pub const MAX: Self = Self((1 << 47) - 1);

    /// `raw` / 65536. A game refuses a value outside `MIN..=MAX`.
    pub const fn from_raw(raw: i64) -> Self {
        Self(raw)
    }

    /// The value times 65536.
    pub const fn raw(self) -> i64 {
        self.0
    }

    /// A whole number, exactly.
    pub const fn from_int(whole: i32) -> Self {
        Self((whole as i64) << 16)
    }

    /// The nearest fixed, with halves away from zero, or `None` for NaN and what does not fit.
    pub fn from_f64(value: f64) -> Option<Self> {
        // Counting in half steps is exact, where adding 0.5 would round.
        let halves = (value * 131072.0) as i64;
        let nearest = Self(halves / 2 + halves % 2);
        (!value.is_nan() && Self::MIN <= nearest && nearest <= Self::MAX).then_some(nearest)
    }

    /// The value, exactly.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / 65536.0
    }

    /// The nearest `f32`, for drawing.
    pub const fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }
}

impl From<i32> for Fixed {
    fn from(whole: i32) -> Self {
        Self::from_int(whole)
    }
}

impl From<Fixed> for f64 {
    fn from(value: Fixed) -> Self {
        value.to_f64()
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f64(), f)
    }
}

macro_rules! vector {
    ($doc:literal $name:ident $component:ident: $($axis:ident)*; $($more:ident)*) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, $($more),*)]
        pub struct $name {
            $(#[doc = "A component."] pub $axis: $component,)*
        }

        record!($name { $($axis),* });
    };
}

vector!("A `vec2`." Vec2 Fixed: x y; Eq Hash);
vector!("A `vec3`." Vec3 Fixed: x y z; Eq Hash);
vector!("An `ivec2`." IVec2 i32: x y; Eq Hash);
vector!("An `fvec2`." FVec2 f64: x y;);
vector!("An `fvec3`." FVec3 f64: x y z;);

/// A colour, as `0xRRGGBBAA`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

/// An entity's id. Ids count up from 1 across all kinds, and are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(pub i32);

/// Which of a chart's `N` states are active, and for how long they have been.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chart<S, const N: usize> {
    root: i32,
    ages: [i32; N],
    states: PhantomData<S>,
}

impl<S: Members, const N: usize> Chart<S, N> {
    /// Whether a state is active.
    pub fn is_active(&self, state: S) -> bool {
        self.age(state).is_some()
    }

    /// How many steps the chart has taken since it entered a state, if that is active.
    pub fn age(&self, state: S) -> Option<i32> {
        Some(self.ages[state.number()]).filter(|&age| age >= 0)
    }

    /// The active states, in document order.
    pub fn active(self) -> impl Iterator<Item = S> {
        S::MEMBERS
            .iter()
            .copied()
            .filter(move |&state| self.is_active(state))
    }
}

impl<S: Members + fmt::Debug, const N: usize> fmt::Debug for Chart<S, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(
                self.active()
                    .map(|state| (state, self.ages[state.number()])),
            )
            .finish()
    }
}

impl<S, const N: usize> Value for Chart<S, N> {
    fn read(from: &mut Reader) -> Self {
        Self {
            root: from.read(),
            ages: from.read(),
            states: PhantomData,
        }
    }
}

impl Value for Fixed {
    fn read(from: &mut Reader) -> Self {
        Self(from.read())
    }

    fn write(&self, to: &mut Writer) {
        self.0.write(to);
    }
}

impl Value for Color {
    fn read(from: &mut Reader) -> Self {
        Self(from.read())
    }

    fn write(&self, to: &mut Writer) {
        self.0.write(to);
    }
}

impl Value for Ref {
    fn read(from: &mut Reader) -> Self {
        Self(from.read())
    }
}

impl Value for Option<Ref> {
    fn read(from: &mut Reader) -> Self {
        Some(Ref(from.read())).filter(|id| id.0 != 0)
    }
}
