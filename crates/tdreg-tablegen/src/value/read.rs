//! From values to Rust's types.

use super::{Dag, Value};
use crate::Record;

/// A Rust type that a [`Value`] can be read as.
pub trait FromValue<'a>: Sized {
    /// What a message calls values of this type, such as "a string".
    const EXPECTED: &'static str;

    /// `value`, if it is of this type and in its range.
    fn from_value(value: Value<'a>) -> Option<Self>;
}

impl<'a> Value<'a> {
    /// The value as a `T`, if it is one.
    #[inline]
    pub fn to<T: FromValue<'a>>(self) -> Option<T> {
        T::from_value(self)
    }

    /// The low 64 bits of a number, with zero for each bit that is not known.
    pub fn known_bits(self) -> Option<u64> {
        match self {
            Self::Bits(bits) => Some(
                bits.iter()
                    .rev()
                    .fold(0, |word, bit| word << 1 | u64::from(bit == Self::Bit(true))),
            ),
            _ => self.int().map(i64::cast_unsigned),
        }
    }
}

macro_rules! integers {
    ($($integer:ty: $expected:literal,)*) => {$(
        impl<'a> FromValue<'a> for $integer {
            const EXPECTED: &'static str = $expected;

            #[inline]
            fn from_value(value: Value<'a>) -> Option<Self> {
                match value {
                    Value::Bits(bits) => bits.number()?.try_into().ok(),
                    _ => value.int()?.try_into().ok(),
                }
            }
        }
    )*};
}

integers! {
    u8: "a number from 0 to 255",
    u16: "a number from 0 to 65535",
    u32: "a number from 0 to 4294967295",
    u64: "a number that is not negative",
    i32: "a number of at most 32 bits",
    i64: "a number",
}

macro_rules! variants {
    ($($target:ty: $expected:literal, $pattern:pat => $read:expr;)*) => {$(
        impl<'a> FromValue<'a> for $target {
            const EXPECTED: &'static str = $expected;

            #[inline]
            fn from_value(value: Value<'a>) -> Option<Self> {
                match value {
                    $pattern => Some($read),
                    _ => None,
                }
            }
        }
    )*};
}

variants! {
    &'a str: "a string", Value::String(text) => text.text;
    &'a Dag<'a>: "a dag", Value::Dag(dag) => dag;
    Record<'a>: "a record", Value::Record(record) => record;
}

impl<'a> FromValue<'a> for bool {
    const EXPECTED: &'static str = "a bit";

    #[inline]
    fn from_value(value: Value<'a>) -> Option<Self> {
        value.int().map(|number| number != 0)
    }
}

impl<'a> FromValue<'a> for Value<'a> {
    const EXPECTED: &'static str = "a value";

    #[inline]
    fn from_value(value: Value<'a>) -> Option<Self> {
        Some(value)
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    const EXPECTED: &'static str = "a list whose elements are all set, and of the right type";

    fn from_value(value: Value<'a>) -> Option<Self> {
        let Value::List(list) = value else { return None };
        list.iter().map(|item| item.to()).collect()
    }
}
