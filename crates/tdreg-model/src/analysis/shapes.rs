//! Groups registers whose sub-registers are arranged alike, so that one can stand for all.

use rustc_hash::FxHashMap;
use tdreg_tables::{IndexId, List, RegId};

use super::sub_reg_map::SubRegs;

/// Two registers have the same shape if they have the same indices, and each index names
/// sub-registers of the same shape.
pub(super) struct Shapes {
    of: List<RegId, u32>,
    /// A shape is spelt as the one that it extends, then an index and a shape for each further part.
    by_spelling: FxHashMap<Vec<u64>, u32>,
    spelling: Vec<u64>,
}

/// Whether an earlier register had a shape.
#[derive(PartialEq, Eq)]
pub(super) enum Shape {
    New,
    Known,
}

impl Shapes {
    /// `order` has every register after all of its sub-registers.
    pub(super) fn new(order: &[RegId], sub_regs: &List<RegId, SubRegs>) -> Self {
        let of = vec![0; sub_regs.len()].into();
        let mut shapes = Self { of, by_spelling: FxHashMap::default(), spelling: Vec::new() };
        for &reg in order {
            shapes.extend(reg, &sub_regs[reg]);
        }
        shapes
    }

    pub(super) fn of(&self, reg: RegId) -> u32 {
        self.of[reg]
    }

    /// Gives `reg` the shape that it has with these further sub-registers.
    pub(super) fn extend(&mut self, reg: RegId, sub_regs: &[(IndexId, RegId)]) -> Shape {
        self.spelling.clear();
        self.spelling.push(self.of[reg].into());
        let part = |&(index, sub): &(IndexId, RegId)| (index.0 as u64) << 32 | self.of[sub] as u64;
        self.spelling.extend(sub_regs.iter().map(part));
        if let Some(&known) = self.by_spelling.get(&self.spelling) {
            self.of[reg] = known;
            return Shape::Known;
        }
        self.of[reg] = self.by_spelling.len() as u32 + 1;
        self.by_spelling.insert(self.spelling.clone(), self.of[reg]);
        Shape::New
    }
}
