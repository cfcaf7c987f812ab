//! Queries on registers.

use std::collections::BTreeSet;

use tdreg_runtime::Target;
use tdreg_runtime::typed::{Named, Register, RegisterClass};
use tdreg_tables::{ClassId, Id, IndexId, RegId, Tables};

use crate::{Checker, SAMPLES, invert, typed, value_of};

pub(crate) fn check<T: Target>(it: &mut Checker<'_>) {
    it.names::<T::Reg>(it.tables.registers.iter().map(|reg| &reg.name));
    for reg in T::Reg::all() {
        properties::<T>(it, reg);
        parts::<T>(it, reg);
    }
    wholes::<T>(it);
    overlap::<T>(it);
    classes::<T>(it);
}

fn properties<T: Target>(it: &mut Checker<'_>, reg: T::Reg) {
    let tables = it.tables;
    let entry = &tables.registers[reg.id()];
    it.same(reg, reg.encoding(), entry.encoding);
    it.same(reg, reg.is_constant(), entry.constant);
    it.same(reg, reg.is_artificial(), entry.artificial);
    it.same(reg, reg.is_covered_by_sub_regs(), entry.covered_by_sub_regs);
    for (model, &cost) in entry.cost_per_use.iter().enumerate() {
        it.same(reg, reg.cost_per_use(model), cost);
    }
    for (flavour, &number) in entry.dwarf.iter().enumerate() {
        it.same(reg, reg.dwarf(flavour), number);
        if let Some(number) = number {
            let owner = T::Reg::from_dwarf(number, flavour);
            it.same(reg, owner.and_then(|owner| owner.dwarf(flavour)), Some(number));
            it.same(reg, owner.and_then(|owner| tables.registers[owner.id()].dwarf_alias), None);
        }
    }
    it.same(reg, reg.dwarf(entry.dwarf.len()), None);
    if it.complete {
        it.same(reg, reg.asm_name(), &entry.asm_name);
        let found = T::Reg::from_asm_name(&entry.asm_name).map(Register::asm_name);
        it.same(reg, found, Some(entry.asm_name.as_str()).filter(|name| !name.is_empty()));
        for (scheme, name) in tables.alt_name_indices.iter().zip(&entry.alt_names) {
            it.same(reg, reg.alt_name(scheme), name.as_deref().filter(|name| !name.is_empty()));
        }
    }
}

fn parts<T: Target>(it: &mut Checker<'_>, reg: T::Reg) {
    let tables = it.tables;
    let entry = &tables.registers[reg.id()];
    let ids = |(index, part): (T::SubRegIndex, T::Reg)| (index.id(), part.id());
    it.same_list(reg, reg.sub_regs().map(ids), entry.sub_regs.iter().copied());
    let found = T::SubRegIndex::all().filter_map(|index| Some((index, reg.sub_reg(index)?)));
    it.same_list(reg, found.map(ids), entry.sub_regs.iter().copied());
    for (_, part) in reg.sub_regs() {
        let index = reg.sub_reg_index(part);
        it.same((reg, part), index.and_then(|index| reg.sub_reg(index)), Some(part));
        it.same((reg, part), (reg.has_sub_reg(part), part.has_sub_reg(reg)), (true, false));
    }
    it.same_list(reg, reg.units(), entry.units.iter().copied());
    let lanes = entry.units.iter().copied().zip(entry.unit_lane_masks.iter().copied());
    it.same_list(reg, reg.unit_lanes(), lanes);
    if it.complete {
        it.same_list(reg, reg.direct_sub_regs().map(ids), entry.direct_sub_regs.iter().copied());
    }
}

fn wholes<T: Target>(it: &mut Checker<'_>) {
    let tables = it.tables;
    let regs = &tables.registers;
    let wholes = invert(regs, regs.len(), |reg| Vec::from_iter(reg.sub_regs.iter().map(|it| it.1)));
    for reg in T::Reg::all() {
        let mut found = Vec::from_iter(reg.super_regs());
        let ordered = found.array_windows().all(|[earlier, later]| !earlier.has_sub_reg(*later));
        it.same((reg, "super-registers in order"), ordered, true);
        found.sort();
        it.same_list(reg, found, typed(&wholes[reg.id()]));
    }
    for _ in 0..SAMPLES {
        let Some((reg, index, class)) = matching_operands::<T>(it) else { continue };
        let fits = |whole: &RegId| is_match(tables, *whole, reg.id(), index.id(), class.id());
        let expected = reg.super_regs().map(Named::id).find(fits);
        let found = reg.matching_super_reg(index, class).map(Named::id);
        it.same((reg, index, class), found, expected);
    }
}

/// A part of a member of a class; half of the time, with another class.
fn matching_operands<T: Target>(
    it: &mut Checker<'_>,
) -> Option<(T::Reg, T::SubRegIndex, T::RegClass)> {
    let class = it.pick::<T::RegClass>()?;
    let whole = it.random.choice(class.order())?;
    let (index, part) = it.random.choice(whole.sub_regs())?;
    Some((part, index, if it.random.bool() { class } else { it.pick()? }))
}

fn is_match(tables: &Tables, whole: RegId, part: RegId, index: IndexId, class: ClassId) -> bool {
    value_of(&tables.registers[whole].sub_regs, index) == Some(part)
        && tables.classes[class].order.contains(&whole)
}

fn overlap<T: Target>(it: &mut Checker<'_>) {
    let tables = it.tables;
    let holders = invert(&tables.registers, tables.units.len(), |reg| reg.units.clone());
    for reg in T::Reg::all() {
        let units = &tables.registers[reg.id()].units;
        let aliases = BTreeSet::from_iter(units.iter().flat_map(|&unit| &holders[unit]));
        it.same_list(reg, reg.aliases(), typed(aliases.iter().copied()));
        // Registers with neighbouring numbers are the likeliest to be mistaken for aliases.
        let near = aliases.iter().map(|id| RegId(id.0.wrapping_add(1))).chain([RegId::at(0)]);
        for other in near.filter_map(T::Reg::from_id).chain([reg]) {
            it.same((reg, other), reg.overlaps(other), aliases.contains(&other.id()));
        }
    }
    for (unit, entry) in tables.units.entries() {
        it.same_list(unit, T::Reg::unit_roots(unit), typed(&entry.roots));
    }
}

fn classes<T: Target>(it: &mut Checker<'_>) {
    let classes = &it.tables.classes;
    let holders = invert(classes, it.tables.registers.len(), |class| class.order.clone());
    let smaller =
        |best: ClassId, next| if classes[best].sub_classes.contains(&next) { next } else { best };
    for reg in T::Reg::all() {
        let holders = &holders[reg.id()];
        it.same_list(reg, reg.classes(), typed(holders));
        it.same_list(reg, T::RegClass::all().filter(|class| class.contains(reg)), typed(holders));
        it.same(reg, reg.minimal_class().map(Named::id), holders.iter().copied().reduce(smaller));
        let allocatable = holders.iter().any(|&class| classes[class].allocatable);
        it.same(reg, reg.is_in_allocatable_class(), allocatable);

        let other = it.pick::<T::Reg>().expect("there is a register");
        let common = holders.iter().copied().filter(|&it| classes[it].order.contains(&other.id()));
        it.same(
            (reg, other),
            reg.common_minimal_class(other).map(Named::id),
            common.reduce(smaller),
        );
        if it.complete {
            let bases = holders.iter().filter(|&&class| classes[class].base_class_order.is_some());
            let base = bases.min_by_key(|&&class| classes[class].base_class_order);
            it.same(reg, reg.base_class().map(Named::id), base.copied());
        }
    }
}
