//! Queries on classes.

use std::collections::BTreeSet;

use tdreg_runtime::Target;
use tdreg_runtime::typed::{Named, RegisterClass};
use tdreg_tables::{Class, ClassId};

use crate::{Checker, SAMPLES, invert, typed, value_of};

pub(crate) fn check<T: Target>(it: &mut Checker<'_>) {
    let classes = &it.tables.classes;
    it.names::<T::RegClass>(classes.iter().map(|class| &class.name));
    let supers = invert(classes, classes.len(), |class| class.sub_classes.clone());
    for (class, entry) in T::RegClass::all().zip(classes) {
        members::<T>(it, class, entry);
        properties::<T>(it, class, entry);
        relations::<T>(it, class, entry);
        it.same_list(class, class.super_classes(), typed(&supers[class.id()]));
    }
    for _ in 0..SAMPLES {
        common_sub_class::<T>(it);
        matching_super_class::<T>(it);
    }
}

fn members<T: Target>(it: &mut Checker<'_>, class: T::RegClass, entry: &Class) {
    it.same_list(class, class.order(), typed(&entry.order));
    it.same_list(class, class.members(), typed(BTreeSet::from_iter(&entry.order)));
    let orders = (0..).map_while(|number| class.alt_order(number)).map(Vec::from_iter);
    let expected = std::iter::once(&entry.order).chain(&entry.alt_orders);
    it.same_list(class, orders, expected.map(|order| typed(order).collect()));
}

fn properties<T: Target>(it: &mut Checker<'_>, class: T::RegClass, entry: &Class) {
    let facts = class.facts();
    it.same(class, class.is_allocatable(), entry.allocatable);
    it.same(class, class.lanes(), entry.lane_mask);
    it.same(class, facts.allocation_priority, entry.allocation_priority);
    it.same(class, facts.copy_cost, entry.copy_cost);
    it.same(class, (facts.weight, facts.weight_limit), (entry.weight, entry.weight_limit));
    it.same_list(class, class.pressure_sets(), typed(&entry.pressure_sets));
    for (mode, expected) in T::HwMode::all().zip(&entry.layout) {
        let layout = class.layout(mode);
        let sizes = [expected.size, expected.spill_size, expected.spill_align];
        it.same((class, mode), [layout.size, layout.spill_size, layout.spill_align], sizes);
        let types = class.value_types(mode).map(str::to_owned);
        it.same_list((class, mode), types, expected.value_types.iter().cloned());
    }
    if it.complete {
        it.same(class, (facts.inferred, facts.target_flags), (entry.inferred, entry.target_flags));
        it.same(class, facts.global_priority, entry.global_priority);
        it.same(class, facts.has_disjunct_sub_regs, entry.has_disjunct_sub_regs);
        it.same(class, facts.covered_by_sub_regs, entry.covered_by_sub_regs);
    }
}

fn relations<T: Target>(it: &mut Checker<'_>, class: T::RegClass, entry: &Class) {
    it.same_list(class, class.sub_classes(), typed(&entry.sub_classes));
    let subs = T::RegClass::all().filter(|&sub| class.has_sub_class(sub));
    it.same_list(class, subs, typed(&entry.sub_classes));
    let mut candidates = [class.id()].into_iter().chain(entry.sub_classes.iter().copied());
    let allocatable = candidates.find(|&sub| it.tables.classes[sub].allocatable);
    it.same(class, class.allocatable_sub_class().map(Named::id), allocatable);
    it.same(class, class.common_sub_class(class), Some(class));
    for index in T::SubRegIndex::all() {
        let with = class.sub_class_with_sub_reg(index).map(Named::id);
        it.same((class, index), with, value_of(&entry.sub_class_with_sub_reg, index.id()));
        let of_part = class.sub_reg_class(index).map(Named::id);
        it.same((class, index), of_part, value_of(&entry.sub_reg_class, index.id()));
    }
}

fn common_sub_class<T: Target>(it: &mut Checker<'_>) -> Option<()> {
    let (a, b) = (it.pick::<T::RegClass>()?, it.pick::<T::RegClass>()?);
    let subs = |class: T::RegClass| &it.tables.classes[class.id()].sub_classes;
    let first = subs(a).iter().copied().find(|sub| subs(b).contains(sub));
    let expected = if a == b { Some(a.id()) } else { first };
    it.same((a, b), a.common_sub_class(b).map(Named::id), expected);
    Some(())
}

/// The answer is worked out from the members, so it holds for LLVM's tables too.
fn matching_super_class<T: Target>(it: &mut Checker<'_>) -> Option<()> {
    let tables = it.tables;
    let class = it.pick::<T::RegClass>()?;
    let &(index, narrowest) = it.random.choice(&tables.classes[class.id()].sub_reg_class)?;
    let part = *it.random.choice(&tables.classes[narrowest].sub_classes)?;
    let parts = BTreeSet::from_iter(&tables.classes[part].order);
    let fits = |&sub: &ClassId| {
        let order = &tables.classes[sub].order;
        let part_of = |&reg| value_of(&tables.registers[reg].sub_regs, index);
        !order.is_empty()
            && order.iter().all(|reg| part_of(reg).is_some_and(|it| parts.contains(&it)))
    };
    let expected = tables.classes[class.id()].sub_classes.iter().copied().find(fits);
    let (index, part) = (Named::from_id(index)?, Named::from_id(part)?);
    it.same((class, part, index), class.matching_super_class(part, index).map(Named::id), expected);
    Some(())
}
