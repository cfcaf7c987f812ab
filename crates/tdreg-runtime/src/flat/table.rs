//! The kinds of table: a value or a list in each row.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::{Cell, Reader, ZERO};
use crate::{Id, IndexId};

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

    /// As [`ExactSizeIterator::len`], which a `const fn` cannot call.
    #[inline]
    pub(crate) const fn remaining(&self) -> usize {
        self.bytes.len() / T::SIZE
    }

    /// The items after the first `count`.
    #[inline]
    pub(crate) const fn after(&self, count: usize) -> Self {
        self.split(count).1
    }

    /// The first `count` items, and the bytes after them as items of another type.
    #[inline]
    pub(crate) const fn split<U: Cell>(&self, count: usize) -> (Self, Items<'a, U>) {
        let (first, rest) = self.bytes.split_at(count * T::SIZE);
        (Self::new(first), Items::new(rest))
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
        (self.remaining(), Some(self.remaining()))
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
        self.0.remaining()
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> T {
        self.0.get(row).expect("an id of this target")
    }

    #[inline]
    pub(crate) fn rows(&self, first: usize, count: usize) -> Items<'a, T> {
        Items::new(&self.0.bytes[first * T::SIZE..(first + count) * T::SIZE])
    }
}

macro_rules! const_columns {
    ($($int:ty),*) => {$(
        impl Items<'_, $int> {
            /// The item at `position`. A `const fn` cannot call [`Cell::read`].
            #[inline]
            pub(crate) const fn at(&self, position: usize) -> $int {
                let stored = <$int>::from_le_bytes(self.bytes.as_chunks().0[position]);
                stored.wrapping_sub(<$int>::from_le_bytes([ZERO; _]))
            }
        }

        impl Column<'_, $int> {
            /// As [`Column::get`], which a `const fn` cannot call.
            #[inline]
            pub(crate) const fn at(&self, row: usize) -> $int {
                self.0.at(row)
            }
        }
    )*};
}

const_columns!(u16, u32, u64);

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
        let (length, items) = list.split_at(u32::SIZE);
        items.split_at(Items::<u32>::new(length).at(0) as usize).0
    }
}

impl<'a> Lists<'a, u8> {
    /// The row as text, which is stored as it is.
    #[inline]
    pub(crate) const fn text(&self, row: usize) -> &'a str {
        text(self.bytes(row))
    }
}

#[inline]
pub(super) const fn text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("text in the tables is UTF-8"),
    }
}

/// A number for each sub-register index in each row, most of them 0.
///
/// Indices that have the same number in every row share a place. The places that the most rows
/// use come first, and a row ends with the last that it uses.
#[derive(Clone)]
pub(crate) struct Grid<'a> {
    places: Column<'a, u16>,
    rows: Lists<'a, u16>,
}

impl<'a> Grid<'a> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        Self { places: Column::read(reader), rows: Lists::read(reader) }
    }

    #[inline]
    pub(crate) const fn at(&self, row: usize, index: IndexId) -> u16 {
        let (row, place) = (self.rows.get(row), self.places.at(index.position()) as usize);
        if place < row.remaining() { row.at(place) } else { 0 }
    }

    /// The id that the number stands for, counting from 1.
    #[inline]
    pub(crate) fn id<I: Id>(&self, row: usize, index: IndexId) -> Option<I> {
        usize::from(self.at(row, index)).checked_sub(1).map(I::at)
    }
}
