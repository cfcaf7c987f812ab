//! Operations on the words of a set that work in `const`.

use crate::set::WORD_BITS;
use crate::{SetRef, Word};

/// The number of bits that are set.
#[inline]
pub const fn count(mut words: &[Word]) -> usize {
    let mut total = 0;
    while let [word, rest @ ..] = words {
        total += u64::from_le_bytes(*word).count_ones() as usize;
        words = rest;
    }
    total
}

/// Words whose first `count` bits are set.
pub const fn first_bits<const N: usize>(count: usize) -> [Word; N] {
    let mut words = [[u8::MAX; 8]; N];
    if let Some(last) = words.last_mut() {
        *last = (u64::MAX >> (N * WORD_BITS - count)).to_le_bytes();
    }
    words
}

/// Sets one bit to `value`, and gives what it was.
#[inline]
pub const fn set_bit(words: &mut [Word], position: usize, value: bool) -> bool {
    let (word, bit) = (&mut words[position / WORD_BITS], 1 << (position % WORD_BITS));
    let old = u64::from_le_bytes(*word);
    *word = (if value { old | bit } else { old & !bit }).to_le_bytes();
    old & bit != 0
}

/// A way to make one set of two.
#[derive(Clone, Copy, Debug)]
pub enum Operator {
    /// The members of either.
    Union,
    /// The members of both.
    Intersection,
    /// The members of the first alone.
    Difference,
    /// The members of exactly one.
    SymmetricDifference,
}

/// Replaces `ours` with its combination with `theirs`.
#[inline]
pub const fn combine<I>(ours: &mut [Word], operator: Operator, theirs: SetRef<'_, I>) {
    let mut word = 0;
    while word < ours.len() || word < theirs.end() {
        let a = if word < ours.len() { u64::from_le_bytes(ours[word]) } else { 0 };
        let b = theirs.word(word);
        let result = match operator {
            Operator::Union => a | b,
            Operator::Intersection => a & b,
            Operator::Difference => a & !b,
            Operator::SymmetricDifference => a ^ b,
        };
        if result != a {
            ours[word] = result.to_le_bytes();
        }
        word += 1;
    }
}
