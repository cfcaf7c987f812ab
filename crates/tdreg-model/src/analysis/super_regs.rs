//! The sub-register relation read backwards, a whole set at a time.

use tdreg_tables::{IndexId, List, RegId};

use super::bit_set::{BitSet, Builder, Sparse};
use super::sub_reg_map::SubRegs;

/// Finds the registers whose parts lie in a set.
///
/// Neighbouring tuples have neighbouring parts, so the relation falls into runs that each move a
/// word of bits by a fixed distance.
pub(super) struct SuperRegs {
    /// By the word that holds the sub-registers.
    runs: Vec<Vec<Run>>,
    /// For each index, the registers that have it.
    having: List<IndexId, BitSet>,
    found: List<IndexId, Builder>,
}

/// Sub-registers within one word, each as far from its super-register as the first.
#[derive(Clone, Copy)]
struct Run {
    index: IndexId,
    first_sub: usize,
    first_super: usize,
    subs: u64,
}

impl Run {
    fn admits(&self, sub: usize, whole: usize) -> bool {
        sub / 64 == self.first_sub / 64 && sub + self.first_super == whole + self.first_sub
    }
}

impl SuperRegs {
    pub(super) fn new(sub_regs: &List<RegId, SubRegs>, indices: usize) -> Self {
        let mut by_index: List<IndexId, Vec<Run>> = vec![Vec::new(); indices].into();
        for (whole, sub_regs) in sub_regs.iter().enumerate() {
            for &(index, sub) in sub_regs {
                let (sub, runs) = (sub.position(), &mut by_index[index]);
                let subs = 1 << (sub % 64);
                match runs.last_mut() {
                    Some(run) if run.admits(sub, whole) => run.subs |= subs,
                    _ => runs.push(Run { index, first_sub: sub, first_super: whole, subs }),
                }
            }
        }
        let mut runs = vec![Vec::new(); sub_regs.len().div_ceil(64)];
        let mut having = List::default();
        for own in &by_index {
            let mut wholes = Builder::default();
            for run in own {
                runs[run.first_sub / 64].push(*run);
                wholes.insert_from(run.first_super, run.subs >> (run.first_sub % 64));
            }
            having.push(wholes.take().into());
        }
        Self { runs, having, found: vec![Builder::default(); indices].into() }
    }

    /// The registers that have a sub-register at `index`.
    pub(super) fn having(&self, index: IndexId) -> &BitSet {
        &self.having[index]
    }

    /// For each index, the registers that have that sub-register in `subs`, where there are any.
    /// Each byte of the result counts as a step, which bounds the memory that callers keep.
    pub(super) fn of(&mut self, subs: &Sparse, steps: &mut usize) -> Vec<(IndexId, BitSet)> {
        let mut indices = Vec::new();
        for word in subs.words() {
            *steps += self.runs[word.position].len();
            for run in &self.runs[word.position] {
                let hits = run.subs & word.bits;
                if hits != 0 {
                    let found = &mut self.found[run.index];
                    if found.is_empty() {
                        indices.push(run.index);
                    }
                    found.insert_from(run.first_super, hits >> (run.first_sub % 64));
                }
            }
        }
        let take = |index| {
            let wholes = BitSet::from(self.found[index].take());
            *steps += wholes.bytes();
            (index, wholes)
        };
        indices.into_iter().map(take).collect()
    }
}
