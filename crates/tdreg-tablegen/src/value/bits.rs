//! `bits<n>` values.

use tdreg_source::Result;

use super::{List, Summary, Value};
use crate::heap::Heap;

/// A row of bits, each of which may be known, unset or unresolved.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<'a>(Row<'a>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Row<'a> {
    /// Every row of at most 64 known bits has this form.
    Word {
        width: u8,
        word: u64,
    },
    Mixed(&'a List<'a>),
}

impl<'a> Bits<'a> {
    /// How many bits there are.
    #[inline]
    pub fn width(self) -> u32 {
        match self.0 {
            Row::Word { width, .. } => width.into(),
            Row::Mixed(bits) => bits.len() as u32,
        }
    }

    /// The bits, the least significant first.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator {
        (0..self.width()).map(move |index| self.get(index))
    }

    /// Bit `index`, which is unset past the end.
    #[inline]
    pub(crate) fn get(self, index: u32) -> Value<'a> {
        match self.0 {
            Row::Word { width, word } if index < width.into() => Value::Bit(word >> index & 1 == 1),
            Row::Word { .. } => Value::Unset,
            Row::Mixed(bits) => bits.get(index as usize).copied().unwrap_or(Value::Unset),
        }
    }

    /// The low 64 bits, if no bit is unknown.
    #[inline]
    pub(crate) fn number(self) -> Option<u64> {
        match self.0 {
            Row::Word { word, .. } => Some(word),
            Row::Mixed(bits) => pack(bits),
        }
    }

    #[inline]
    pub(crate) fn has_unset(self) -> bool {
        matches!(self.0, Row::Mixed(bits) if bits.iter().any(|bit| matches!(bit, Value::Unset)))
    }

    #[inline]
    pub(super) fn summary(self) -> Summary {
        match self.0 {
            Row::Word { .. } => Summary::LEAF,
            Row::Mixed(bits) => bits.summary,
        }
    }
}

impl<'a> Heap<'a> {
    /// `bits`, given with the least significant first.
    pub fn bits(&self, bits: &[Value<'a>]) -> Result<Value<'a>> {
        Ok(Value::Bits(Bits(match pack(bits) {
            Some(word) if bits.len() <= 64 => Row::Word { width: bits.len() as u8, word },
            _ => Row::Mixed(self.elements(self.slice(bits))?),
        })))
    }

    /// The low `width` bits of `word`, with zeros past the 64th.
    #[inline]
    pub fn word(&self, width: u32, word: u64) -> Result<Value<'a>> {
        if width <= 64 {
            let word = word & u64::MAX.unbounded_shr(64 - width);
            return Ok(Value::Bits(Bits(Row::Word { width: width as u8, word })));
        }
        self.bits(&Vec::from_iter(
            (0..width).map(|index| Value::Bit(word.unbounded_shr(index) & 1 == 1)),
        ))
    }
}

#[inline]
fn pack(bits: &[Value<'_>]) -> Option<u64> {
    bits.iter().rev().try_fold(0, |word, bit| match *bit {
        Value::Bit(bit) => Some(word << 1 | u64::from(bit)),
        _ => None,
    })
}
