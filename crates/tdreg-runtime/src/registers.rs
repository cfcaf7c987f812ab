//! One register's names, numbers and properties.

use crate::flat::{Column, Lists, Names, cell_struct, tables};
use crate::id::ids;
use crate::{Ids, RegId, RegInfo};

tables! {
    pub(crate) struct Registers<'a> {
        names: Names<'a>,
        asm_names: Names<'a>,
        schemes: Names<'a>,
        /// Every register's name in the first scheme, then in the second; empty for none.
        alt_names: Lists<'a, u8>,
        encodings: Column<'a, u16>,
        facts: Column<'a, RegFacts>,
        costs: Lists<'a, u8>,
        dwarf: Lists<'a, Option<u32>>,
        /// A row for each flavour, ascending.
        from_dwarf: Lists<'a, (u32, RegId)>,
    }
}

/// A register's flags, in one byte.
#[derive(Clone, Copy, Debug)]
pub struct RegFacts {
    bits: u8,
}

cell_struct!(RegFacts { bits: u8 });

impl RegFacts {
    const CONSTANT: u8 = 1;
    const ARTIFICIAL: u8 = 2;
    const COVERED: u8 = 4;

    /// Packs the flags.
    pub fn new(constant: bool, artificial: bool, covered_by_sub_regs: bool) -> Self {
        let bits = (u8::from(constant) * Self::CONSTANT)
            | (u8::from(artificial) * Self::ARTIFICIAL)
            | (u8::from(covered_by_sub_regs) * Self::COVERED);
        Self { bits }
    }
}

/// # Registers
impl<'a> RegInfo<'a> {
    /// The number of registers.
    #[inline]
    pub const fn reg_count(&self) -> usize {
        self.registers.names.len()
    }

    /// Every register.
    pub fn regs(&self) -> Ids<RegId> {
        ids(self.reg_count())
    }

    /// The register's name in the description.
    #[inline]
    pub const fn reg_name(&self, reg: RegId) -> &'a str {
        self.registers.names.get(reg.position())
    }

    /// The register with this name in the description, in any letter case.
    pub fn find_reg(&self, name: &str) -> Option<RegId> {
        self.registers.names.find_in_any_case(name)
    }

    /// The register's name in assembly, which may be empty.
    #[inline]
    pub const fn asm_name(&self, reg: RegId) -> &'a str {
        self.registers.asm_names.get(reg.position())
    }

    /// The first register with this name in assembly, or else with this alternate name.
    pub fn find_asm_name(&self, name: &str) -> Option<RegId> {
        if name.is_empty() {
            return None;
        }
        self.registers.asm_names.find_in_any_case(name).or_else(|| {
            self.regs().find(|&reg| {
                self.alt_names(reg).any(|(_, alt_name)| alt_name.eq_ignore_ascii_case(name))
            })
        })
    }

    /// The register's name in the `RegAltNameIndex` called `scheme`.
    pub fn alt_name(&self, reg: RegId, scheme: &str) -> Option<&'a str> {
        self.alt_names(reg).find(|&(name, _)| name == scheme).map(|(_, alt_name)| alt_name)
    }

    /// The register's alternate names, each after the name of its `RegAltNameIndex`.
    pub fn alt_names(&self, reg: RegId) -> impl Iterator<Item = (&'a str, &'a str)> {
        let Registers { schemes, alt_names, .. } = &self.registers;
        let row = move |scheme| scheme * self.reg_count() + reg.position();
        (0..schemes.len())
            .map(move |scheme| (schemes.get(scheme), alt_names.text(row(scheme))))
            .filter(|(_, name)| !name.is_empty())
    }

    /// The register's hardware encoding.
    #[inline]
    pub const fn encoding(&self, reg: RegId) -> u16 {
        self.registers.encodings.at(reg.position())
    }

    /// The register's DWARF number. Most targets have only flavour 0.
    #[inline]
    pub fn dwarf(&self, reg: RegId, flavour: usize) -> Option<u32> {
        self.registers.dwarf.get(reg.position()).get(flavour)?
    }

    /// The register that a DWARF number stands for.
    pub fn find_dwarf(&self, number: u32, flavour: usize) -> Option<RegId> {
        let flavours = &self.registers.from_dwarf;
        (flavour < flavours.len()).then(|| flavours.get(flavour).value_of(number))?
    }

    /// The cost of using the register. Most targets have only cost model 0.
    #[inline]
    pub fn cost_per_use(&self, reg: RegId, model: usize) -> u8 {
        self.registers.costs.get(reg.position()).get(model).unwrap_or(0)
    }

    /// Whether the register's value never changes.
    #[inline]
    pub fn is_constant(&self, reg: RegId) -> bool {
        self.has_flag(reg, RegFacts::CONSTANT)
    }

    /// Whether the register only stands for bits that nothing can name.
    #[inline]
    pub fn is_artificial(&self, reg: RegId) -> bool {
        self.has_flag(reg, RegFacts::ARTIFICIAL)
    }

    /// Whether the register's sub-registers hold all of its bits.
    #[inline]
    pub fn is_covered_by_sub_regs(&self, reg: RegId) -> bool {
        self.has_flag(reg, RegFacts::COVERED)
    }

    #[inline]
    fn has_flag(&self, reg: RegId, flag: u8) -> bool {
        self.registers.facts.get(reg.position()).bits & flag != 0
    }
}
