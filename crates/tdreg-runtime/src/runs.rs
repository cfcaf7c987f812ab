//! Lists of registers, with runs of consecutive numbers folded.
//!
//! The tuples that hold a register are numbered consecutively, one run for each width. Counted
//! from the register itself, the runs are the same for most registers of a file, so they share
//! one list.

use core::iter::{Copied, FusedIterator};
use core::ops::Range;
use core::slice;

use crate::RegId;
use crate::flat::{Column, Items, cell_struct, tables};
use crate::typed::Listed;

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
        Regs { owner, singles, current: Numbers(0..0), runs }
    }
}

/// The super-registers or aliases of a register.
#[derive(Clone, Debug)]
pub struct Regs<'a, R = Numbers> {
    owner: RegId,
    singles: Items<'a, u16>,
    current: R,
    runs: Items<'a, (u16, u16)>,
}

impl<'a> Regs<'a> {
    /// The single registers that remain, and the numbers of the runs that are not begun.
    #[inline]
    pub(crate) fn parts(self) -> (impl Iterator<Item = RegId>, impl Iterator<Item = Range<u32>>) {
        let Self { owner, singles, runs, .. } = self;
        let runs = runs.map(move |next| run::<Numbers>(owner, next).0);
        (singles.map(move |delta| shifted(owner, delta)), runs)
    }

    /// A list that is not begun, as variants of a generated enum.
    #[doc(hidden)]
    #[inline]
    pub fn lift<L: Listed>(self) -> Regs<'a, Variants<L>> {
        let Self { owner, singles, runs, .. } = self;
        Regs { owner, singles, current: Variants::default(), runs }
    }
}

impl<R: Run> Iterator for Regs<'_, R> {
    type Item = R::Item;

    #[inline]
    fn next(&mut self) -> Option<R::Item> {
        loop {
            if let Some(reg) = self.current.next() {
                return Some(reg);
            }
            if let Some(delta) = self.singles.next() {
                return Some(R::one(shifted(self.owner, delta)));
            }
            self.current = run(self.owner, self.runs.next()?);
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, R::Item) -> B>(self, initial: B, mut step: F) -> B {
        let Self { owner, singles, current, runs } = self;
        let singles = singles.map(|delta| R::one(shifted(owner, delta)));
        let begun = current.fold(singles.fold(initial, &mut step), &mut step);
        runs.fold(begun, |sum, next| run::<R>(owner, next).fold(sum, &mut step))
    }
}

impl<R: Run> FusedIterator for Regs<'_, R> {}

/// Registers with consecutive numbers.
pub trait Run: Iterator {
    /// The run of `length` registers from `first`.
    fn new(first: RegId, length: u16) -> Self;

    /// `reg`, as a run would give it.
    fn one(reg: RegId) -> Self::Item;
}

/// A run as ids.
#[derive(Clone, Debug)]
pub struct Numbers(Range<u32>);

impl Iterator for Numbers {
    type Item = RegId;

    #[inline]
    fn next(&mut self) -> Option<RegId> {
        self.0.next().map(|number| RegId(number as u16))
    }
}

impl Run for Numbers {
    #[inline]
    fn new(first: RegId, length: u16) -> Self {
        Self(first.0.into()..u32::from(first.0) + u32::from(length))
    }

    #[inline]
    fn one(reg: RegId) -> RegId {
        reg
    }
}

/// A run as variants. Its bounds are checked once, and not for each of them.
type Variants<L> = Copied<slice::Iter<'static, L>>;

// Here the position is worked out in 16 bits, which lets the subtraction move out of the loop.
impl<L: Listed> Run for Variants<L> {
    #[inline]
    fn new(first: RegId, length: u16) -> Self {
        let start = usize::from(first.0.wrapping_sub(1));
        L::VARIANTS[start..start + usize::from(length)].iter().copied()
    }

    #[inline]
    fn one(reg: RegId) -> L {
        L::VARIANTS[usize::from(reg.0.wrapping_sub(1))]
    }
}

#[inline]
fn shifted(owner: RegId, delta: u16) -> RegId {
    RegId(owner.0.wrapping_add(delta))
}

#[inline]
fn run<R: Run>(owner: RegId, (delta, length): (u16, u16)) -> R {
    R::new(shifted(owner, delta), length)
}
