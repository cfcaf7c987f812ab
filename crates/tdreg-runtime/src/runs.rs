//! Lists of registers as runs of consecutive numbers.
//!
//! The tuples that hold a register are numbered consecutively, one run for each width. Counted
//! from the register itself, the runs are the same for most registers of a file, so they share
//! one list.

use core::iter::{self, FusedIterator};
use core::ops::Range;

use crate::RegId;
use crate::flat::{Items, cell_struct};

/// Registers with consecutive numbers.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The first one's number less that of the register whose list this is, wrapping.
    pub delta: u16,
    /// How many there are.
    pub length: u16,
}

cell_struct!(Run { delta: u16, length: u16 });

impl Run {
    /// The registers' numbers, in the list of `owner`.
    #[inline]
    pub(crate) fn numbers(self, owner: RegId) -> Range<u32> {
        let first = u32::from(owner.0.wrapping_add(self.delta));
        first..first + u32::from(self.length)
    }
}

/// The super-registers or aliases of a register.
#[derive(Clone, Debug)]
pub struct Regs<'a> {
    owner: RegId,
    current: Range<u32>,
    runs: Items<'a, Run>,
}

impl<'a> Regs<'a> {
    #[inline]
    pub(crate) fn new(owner: RegId, runs: Items<'a, Run>) -> Self {
        Self { owner, current: 0..0, runs }
    }

    /// The numbers of the registers that remain.
    #[inline]
    pub(crate) fn ranges(self) -> impl Iterator<Item = Range<u32>> {
        iter::once(self.current).chain(self.runs.map(move |run| run.numbers(self.owner)))
    }
}

impl Iterator for Regs<'_> {
    type Item = RegId;

    #[inline]
    fn next(&mut self) -> Option<RegId> {
        if self.current.is_empty() {
            self.current = self.runs.next()?.numbers(self.owner);
        }
        self.current.start += 1;
        Some(RegId((self.current.start - 1) as u16))
    }

    #[inline]
    fn fold<B, F: FnMut(B, RegId) -> B>(self, initial: B, step: F) -> B {
        self.ranges().flatten().map(|number| RegId(number as u16)).fold(initial, step)
    }
}

impl FusedIterator for Regs<'_> {}
