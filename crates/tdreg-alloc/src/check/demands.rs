//! What later code needs to find in each register and spill slot.

use std::collections::BTreeMap;

use tdreg_runtime::{LaneMask, RegId, RegInfo, UnitId};
use tdreg_verify::{Reg, VirtReg};

use super::FaultKind;
use crate::SlotId;

pub(super) type Checked = Result<(), FaultKind>;

#[derive(Clone, Default)]
pub(super) struct Demands {
    /// The lanes of a virtual register that must be in a physical one.
    pub regs: BTreeMap<(VirtReg, RegId), LaneMask>,
    pub slots: BTreeMap<(VirtReg, SlotId), LaneMask>,
    /// The units that must keep what the function itself put there, as part of this register.
    pub fixed: BTreeMap<UnitId, RegId>,
}

/// The lanes of virtual registers that were demanded in one place.
pub(super) type Wanted = Vec<(VirtReg, LaneMask)>;

impl Demands {
    /// Adds the demands on virtual registers of `other`, and tells whether any is new.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let regs = other.regs.iter().map(|(&key, &lanes)| add(&mut self.regs, key, lanes));
        let slots = other.slots.iter().map(|(&key, &lanes)| add(&mut self.slots, key, lanes));
        regs.chain(slots).filter(|&is_new| is_new).count() > 0
    }

    pub fn demand(&mut self, wanted: Wanted, reg: RegId) {
        wanted.into_iter().for_each(|(value, lanes)| _ = add(&mut self.regs, (value, reg), lanes));
    }

    pub fn demand_in_slot(&mut self, wanted: Wanted, slot: SlotId) {
        wanted
            .into_iter()
            .for_each(|(value, lanes)| _ = add(&mut self.slots, (value, slot), lanes));
    }

    pub fn take(&mut self, reg: RegId) -> Wanted {
        take(&mut self.regs, reg)
    }

    pub fn take_from_slot(&mut self, slot: SlotId) -> Wanted {
        take(&mut self.slots, slot)
    }

    /// Meets the demands for the `written` lanes of `value` in `reg`, and drops those for its
    /// `undefined` lanes. A demand for written lanes anywhere else would find an old value.
    pub fn define(
        &mut self,
        value: VirtReg,
        reg: Option<RegId>,
        written: LaneMask,
        undefined: LaneMask,
    ) -> Checked {
        let mut is_stale = false;
        let mut meet = |is_here: bool, lanes: &mut LaneMask| {
            is_stale |= !is_here && lanes.intersects(written);
            *lanes &= !(written | undefined);
            lanes.is_empty()
        };
        let regs = (value, RegId(0))..=(value, RegId(u16::MAX));
        self.regs.extract_if(regs, |key, lanes| meet(Some(key.1) == reg, lanes)).for_each(drop);
        let slots = (value, SlotId(0))..=(value, SlotId(u32::MAX));
        self.slots.extract_if(slots, |_, lanes| meet(false, lanes)).for_each(drop);
        if is_stale { Err(FaultKind::Stale(value.into())) } else { Ok(()) }
    }

    /// Checks that no virtual register is demanded in a part of `written`, but for `spared`.
    pub fn overwrite(
        &self,
        info: &RegInfo<'_>,
        written: RegId,
        spared: Option<(VirtReg, RegId)>,
    ) -> Checked {
        let mut others = self.regs.iter().filter(|&(&key, _)| Some(key) != spared);
        let hit = others.find(|&(&(_, reg), &demanded)| {
            info.overlaps(reg, written)
                && info.unit_lanes(reg).any(|(unit, lanes)| {
                    let is_demanded = demanded == LaneMask::ALL || lanes.intersects(demanded);
                    is_demanded && info.units(written).any(|it| it == unit)
                })
        });
        hit.map_or(Ok(()), |(&(value, _), _)| Err(FaultKind::Destroyed(value.into())))
    }

    /// Checks that none of the function's physical registers is demanded in a part of `written`.
    pub fn overwrite_fixed(&self, info: &RegInfo<'_>, written: RegId) -> Checked {
        let hit = info.units(written).find_map(|unit| self.fixed.get(&unit));
        hit.map_or(Ok(()), |&reg| Err(FaultKind::Destroyed(Reg::Phys(reg))))
    }
}

fn add<K: Ord>(demands: &mut BTreeMap<K, LaneMask>, key: K, lanes: LaneMask) -> bool {
    let known = demands.entry(key).or_default();
    let is_new = !known.contains(lanes);
    *known |= lanes;
    is_new
}

fn take<P: Ord + Copy>(demands: &mut BTreeMap<(VirtReg, P), LaneMask>, place: P) -> Wanted {
    demands
        .extract_if(.., |key, _| key.1 == place)
        .map(|((value, _), lanes)| (value, lanes))
        .collect()
}
