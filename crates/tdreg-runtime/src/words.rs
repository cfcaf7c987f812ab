//! Operations on the words of a set that work in `const`.

use crate::Word;

/// Whether one bit is set. Bits past the end are not.
#[inline]
pub const fn has_bit(words: &[Word], position: usize) -> bool {
    let bytes = words.as_flattened();
    position / 8 < bytes.len() && bytes[position / 8] >> (position % 8) & 1 != 0
}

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
        *last = (u64::MAX >> (N * u64::BITS as usize - count)).to_le_bytes();
    }
    words
}

/// Sets one bit to `value`, and gives what it was.
#[inline]
pub const fn set_bit(words: &mut [Word], position: usize, value: bool) -> bool {
    let byte = &mut words.as_flattened_mut()[position / 8];
    let bit = 1 << (position % 8);
    let was = *byte & bit != 0;
    *byte = if value { *byte | bit } else { *byte & !bit };
    was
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
pub const fn combine(ours: &mut [Word], operator: Operator, theirs: &[Word]) {
    let mut word = 0;
    while word < ours.len() || word < theirs.len() {
        let a = if word < ours.len() { u64::from_le_bytes(ours[word]) } else { 0 };
        let b = if word < theirs.len() { u64::from_le_bytes(theirs[word]) } else { 0 };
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
