//! Lists of registers, with runs of consecutive numbers folded.
//!
//! The tuples that hold a register are numbered consecutively, one run for each width. Counted
//! from the register itself, the runs are the same for most registers of a file, so they share
//! one list.

use core::iter::FusedIterator;
use core::ops::Range;

use crate::RegId;
use crate::flat::{Column, Items, cell_struct, tables};

tables! {
    /// A list for each register.
    pub(crate) struct RegLists<'a> {
        places: Column<'a, RegListPlace>,
        /// A list is single registers and then runs, each as its first register and its length. A
        /// register is its number less the owner's, wrapping.
        pool: Column<'a, u16>,
    }
}

/// Where a register's list lies in the pool. The lengths are here, and not with the list, so that
/// a short loop knows its end one load sooner.
#[derive(Clone, Copy, Debug)]
pub struct RegListPlace {
    /// The position of its first number.
    pub start: u32,
    /// How many single registers it starts with.
    pub singles: u16,
    /// How many runs follow.
    pub runs: u16,
}

cell_struct!(RegListPlace { start: u32, singles: u16, runs: u16 });

impl<'a> RegLists<'a> {
    #[inline]
    pub(crate) fn get(&self, owner: RegId) -> Regs<'a> {
        let place = self.places.get(owner.position());
        let (singles, runs) = (usize::from(place.singles), usize::from(place.runs));
        let list = self.pool.rows(place.start as usize, singles + 2 * runs);
        let (singles, runs) = list.split(singles);
        Regs { owner, singles, current: 0..0, runs }
    }
}

/// The super-registers or aliases of a register.
#[derive(Clone, Debug)]
pub struct Regs<'a> {
    owner: RegId,
    singles: Items<'a, u16>,
    current: Range<u32>,
    runs: Items<'a, (u16, u16)>,
}

impl Regs<'_> {
    /// The single registers that remain, and the numbers of the runs that are not begun.
    #[inline]
    pub(crate) fn parts(self) -> (impl Iterator<Item = RegId>, impl Iterator<Item = Range<u32>>) {
        let Self { owner, singles, runs, .. } = self;
        let runs = runs.map(move |run| numbers(owner, run));
        (singles.map(move |delta| shifted(owner, delta)), runs)
    }
}

impl Iterator for Regs<'_> {
    type Item = RegId;

    #[inline]
    fn next(&mut self) -> Option<RegId> {
        if let Some(delta) = self.singles.next() {
            return Some(shifted(self.owner, delta));
        }
        if self.current.is_empty() {
            self.current = numbers(self.owner, self.runs.next()?);
        }
        self.current.start += 1;
        Some(RegId((self.current.start - 1) as u16))
    }

    #[inline]
    fn fold<B, F: FnMut(B, RegId) -> B>(self, initial: B, step: F) -> B {
        let current = self.current.clone();
        let (singles, runs) = self.parts();
        let numbers = current.chain(runs.flatten());
        singles.chain(numbers.map(|number| RegId(number as u16))).fold(initial, step)
    }
}

impl FusedIterator for Regs<'_> {}

#[inline]
fn shifted(owner: RegId, delta: u16) -> RegId {
    RegId(owner.0.wrapping_add(delta))
}

#[inline]
fn numbers(owner: RegId, (delta, length): (u16, u16)) -> Range<u32> {
    let first = u32::from(shifted(owner, delta).0);
    first..first + u32::from(length)
}
