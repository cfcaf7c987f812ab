//! Sets of ids, one bit each.

use core::fmt;
use core::iter::{self, Copied};
use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use crate::Id;
use crate::words::{Operator, combine, count, set_bit};

/// 64 bits of a set, in the byte order of the tables.
pub type Word = [u8; 8];

pub(crate) const WORD_BITS: usize = u64::BITS as usize;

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
    /// The number of empty words that come before `words`. Only a set in the tables has any.
    skipped: usize,
    id: PhantomData<I>,
}

/// A set in the tables.
pub type SetRef<'a, I> = Set<I, &'a [Word]>;

impl<I, S> Set<I, S> {
    /// The set whose bit `n` stands for the id at position `n`.
    #[inline]
    pub const fn from_words(words: S) -> Self {
        Self { words, skipped: 0, id: PhantomData }
    }

    /// The words that [`Self::from_words`] was given.
    #[doc(hidden)]
    #[inline]
    pub const fn words(&self) -> &S {
        &self.words
    }

    /// As [`Self::words`], to change.
    #[doc(hidden)]
    #[inline]
    pub const fn words_mut(&mut self) -> &mut S {
        &mut self.words
    }

    /// The same positions, as ids of another type.
    #[inline]
    pub fn cast<J>(self) -> Set<J, S> {
        Set { words: self.words, skipped: self.skipped, id: PhantomData }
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
    pub fn iter(&self) -> Members<I, Copied<slice::Iter<'_, Word>>> {
        self.borrowed().into_iter()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        count(self.words.as_ref())
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.words.as_ref().iter().all(|&word| word == [0; 8])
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
        let (ours, theirs) = (self.borrowed(), other.borrowed());
        let mut wanted = u64::MAX << (position % WORD_BITS);
        for word in position / WORD_BITS..ours.end().min(theirs.end()) {
            let common = ours.word(word) & theirs.word(word) & wanted;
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
        let (ours, theirs) = (self.borrowed(), other.borrowed());
        (ours.skipped..ours.end()).all(|word| ours.word(word) & !theirs.word(word) == 0)
    }

    /// The same set, borrowed.
    #[inline]
    pub fn borrowed(&self) -> SetRef<'_, I> {
        Set::window(self.skipped, self.words.as_ref())
    }
}

impl<I: Id, S: AsMut<[Word]>> Set<I, S> {
    /// Adds `id`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, id: I) -> bool {
        !set_bit(self.words.as_mut(), id.position(), true)
    }

    /// Adds the ids at `positions`, a word at a time.
    pub(crate) fn insert_all(&mut self, positions: Range<usize>) {
        let mut next = positions.start;
        while next < positions.end {
            let (word, bit) = (&mut self.words.as_mut()[next / WORD_BITS], next % WORD_BITS);
            let count = (positions.end - next).min(WORD_BITS - bit);
            let added = u64::MAX >> (WORD_BITS - count) << bit;
            *word = (u64::from_le_bytes(*word) | added).to_le_bytes();
            next += count;
        }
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
        combine(self.words.as_mut(), Operator::Union, other.borrowed());
    }

    /// Keeps only the members of `other`.
    pub fn intersect_with(&mut self, other: &Set<I, impl AsRef<[Word]>>) {
        combine(self.words.as_mut(), Operator::Intersection, other.borrowed());
    }

    /// Removes the members of `other`.
    pub fn subtract(&mut self, other: &Set<I, impl AsRef<[Word]>>) {
        combine(self.words.as_mut(), Operator::Difference, other.borrowed());
    }
}

impl<'a, I> SetRef<'a, I> {
    /// The set that has `words` after `skipped` empty ones.
    #[inline]
    pub(crate) const fn window(skipped: usize, words: &'a [Word]) -> Self {
        Self { words, skipped, id: PhantomData }
    }

    /// Whether the id at `position` is a member.
    #[inline]
    pub const fn has_position(&self, position: usize) -> bool {
        self.word(position / WORD_BITS) >> (position % WORD_BITS) & 1 != 0
    }

    /// The bits of word `number`, wherever it lies.
    #[inline]
    pub(crate) const fn word(&self, number: usize) -> u64 {
        let stored = number.wrapping_sub(self.skipped);
        if stored < self.words.len() { u64::from_le_bytes(self.words[stored]) } else { 0 }
    }

    /// The number of the word from which all are empty.
    #[inline]
    pub(crate) const fn end(&self) -> usize {
        self.skipped + self.words.len()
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
    type IntoIter = Members<I, Copied<slice::Iter<'a, Word>>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Members { end: self.skipped * WORD_BITS, ..Members::new(self.words.iter().copied()) }
    }
}

/// The members of a [`Set`], ascending, out of the words that `W` gives.
#[derive(Clone, Debug)]
pub struct Members<I, W> {
    rest: W,
    /// What remains of the word before `rest`, and the position just past it.
    bits: u64,
    end: usize,
    id: PhantomData<I>,
}

impl<I, W> Members<I, W> {
    /// The ids whose bits are set in `words`.
    #[inline]
    pub fn new(words: W) -> Self {
        Self { rest: words, bits: 0, end: 0, id: PhantomData }
    }
}

impl<I: Id, W: Iterator<Item = Word>> Iterator for Members<I, W> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        while self.bits == 0 {
            self.bits = u64::from_le_bytes(self.rest.next()?);
            self.end += WORD_BITS;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(I::at(self.end - WORD_BITS + bit))
    }
}
