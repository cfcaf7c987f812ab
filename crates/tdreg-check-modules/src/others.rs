//! Queries on indices, pressure, callee-saved sets, reservations and instructions.

use std::collections::BTreeSet;

use tdreg_runtime::typed::{Named, RegisterClass, Reserved, SubRegisterIndex};
use tdreg_runtime::{OperandClass, RegInfo, Target};
use tdreg_tables::{InstrId, Instruction};

use crate::{Checker, typed, value_of};

pub(crate) fn check<T: Target>(it: &mut Checker<'_>) {
    it.names::<T::HwMode>(it.tables.hw_modes.iter());
    indices::<T>(it);
    pressure::<T>(it);
    groups(it, T::INFO);
    if it.complete {
        reservations::<T>(it);
    }
    for (id, entry) in it.tables.instructions.iter().flat_map(|list| list.entries()) {
        instruction(it, T::INFO, id, entry);
    }
}

fn indices<T: Target>(it: &mut Checker<'_>) {
    let indices = &it.tables.sub_reg_indices;
    it.names::<T::SubRegIndex>(indices.iter().map(|index| &index.name));
    for (index, entry) in T::SubRegIndex::all().zip(indices) {
        it.same(index, index.lanes(), entry.lane_mask);
        let (offsets, sizes) = (entry.offset.iter().copied(), entry.size.iter().copied());
        it.same_list(index, T::HwMode::all().map(|mode| index.offset(mode)), offsets);
        it.same_list(index, T::HwMode::all().map(|mode| index.size(mode)), sizes);
        for inner in T::SubRegIndex::all().filter(|_| it.complete).collect::<Vec<_>>() {
            let composed = index.compose(inner);
            it.same(
                (index, inner),
                composed.map(Named::id),
                value_of(&entry.compositions, inner.id()),
            );
            let again = composed.and_then(|composed| index.compose(index.decompose(composed)?));
            it.same((index, inner), again, composed);
        }
    }
}

fn pressure<T: Target>(it: &mut Checker<'_>) {
    let tables = it.tables;
    it.names::<T::PressureSet>(tables.pressure_sets.iter().map(|set| &set.name));
    for (set, entry) in tables.pressure_sets.entries() {
        it.same(set, T::INFO.pressure_limit(set), entry.limit);
    }
    for (unit, entry) in tables.units.entries() {
        it.same(unit, T::INFO.unit_weight(unit), entry.weight);
        it.same_list(unit, T::INFO.unit_pressure_sets(unit), entry.pressure_sets.iter().copied());
    }
}

fn groups(it: &mut Checker<'_>, info: &RegInfo<'_>) {
    let tables = it.tables;
    it.same("callee-saved sets", info.callee_saved_sets().len(), tables.callee_saved.len());
    for entry in &tables.callee_saved {
        let set = info.find_callee_saved(&entry.name).expect("a callee-saved set of this name");
        it.same_list(&entry.name, info.save_list(set), entry.save_list.iter().copied());
        it.same_list(&entry.name, info.preserved(set), entry.preserved.iter().copied());
    }
    for (bank, entry) in tables.banks.entries() {
        it.same(bank, info.find_bank(&entry.label), Some(bank));
        it.same_list(bank, info.bank_classes(bank), entry.classes.iter().copied());
    }
    for entry in &tables.categories {
        let category = info.find_category(&entry.name).expect("a category of this name");
        it.same_list(category, info.category_classes(category), entry.classes.iter().copied());
    }
}

fn reservations<T: Target>(it: &mut Checker<'_>) {
    let tables = it.tables;
    it.names::<T::Condition>(tables.conditions.iter().map(|when| &when.name));
    it.same_list("always", Reserved::<T>::default().regs(), typed(&tables.reserved));
    for (condition, entry) in T::Condition::all().zip(&tables.conditions) {
        let expected = BTreeSet::from_iter(tables.reserved.iter().chain(&entry.registers));
        let reserved = Reserved::<T>::new([condition]);
        it.same_list(condition, reserved.regs(), typed(expected.iter().copied()));
        for class in T::RegClass::all() {
            let free = class.order().filter(|reg| !expected.contains(&reg.id()));
            let free = free.filter(|_| class.is_allocatable());
            it.same_list((condition, class), reserved.allocation_order(class), free);
        }
    }
}

fn instruction(it: &mut Checker<'_>, info: &RegInfo<'_>, id: InstrId, entry: &Instruction) {
    let (name, facts) = (&entry.name, info.instr_facts(id));
    it.same(name, info.find_instr(name), Some(id));
    it.same(name, (facts.defs, facts.variadic), (entry.defs, entry.variadic));
    it.same(name, (facts.call, facts.terminator), (entry.call, entry.terminator));
    it.same_list(name, info.implicit_uses(id), entry.implicit_uses.iter().copied());
    it.same_list(name, info.implicit_defs(id), entry.implicit_defs.iter().copied());
    for mode in info.modes() {
        it.same(name, info.operands(id, mode).len(), entry.operands.len());
        for (operand, expected) in info.operands(id, mode).zip(&entry.operands) {
            use tdreg_tables::OperandClass as Declared;
            it.same(name, operand.tied_to, expected.tied_to);
            it.same(name, operand.early_clobber, expected.early_clobber);
            let agrees = match (operand.class, &expected.class) {
                (OperandClass::Any, Declared::Any) => true,
                (OperandClass::Class(class), Declared::Class(declared)) => class == *declared,
                (OperandClass::Pointer(kind), Declared::Pointer(declared)) => kind == *declared,
                (OperandClass::Class(class), Declared::ByMode(by)) => by[mode] == Some(class),
                (OperandClass::Any, Declared::ByMode(by)) => by[mode].is_none(),
                _ => false,
            };
            it.same((name, operand), agrees, true);
        }
    }
}
