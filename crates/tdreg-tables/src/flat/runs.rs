//! Lists of registers as runs of consecutive numbers.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tdreg_runtime::flat::RegListPlace;

use super::writer::{Writer, offset};
use crate::{List, RegId};

/// Registers are listed one by one up to the first run of this length. A shorter run costs more to
/// walk than it saves.
const LONG_RUN: usize = 4;

/// Writes a `RegLists`.
pub(super) fn write(lists: &List<RegId, Runs>, out: &mut Writer) {
    let (mut pool, mut starts) = (Vec::new(), FxHashMap::default());
    let places = lists.entries().map(|(owner, list)| {
        let (list, singles) = list.counted_from(owner);
        let runs = (list.len() - singles) / 2;
        let start = *starts.entry(list).or_insert_with_key(|list| {
            pool.extend_from_slice(list);
            offset(pool.len() - list.len())
        });
        RegListPlace { start, singles: singles as u16, runs: runs as u16 }
    });
    out.column("places", places);
    out.column("pool", pool);
}

/// A list of registers.
#[derive(Clone, Default)]
pub(super) struct Runs(Vec<Range<u32>>);

impl Runs {
    /// Appends `reg`, unless it is the last one already.
    #[inline]
    pub(super) fn push(&mut self, reg: RegId) {
        let number = u32::from(reg.0);
        self.append(number..number + 1);
    }

    /// The registers of two ascending lists, ascending.
    pub(super) fn union(&self, other: &Self) -> Self {
        let mut all = Self(Vec::with_capacity(self.0.len().max(other.0.len())));
        let (mut a, mut b) = (self.0.as_slice(), other.0.as_slice());
        loop {
            match (a, b) {
                ([], []) => return all,
                ([x, ..], [y, ..]) if y.start < x.start => (a, b) = (b, a),
                ([], _) => (a, b) = (b, a),
                ([run, rest @ ..], _) => {
                    all.append(run.start..run.end);
                    a = rest;
                }
            }
        }
    }

    /// The list as the runtime reads it for `owner`, and how many single registers it starts with.
    fn counted_from(&self, owner: RegId) -> (Vec<u16>, usize) {
        let delta = |number: u32| (number as u16).wrapping_sub(owner.0);
        let short = self.0.iter().take_while(|run| run.len() < LONG_RUN).count();
        let (singles, runs) = self.0.split_at(short);
        let mut list = Vec::with_capacity(2 * self.0.len());
        list.extend(singles.iter().cloned().flatten().map(delta));
        let singles = list.len();
        list.extend(runs.iter().flat_map(|run| [delta(run.start), run.len() as u16]));
        (list, singles)
    }

    #[inline]
    fn append(&mut self, run: Range<u32>) {
        match self.0.as_mut_slice() {
            [.., last] if last.start <= run.start && run.start <= last.end => {
                last.end = last.end.max(run.end);
            }
            _ => self.0.push(run),
        }
    }
}
