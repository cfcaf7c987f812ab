//! The kinds of table that have a set in each row. Their words are stored as they are.

use core::marker::PhantomData;

use super::{Column, Lists, Reader};
use crate::{Set, SetRef, Word};

/// Sets that each take only the words from their first member to their last.
#[derive(Clone)]
pub(crate) struct Sets<'a, I> {
    skipped: Column<'a, u32>,
    words: Lists<'a, u8>,
    id: PhantomData<I>,
}

impl<'a, I> Sets<'a, I> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        Self { skipped: Column::read(reader), words: Lists::read(reader), id: PhantomData }
    }

    #[inline]
    pub(crate) const fn get(&self, row: usize) -> SetRef<'a, I> {
        Set::window(self.skipped.at(row) as usize, self.words.bytes(row).as_chunks().0)
    }
}

/// Sets of one width. Generated code knows the width, so loops over their words unroll.
#[derive(Clone)]
pub(crate) struct Matrix<'a, I> {
    width: usize,
    words: &'a [Word],
    id: PhantomData<I>,
}

impl<'a, I> Matrix<'a, I> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        let width = Column::<u32>::read(reader).at(0) as usize;
        Self { width, words: reader.part().as_chunks().0, id: PhantomData }
    }

    #[inline]
    pub(crate) const fn get(&self, row: usize) -> SetRef<'a, I> {
        Set::from_words(self.words.split_at(row * self.width).1.split_at(self.width).0)
    }
}
