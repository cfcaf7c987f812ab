//! Sub-registers, super-registers, units and aliases.
//!
//! A register refers to others by the difference of their numbers, which wraps. Registers of the
//! same shape then have equal lists, and the tables hold each list once.

use core::ops::Range;

use crate::flat::{Column, Grid, Items, Lists, tables};
use crate::id::ids;
use crate::runs::RegLists;
use crate::{ClassId, Ids, IndexId, LaneMask, ModeId, RegId, RegInfo, Regs, UnitId};

tables! {
    pub(crate) struct Overlap<'a> {
        /// For each register, its row in the next six tables.
        shapes: Column<'a, u16>,
        sub_reg_deltas: Grid<'a>,
        sub_regs: Lists<'a, (IndexId, u16)>,
        direct_sub_regs: Lists<'a, (IndexId, u16)>,
        /// Counted from the register's first unit.
        units: Lists<'a, u16>,
        /// The first and the last of each run of consecutive `units`.
        unit_runs: Lists<'a, u16>,
        unit_lanes: Lists<'a, LaneMask>,
        first_units: Column<'a, u16>,
        last_units: Column<'a, u16>,
        /// For each register, the [`index_bit`] of every index at which it is a part.
        part_indices: Column<'a, u32>,
        super_regs: RegLists<'a>,
        aliases: RegLists<'a>,
        roots: Lists<'a, RegId>,
    }
}

/// The bit that stands for `index` in a summary of indices. Others may have the same one.
#[inline]
pub const fn index_bit(index: IndexId) -> u32 {
    1 << (index.0 as u32 % u32::BITS)
}

/// # Sub-registers and overlap
impl<'a> RegInfo<'a> {
    /// Part `index` of `reg`.
    #[inline]
    pub const fn sub_reg(&self, reg: RegId, index: IndexId) -> Option<RegId> {
        match self.overlap.sub_reg_deltas.at(self.shape(reg), index) {
            0 => None,
            delta => Some(RegId(reg.0.wrapping_sub(delta))),
        }
    }

    /// Every sub-register of `reg`, ascending by index.
    #[inline]
    pub fn sub_regs(
        &self,
        reg: RegId,
    ) -> impl ExactSizeIterator<Item = (IndexId, RegId)> + Clone + use<'a> {
        parts(reg, self.overlap.sub_regs.get(self.shape(reg)))
    }

    /// The sub-registers that the description lists for `reg`, in its order.
    #[inline]
    pub fn direct_sub_regs(
        &self,
        reg: RegId,
    ) -> impl ExactSizeIterator<Item = (IndexId, RegId)> + Clone + use<'a> {
        parts(reg, self.overlap.direct_sub_regs.get(self.shape(reg)))
    }

    /// The index at which `reg` has `part`.
    pub fn sub_reg_index(&self, reg: RegId, part: RegId) -> Option<IndexId> {
        self.sub_regs(reg).find(|&(_, sub)| sub == part).map(|(index, _)| index)
    }

    /// Whether `part` is a sub-register of `reg`. No register is its own.
    #[inline]
    pub fn has_sub_reg(&self, reg: RegId, part: RegId) -> bool {
        let (mut singles, mut runs) = self.super_regs(part).parts();
        singles.any(|whole| whole == reg) || runs.any(|run| run.contains(&reg.0.into()))
    }

    /// The bits of `reg` that its sub-register `part` holds, where the description says.
    ///
    /// An index that is inherited from a sub-register keeps the offset that it has there, so this
    /// adds up the offsets on the way down to `part`.
    pub fn sub_reg_bits(&self, reg: RegId, part: RegId, mode: ModeId) -> Option<Range<u32>> {
        let (mut whole, mut start) = (reg, 0);
        loop {
            let direct = self.direct_sub_regs(whole);
            let (index, inner) = (direct.clone().find(|&(_, sub)| sub == part))
                .or_else(|| direct.clone().find(|&(_, sub)| self.has_sub_reg(sub, part)))
                .or_else(|| Some((self.sub_reg_index(whole, part)?, part)))?;
            start += u32::from(self.index_offset(index, mode)?);
            if inner == part {
                return Some(start..start + u32::from(self.index_size(index, mode)?));
            }
            whole = inner;
        }
    }

    /// The registers that have `reg` as a sub-register, each before those that hold it in turn.
    #[inline]
    pub fn super_regs(&self, reg: RegId) -> Regs<'a> {
        self.overlap.super_regs.get(reg)
    }

    /// The member of `class` whose part `index` is `reg`.
    #[inline]
    pub fn matching_super_reg(&self, reg: RegId, index: IndexId, class: ClassId) -> Option<RegId> {
        if self.overlap.part_indices.at(reg.position()) & index_bit(index) == 0 {
            return None;
        }
        let fits =
            |&whole: &RegId| self.contains(class, whole) && self.sub_reg(whole, index) == Some(reg);
        let (mut singles, runs) = self.super_regs(reg).parts();
        if let Some(whole) = singles.find(fits) {
            return Some(whole);
        }
        for run in runs {
            let members = self.member_numbers(class);
            let numbers = run.start.max(members.start)..run.end.min(members.end);
            if let Some(whole) = numbers.map(|number| RegId(number as u16)).find(fits) {
                return Some(whole);
            }
        }
        None
    }

    /// Whether the two share a unit. A register overlaps itself.
    #[inline]
    pub const fn overlaps(&self, a: RegId, b: RegId) -> bool {
        let Overlap { first_units, last_units, unit_runs, .. } = &self.overlap;
        let (first_a, first_b) = (first_units.at(a.position()), first_units.at(b.position()));
        let (last_a, last_b) = (last_units.at(a.position()), last_units.at(b.position()));
        if !meet((first_a, last_a), (first_b, last_b)) {
            return false;
        }
        let (mut runs_a, mut runs_b) = (unit_runs.get(self.shape(a)), unit_runs.get(self.shape(b)));
        while !runs_a.is_empty() && !runs_b.is_empty() {
            let run_a = (first_a + runs_a.at(0), first_a + runs_a.at(1));
            let run_b = (first_b + runs_b.at(0), first_b + runs_b.at(1));
            if meet(run_a, run_b) {
                return true;
            }
            if run_a.0 < run_b.0 { runs_a = runs_a.after(2) } else { runs_b = runs_b.after(2) }
        }
        false
    }

    /// The registers that overlap `reg`, itself too, ascending.
    #[inline]
    pub fn aliases(&self, reg: RegId) -> Regs<'a> {
        self.overlap.aliases.get(reg)
    }

    /// The number of register units.
    #[inline]
    pub const fn unit_count(&self) -> usize {
        self.overlap.roots.len()
    }

    /// Every register unit.
    pub fn all_units(&self) -> Ids<UnitId> {
        ids(self.unit_count())
    }

    /// The units of `reg`, ascending.
    #[inline]
    pub fn units(&self, reg: RegId) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<'a> {
        let first = self.overlap.first_units.at(reg.position());
        self.overlap.units.get(self.shape(reg)).map(move |delta| UnitId(first + delta))
    }

    /// The units of `reg`, each with the lanes of `reg` that it holds.
    #[inline]
    pub fn unit_lanes(
        &self,
        reg: RegId,
    ) -> impl ExactSizeIterator<Item = (UnitId, LaneMask)> + Clone + use<'a> {
        self.units(reg).zip(self.overlap.unit_lanes.get(self.shape(reg)))
    }

    /// The leaf register that `unit` belongs to, or the two ad hoc aliases that share it.
    #[inline]
    pub fn unit_roots(&self, unit: UnitId) -> Items<'a, RegId> {
        self.overlap.roots.get(unit.position())
    }

    #[inline]
    const fn shape(&self, reg: RegId) -> usize {
        self.overlap.shapes.at(reg.position()) as usize
    }
}

#[inline]
fn parts(
    reg: RegId,
    deltas: Items<'_, (IndexId, u16)>,
) -> impl ExactSizeIterator<Item = (IndexId, RegId)> + Clone {
    deltas.map(move |(index, delta)| (index, RegId(reg.0.wrapping_sub(delta))))
}

/// Whether two runs, each given by its first and its last, have a unit in common. It makes one
/// comparison where two are usual, since each of those would be a branch that is hard to predict.
#[inline]
const fn meet((first_a, last_a): (u16, u16), (first_b, last_b): (u16, u16)) -> bool {
    ((last_a as i32 - first_b as i32) | (last_b as i32 - first_a as i32)) >= 0
}
