//! A working copy of one register's sub-registers.

use fixedbitset::FixedBitSet;
use tdreg_tables::{IndexId, RegId};

use crate::limits;

/// A register's sub-registers, ascending by index.
pub(super) type SubRegs = Vec<(IndexId, RegId)>;

/// Sub-registers that can be looked up from either side in one load. One map serves register
/// after register.
pub(super) struct SubRegMap {
    /// By index number; an entry counts only while its index is in `indices`.
    regs: Vec<RegId>,
    indices: FixedBitSet,
    /// By register number.
    names: Vec<Option<IndexId>>,
    named: Vec<RegId>,
}

impl SubRegMap {
    pub(super) fn new(registers: usize) -> Self {
        Self {
            regs: vec![RegId(0); limits::SUB_REG_INDICES + 1],
            indices: FixedBitSet::with_capacity(limits::SUB_REG_INDICES + 1),
            names: vec![None; registers + 1],
            named: Vec::new(),
        }
    }

    /// Starts over with `sub_regs`.
    pub(super) fn load(&mut self, sub_regs: &[(IndexId, RegId)]) {
        self.indices.clear();
        while let Some(reg) = self.named.pop() {
            self.names[reg.0 as usize] = None;
        }
        for &(index, reg) in sub_regs {
            self.insert(index, reg);
        }
    }

    #[inline]
    pub(super) fn get(&self, index: IndexId) -> Option<RegId> {
        if self.indices.contains(index.0 as usize) {
            Some(self.regs[index.0 as usize])
        } else {
            None
        }
    }

    /// The first index that `reg` was inserted with.
    #[inline]
    pub(super) fn index_of(&self, reg: RegId) -> Option<IndexId> {
        self.names[reg.0 as usize]
    }

    /// Makes `index` name `reg`.
    #[inline]
    pub(super) fn insert(&mut self, index: IndexId, reg: RegId) {
        self.indices.insert(index.0 as usize);
        self.regs[index.0 as usize] = reg;
        let name = &mut self.names[reg.0 as usize];
        if name.is_none() {
            *name = Some(index);
            self.named.push(reg);
        }
    }

    pub(super) fn to_sub_regs(&self) -> SubRegs {
        let mut sub_regs = Vec::with_capacity(self.named.len());
        sub_regs.extend(self.indices.ones().map(|index| (IndexId(index as u16), self.regs[index])));
        sub_regs
    }
}
