//! Lane masks. Each index without parts is one lane, and any other covers the lanes of its parts.

use tdreg_source::Result;
use tdreg_tables::{IndexId, LaneMask, LaneShift, List, RegId, UnitId};

use super::bit_set::ones;
use super::indices::{Index, Indices};
use super::sub_reg_map::SubRegs;
use crate::limits;

pub(super) type LaneMasks = List<IndexId, LaneMask>;

pub(super) fn of_indices(indices: &Indices) -> Result<LaneMasks> {
    let mut masks: LaneMasks = vec![LaneMask(0); indices.list.len()].into();
    for (lane, (id, index)) in
        indices.list.entries().filter(|(_, index)| index.is_leaf()).enumerate()
    {
        if lane == limits::LANES {
            return Err(limits::exceeded(limits::LANES, "lanes").at(index.span).help(format!(
                "each sub-register index without parts takes a lane, and none is left for `{}`",
                index.name
            )));
        }
        masks[id] = LaneMask(1 << lane);
    }
    for id in indices.list.ids() {
        gather(indices, id, &mut masks);
    }
    Ok(masks)
}

/// The lanes that only registers covered by their sub-registers have.
pub(super) fn covering(indices: &Indices, masks: &LaneMasks) -> LaneMask {
    let partial = indices.list.entries().filter(|(_, index)| !index.covers);
    LaneMask(partial.fold(LaneMask::ALL.0, |lanes, (id, _)| lanes & !masks[id].0))
}

/// The steps that turn lanes of the part that `id` names into lanes of the whole.
pub(super) fn transform(indices: &Indices, id: IndexId, masks: &LaneMasks) -> Vec<LaneShift> {
    let lane = |id: IndexId| masks[id].0.ilog2() as u8;
    let index: &Index = &indices[id];
    if index.is_leaf() {
        return vec![LaneShift { mask: LaneMask::ALL, rotate_left: lane(id) }];
    }
    let mut shifts: Vec<LaneShift> = Vec::new();
    for (inner, composed) in index.compositions().filter(|&(inner, _)| indices[inner].is_leaf()) {
        // One lane becomes several where `composed` has parts in other registers.
        for target in ones(masks[composed].0, 0) {
            let rotate_left = (target as u8).wrapping_sub(lane(inner)) % 64;
            match shifts.iter_mut().find(|shift| shift.rotate_left == rotate_left) {
                Some(shift) => shift.mask.0 |= masks[inner].0,
                None => shifts.push(LaneShift { mask: masks[inner], rotate_left }),
            }
        }
    }
    match shifts[..] {
        [] => vec![LaneShift { mask: LaneMask::ALL, rotate_left: 0 }],
        [only] => vec![LaneShift { mask: LaneMask::ALL, ..only }],
        _ => shifts,
    }
}

/// For each register, the lanes that each of its units holds.
pub(super) fn of_units(
    sub_regs: &List<RegId, SubRegs>,
    units: &List<RegId, Vec<UnitId>>,
    unit_count: usize,
    masks: &LaneMasks,
) -> List<RegId, Vec<LaneMask>> {
    let leaf_units: List<RegId, &[UnitId]> = units
        .entries()
        .map(|(reg, own)| if sub_regs[reg].is_empty() { &own[..] } else { &[] })
        .collect();
    let mut lanes: List<UnitId, LaneMask> = vec![LaneMask::ALL; unit_count].into();
    let of_register = |reg| {
        for &(index, sub) in &sub_regs[reg] {
            for &unit in leaf_units[sub] {
                lanes[unit].0 &= masks[index].0;
            }
        }
        units[reg].iter().map(|&unit| std::mem::replace(&mut lanes[unit], LaneMask::ALL)).collect()
    };
    sub_regs.ids().map(of_register).collect()
}

fn gather(indices: &Indices, id: IndexId, masks: &mut LaneMasks) -> u64 {
    if masks[id].0 == 0 {
        // An index that composes into itself may overlap anything.
        masks[id] = LaneMask::ALL;
        let parts = indices[id].compositions();
        masks[id] =
            LaneMask(parts.fold(0, |lanes, (_, part)| lanes | gather(indices, part, masks)));
    }
    masks[id].0
}
