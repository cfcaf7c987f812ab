//! Sub-registers, super-registers, units and aliases.
//!
//! A register refers to others by the difference of their numbers, which wraps. Registers of the
//! same shape then have equal lists, and the tables hold each list once.

use core::ops::Range;

use crate::flat::{Column, Grid, Items, Lists, Run, tables};
use crate::id::ids;
use crate::{ClassId, Ids, IndexId, LaneMask, ModeId, RegId, RegInfo, Regs, UnitId};

tables! {
    pub(crate) struct Overlap<'a> {
        /// For each register, its row in the next two tables.
        shapes: Column<'a, u16>,
        sub_reg_deltas: Grid<'a>,
        sub_regs: Lists<'a, (IndexId, u16)>,
        direct_sub_regs: Lists<'a, (IndexId, u16)>,
        super_regs: Lists<'a, Run>,
        aliases: Lists<'a, Run>,
        first_units: Column<'a, u16>,
        last_units: Column<'a, u16>,
        /// Each register's units, counted from its first.
        units: Lists<'a, u16>,
        unit_lanes: Lists<'a, LaneMask>,
        roots: Lists<'a, RegId>,
    }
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
        parts(reg, self.overlap.direct_sub_regs.get(reg.position()))
    }

    /// The index at which `reg` has `part`.
    pub fn sub_reg_index(&self, reg: RegId, part: RegId) -> Option<IndexId> {
        self.sub_regs(reg).find(|&(_, sub)| sub == part).map(|(index, _)| index)
    }

    /// Whether `part` is a sub-register of `reg`. No register is its own.
    #[inline]
    pub fn has_sub_reg(&self, reg: RegId, part: RegId) -> bool {
        let number = u32::from(reg.0);
        self.overlap.super_regs.get(part.position()).any(|run| run.numbers(part).contains(&number))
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
        Regs::new(reg, self.overlap.super_regs.get(reg.position()))
    }

    /// The member of `class` whose part `index` is `reg`.
    #[inline]
    pub fn matching_super_reg(&self, reg: RegId, index: IndexId, class: ClassId) -> Option<RegId> {
        let members = self.member_numbers(class);
        for run in self.overlap.super_regs.get(reg.position()) {
            let numbers = run.numbers(reg);
            for number in numbers.start.max(members.start)..numbers.end.min(members.end) {
                let whole = RegId(number as u16);
                if self.sub_reg(whole, index) == Some(reg) && self.contains(class, whole) {
                    return Some(whole);
                }
            }
        }
        None
    }

    /// Whether the two share a unit. A register overlaps itself.
    #[inline]
    pub const fn overlaps(&self, a: RegId, b: RegId) -> bool {
        let Overlap { first_units, last_units, units, .. } = &self.overlap;
        let (first_a, first_b) = (first_units.at(a.position()), first_units.at(b.position()));
        let (last_a, last_b) = (last_units.at(a.position()), last_units.at(b.position()));
        (first_a <= last_b) & (first_b <= last_a)
            && share_a_unit(first_a, units.get(a.position()), first_b, units.get(b.position()))
    }

    /// The registers that overlap `reg`, itself too, ascending.
    #[inline]
    pub fn aliases(&self, reg: RegId) -> Regs<'a> {
        Regs::new(reg, self.overlap.aliases.get(reg.position()))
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
        self.overlap.units.get(reg.position()).map(move |delta| UnitId(first + delta))
    }

    /// The units of `reg`, each with the lanes of `reg` that it holds.
    #[inline]
    pub fn unit_lanes(
        &self,
        reg: RegId,
    ) -> impl ExactSizeIterator<Item = (UnitId, LaneMask)> + Clone + use<'a> {
        self.units(reg).zip(self.overlap.unit_lanes.get(reg.position()))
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

/// Merges two ascending lists of units, each counted from its first.
const fn share_a_unit(first_a: u16, a: Items<'_, u16>, first_b: u16, b: Items<'_, u16>) -> bool {
    let (mut in_a, mut in_b) = (0, 0);
    while in_a < a.remaining() && in_b < b.remaining() {
        let (unit_a, unit_b) = (first_a + a.at(in_a), first_b + b.at(in_b));
        if unit_a == unit_b {
            return true;
        }
        if unit_a < unit_b { in_a += 1 } else { in_b += 1 }
    }
    false
}
