//! Names, looked up in both directions.

use super::table::text;
use super::{Column, Reader};
use crate::Id;

/// The slots of a hash table in which `name` may lie, in the order in which to try them. Names
/// that differ only in letter case have the same slots.
pub fn probe(name: &str, slots: usize) -> impl Iterator<Item = usize> + use<> {
    const FNV_OFFSET: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;
    const CASE_BIT: u8 = 0x20;
    let mut hash = FNV_OFFSET;
    for &byte in name.as_bytes() {
        hash = (hash ^ (byte | CASE_BIT) as u32).wrapping_mul(FNV_PRIME);
    }
    let home = (hash as usize).checked_rem(slots).unwrap_or(0);
    (home..slots).chain(0..home)
}

/// One name in each row, and a hash table of the rows. A name that starts another lies within it.
#[derive(Clone)]
pub(crate) struct Names<'a> {
    starts: Column<'a, u32>,
    lengths: Column<'a, u32>,
    pool: &'a [u8],
    /// A row counted from 1, or 0 in an empty slot.
    slots: Column<'a, u32>,
}

impl<'a> Names<'a> {
    pub(crate) const fn read(reader: &mut Reader<'a>) -> Self {
        let (starts, lengths) = (Column::read(reader), Column::read(reader));
        Self { starts, lengths, pool: reader.part(), slots: Column::read(reader) }
    }

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(crate) const fn get(&self, row: usize) -> &'a str {
        text(self.bytes(row))
    }

    /// The first row that has exactly this name.
    pub(crate) fn find<I: Id>(&self, name: &str) -> Option<I> {
        self.candidates(name).find(|&row| self.bytes(row) == name.as_bytes()).map(I::at)
    }

    /// The row that has this name, or else the first that has it in another letter case.
    pub(crate) fn find_in_any_case<I: Id>(&self, name: &str) -> Option<I> {
        self.candidates(name)
            .filter(|&row| self.bytes(row).eq_ignore_ascii_case(name.as_bytes()))
            .min_by_key(|&row| self.bytes(row) != name.as_bytes())
            .map(I::at)
    }

    #[inline]
    const fn bytes(&self, row: usize) -> &'a [u8] {
        let (_, rest) = self.pool.split_at(self.starts.at(row) as usize);
        rest.split_at(self.lengths.at(row) as usize).0
    }

    fn candidates(&self, name: &str) -> impl Iterator<Item = usize> {
        probe(name, self.slots.len())
            .map_while(|slot| (self.slots.at(slot) as usize).checked_sub(1))
    }
}
