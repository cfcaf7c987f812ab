//! The kinds of table: a value, a list or a set in each row.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::{Cell, Reader};
use crate::{Set, SetRef};

/// A list in the tables. It iterates, and can be indexed with [`Items::get`].
#[derive(Clone)]
pub struct Items<'a, T> {
    bytes: &'a [u8],
    item: PhantomData<T>,
}

impl<'a, T: Cell> Items<'a, T> {
    #[inline]
    const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, item: PhantomData }
    }

    /// The item at `position` among those that remain.
    #[inline]
    pub fn get(&self, position: usize) -> Option<T> {
        (position < self.len()).then(|| T::read(&self.bytes[position * T::SIZE..]))
    }

    /// Whether no item remains.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

impl<K: Cell + Ord, V: Cell> Items<'_, (K, V)> {
    /// The value paired with `key`, where the keys ascend.
    #[inline]
    pub(crate) fn value_of(&self, key: K) -> Option<V> {
        let (mut first, mut count) = (0, self.len());
        while count > 1 {
            let half = count / 2;
            first += if self.get(first + half)?.0 <= key { half } else { 0 };
            count -= half;
        }
        self.get(first).filter(|pair| pair.0 == key).map(|pair| pair.1)
    }
}

impl<T: Cell> Iterator for Items<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.bytes.split_off(..T::SIZE).map(T::read)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.bytes.len() / T::SIZE;
        (length, Some(length))
    }
}

impl<T: Cell> DoubleEndedIterator for Items<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.bytes.split_off(self.bytes.len().checked_sub(T::SIZE)?..).map(T::read)
    }
}

impl<T: Cell> ExactSizeIterator for Items<'_, T> {}

impl<T: Cell> FusedIterator for Items<'_, T> {}

impl<T: Cell + fmt::Debug> fmt::Debug for Items<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// One value in each row.
#[derive(Clone)]
pub(crate) struct Column<'a, T>(Items<'a, T>);

impl<'a, T: Cell> Column<'a, T> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        Self(Items::new(reader.part()))
    }

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.0.bytes.len() / T::SIZE
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> T {
        self.0.get(row).expect("an id of this target")
    }

    #[inline]
    pub(crate) const fn bytes(&self) -> &'a [u8] {
        self.0.bytes
    }
}

macro_rules! const_columns {
    ($($int:ty),*) => {$(
        impl Column<'_, $int> {
            /// As [`Column::get`], which a `const fn` cannot call.
            #[inline]
            pub(crate) const fn at(&self, row: usize) -> $int {
                <$int>::from_le_bytes(self.0.bytes.as_chunks().0[row])
            }
        }
    )*};
}

const_columns!(u8, u16, u32, u64);

/// One list in each row. A row points at a `u32` length and that many bytes in a pool, so rows
/// with equal lists share one.
#[derive(Clone)]
pub(crate) struct Lists<'a, T> {
    starts: Column<'a, u32>,
    pool: Items<'a, T>,
}

impl<'a, T: Cell> Lists<'a, T> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        Self { starts: Column::read(reader), pool: Items::new(reader.part()) }
    }

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(crate) const fn get(&self, row: usize) -> Items<'a, T> {
        Items::new(self.bytes(row))
    }

    #[inline]
    pub(crate) const fn bytes(&self, row: usize) -> &'a [u8] {
        let (_, list) = self.pool.bytes.split_at(self.starts.at(row) as usize);
        let (length, items) = list.split_first_chunk().expect("a list starts with its length");
        items.split_at(u32::from_le_bytes(*length) as usize).0
    }
}

impl<'a> Lists<'a, u8> {
    /// The row as text.
    #[inline]
    pub(crate) const fn text(&self, row: usize) -> &'a str {
        match str::from_utf8(self.bytes(row)) {
            Ok(text) => text,
            Err(_) => panic!("names are UTF-8"),
        }
    }
}

/// One set of ids in each row, as a list of words.
#[derive(Clone)]
pub(crate) struct Sets<'a, I>(Lists<'a, u64>, PhantomData<I>);

impl<'a, I> Sets<'a, I> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        Self(Lists::read(reader), PhantomData)
    }

    #[inline]
    pub(crate) const fn get(&self, row: usize) -> SetRef<'a, I> {
        Set::from_words(self.0.bytes(row).as_chunks().0)
    }
}
