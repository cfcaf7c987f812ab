//! Lists of registers as runs of consecutive numbers.

use std::ops::Range;

use tdreg_runtime::flat::Run;

use crate::RegId;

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

    /// The list as the runtime reads it for `owner`.
    pub(super) fn counted_from(&self, owner: RegId) -> impl Iterator<Item = Run> {
        self.0.iter().map(move |run| Run {
            delta: (run.start as u16).wrapping_sub(owner.0),
            length: (run.end - run.start) as u16,
        })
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
