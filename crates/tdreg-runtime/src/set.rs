//! Sets of ids, one bit each.

use core::fmt;
use core::iter::{self, FusedIterator};
use core::marker::PhantomData;

use crate::Id;

/// 64 bits of a set, in the byte order of the tables.
pub type Word = [u8; 8];

const WORD_BITS: usize = u64::BITS as usize;

/// The number of words that a set of `ids` ids needs.
pub const fn words_for(ids: usize) -> usize {
    ids.div_ceil(WORD_BITS)
}

/// A set of ids, held in `S`: a slice of the tables, an array or a `Vec` of [`Word`]s.
///
/// A set that can change has a fixed capacity, and panics if it is given an id beyond that.
///
/// ```
/// use tdreg_runtime::{RegId, Set, Word};
///
/// let mut live: Set<RegId, Vec<Word>> = Set::with_capacity(100);
/// live.extend([RegId(70), RegId(3)]);
/// assert!(live.iter().eq([RegId(3), RegId(70)]));
/// ```
#[derive(Clone, Copy)]
pub struct Set<I, S> {
    words: S,
    id: PhantomData<I>,
}

/// A set in the tables.
pub type SetRef<'a, I> = Set<I, &'a [Word]>;

impl<I, S> Set<I, S> {
    /// The set whose bit `n` stands for the id at position `n`.
    #[inline]
    pub const fn from_words(words: S) -> Self {
        Self { words, id: PhantomData }
    }

    /// The words that hold it.
    #[inline]
    pub const fn words(&self) -> &S {
        &self.words
    }

    /// An empty set with room for the first `ids` ids.
    pub fn with_capacity(ids: usize) -> Self
    where
        S: FromIterator<Word>,
    {
        Self::from_words(iter::repeat_n([0; 8], words_for(ids)).collect())
    }
}

impl<I: Id, S: AsRef<[Word]>> Set<I, S> {
    /// Whether `id` is a member.
    #[inline]
    pub fn contains(&self, id: I) -> bool {
        self.borrowed().has_position(id.position())
    }

    /// The members, ascending.
    #[inline]
    pub fn iter(&self) -> Members<'_, I> {
        self.borrowed().into_iter()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.bits().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.bits().all(|word| word == 0)
    }

    /// The least id that is a member of both.
    #[inline]
    pub fn first_common(&self, other: &Set<I, impl AsRef<[Word]>>) -> Option<I> {
        self.first_common_from(0, other)
    }

    /// The least id at `position` or later that is a member of both.
    #[inline]
    pub(crate) fn first_common_from(
        &self,
        position: usize,
        other: &Set<I, impl AsRef<[Word]>>,
    ) -> Option<I> {
        let (ours, theirs) = (self.words.as_ref(), other.words.as_ref());
        let mut wanted = u64::MAX << (position % WORD_BITS);
        for word in position / WORD_BITS..ours.len().min(theirs.len()) {
            let common = u64::from_le_bytes(ours[word]) & u64::from_le_bytes(theirs[word]) & wanted;
            if common != 0 {
                return Some(I::at(word * WORD_BITS + common.trailing_zeros() as usize));
            }
            wanted = u64::MAX;
        }
        None
    }

    /// Whether the two have no member in common.
    pub fn is_disjoint(&self, other: &Set<I, impl AsRef<[Word]>>) -> bool {
        self.first_common(other).is_none()
    }

    /// Whether every member is in `other`.
    pub fn is_subset(&self, other: &Set<I, impl AsRef<[Word]>>) -> bool {
        self.bits().zip(other.padded_bits()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// The same set, borrowed.
    #[inline]
    pub fn borrowed(&self) -> SetRef<'_, I> {
        Set::from_words(self.words.as_ref())
    }

    #[inline]
    fn bits(&self) -> impl Iterator<Item = u64> {
        self.words.as_ref().iter().map(|&word| u64::from_le_bytes(word))
    }

    #[inline]
    fn padded_bits(&self) -> impl Iterator<Item = u64> {
        self.bits().chain(iter::repeat(0))
    }
}

impl<I: Id, S: AsMut<[Word]>> Set<I, S> {
    /// Adds `id`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, id: I) -> bool {
        !set_bit(self.words.as_mut(), id.position(), true)
    }

    /// Removes `id`, and tells whether it was a member.
    #[inline]
    pub fn remove(&mut self, id: I) -> bool {
        set_bit(self.words.as_mut(), id.position(), false)
    }

    /// Removes every member.
    pub fn clear(&mut self) {
        self.words.as_mut().fill([0; 8]);
    }

    /// Adds the members of `other`.
    pub fn union_with(&mut self, other: &Set<I, impl AsRef<[Word]>>) {
        combine(self.words.as_mut(), Operator::Union, other.words.as_ref());
    }

    /// Keeps only the members of `other`.
    pub fn intersect_with(&mut self, other: &Set<I, impl AsRef<[Word]>>) {
        combine(self.words.as_mut(), Operator::Intersection, other.words.as_ref());
    }

    /// Removes the members of `other`.
    pub fn subtract(&mut self, other: &Set<I, impl AsRef<[Word]>>) {
        combine(self.words.as_mut(), Operator::Difference, other.words.as_ref());
    }
}

impl<I> SetRef<'_, I> {
    /// Whether the id at `position` is a member.
    #[inline]
    pub const fn has_position(self, position: usize) -> bool {
        let bytes = self.words.as_flattened();
        position / 8 < bytes.len() && bytes[position / 8] >> (position % 8) & 1 != 0
    }
}

/// Sets one bit to `value`, and gives what it was.
#[inline]
pub(crate) const fn set_bit(words: &mut [Word], position: usize, value: bool) -> bool {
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
pub(crate) const fn combine(ours: &mut [Word], operator: Operator, theirs: &[Word]) {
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

impl<I: Id, S: AsMut<[Word]>> Extend<I> for Set<I, S> {
    fn extend<T: IntoIterator<Item = I>>(&mut self, ids: T) {
        ids.into_iter().for_each(|id| _ = self.insert(id));
    }
}

impl<I: Id, S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<Set<I, T>> for Set<I, S> {
    fn eq(&self, other: &Set<I, T>) -> bool {
        self.is_subset(other) && other.is_subset(self)
    }
}

impl<I: Id, S: AsRef<[Word]>> Eq for Set<I, S> {}

impl<I: Id + fmt::Debug, S: AsRef<[Word]>> fmt::Debug for Set<I, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<'a, I: Id> IntoIterator for SetRef<'a, I> {
    type Item = I;
    type IntoIter = Members<'a, I>;

    #[inline]
    fn into_iter(self) -> Members<'a, I> {
        Members { rest: self.words, bits: 0, end: 0, id: PhantomData }
    }
}

/// The members of a [`Set`], ascending.
#[derive(Clone, Debug)]
pub struct Members<'a, I> {
    rest: &'a [Word],
    /// What remains of the word before `rest`, and the position just past it.
    bits: u64,
    end: usize,
    id: PhantomData<I>,
}

impl<I: Id> Iterator for Members<'_, I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        while self.bits == 0 {
            self.bits = u64::from_le_bytes(*self.rest.split_off_first()?);
            self.end += WORD_BITS;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(I::at(self.end - WORD_BITS + bit))
    }
}

impl<I: Id> FusedIterator for Members<'_, I> {}
