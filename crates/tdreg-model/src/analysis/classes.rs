//! Puts together each class's entry in the tables.

use tdreg_tables::{Class, ClassId, LaneMask, Layout, List, RegId};

use super::lanes::LaneMasks;
use super::lattice::Lattice;
use super::tree::Walk;
use crate::description::Description;

/// The classes, but for their pressure and the classes of their sub- and super-registers.
pub(super) fn assemble(
    description: &Description,
    walk: &Walk,
    lattice: &Lattice,
    lane_masks: &LaneMasks,
) -> List<ClassId, Class> {
    let registers = &description.registers;
    let mut branches: List<RegId, bool> = vec![false; registers.len()].into();
    for &reg in &walk.bottom_up {
        branches[reg] = match registers[reg].direct_sub_regs[..] {
            [] => false,
            [(_, only)] => branches[only],
            _ => true,
        };
    }
    let assemble = |id| {
        let class = &lattice.classes[id];
        let base = match class.inference {
            None => description.classes[class.written].class.clone(),
            Some(_) => inferred(description, lattice, id),
        };
        let lanes =
            class.with_sub_reg.iter().fold(0, |lanes, &(index, _)| lanes | lane_masks[index].0);
        Class {
            // A register without parts is one lane.
            lane_mask: LaneMask(lanes.max(1)),
            has_disjunct_sub_regs: base.order.iter().any(|&reg| branches[reg]),
            covered_by_sub_regs: base.order.iter().all(|&reg| registers[reg].covered_by_sub_regs),
            sub_classes: lattice.sub_classes[id].clone(),
            sub_class_with_sub_reg: class.with_sub_reg.clone(),
            ..base
        }
    };
    lattice.classes.ids().map(assemble).collect()
}

/// What an inferred class takes from written ones.
fn inferred(description: &Description, lattice: &Lattice, id: ClassId) -> Class {
    let class = &lattice.classes[id];
    let template = &description.classes[lattice.template[id]].class;
    let restrict = |order: &Vec<RegId>| {
        order.iter().copied().filter(|reg| class.members.contains(reg.position())).collect()
    };
    let layout = |(sizes, types): (&Layout, &Layout)| Layout {
        value_types: types.value_types.clone(),
        ..*sizes
    };
    let sizes = &description.classes[class.written].class.layout;
    Class {
        name: class.name.clone(),
        inferred: true,
        order: restrict(&template.order),
        alt_orders: template.alt_orders.iter().map(restrict).collect(),
        layout: sizes.iter().zip(&template.layout).map(layout).collect(),
        allocatable: template.allocatable,
        allocation_priority: template.allocation_priority,
        global_priority: template.global_priority,
        copy_cost: template.copy_cost,
        target_flags: template.target_flags,
        ..Class::default()
    }
}
