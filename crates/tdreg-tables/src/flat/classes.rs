//! Classes and their relations.

use tdreg_runtime::{ClassFacts, Layout};

use super::writer::{Distinct, Writer, bits, offset};
use crate::{Class, ClassId, Id, List, Tables};

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let classes = || tables.classes.iter();
    out.names("names", classes().map(|class| class.name.as_str()));
    out.sets("members", classes().map(|class| &class.order));
    out.column("member_bounds", classes().map(member_bounds));
    memberships(tables, out);
    orders(tables, out);
    out.column("facts", classes().map(facts));
    layouts(tables, out);
    lattice(tables, out.group("lattice"));
}

fn member_bounds(class: &Class) -> (u16, u16) {
    let numbers = || class.order.iter().map(|reg| reg.0);
    (numbers().min().unwrap_or(1), numbers().max().unwrap_or(0))
}

fn memberships(tables: &Tables, out: &mut Writer) {
    let mut rows = Distinct::new();
    let starts =
        holders(tables, tables.registers.len(), |class| &class.order).into_iter().map(|of| {
            let row = bits(&of, tables.classes.len());
            let width = row.len();
            offset(rows.number(row) as usize * width)
        });
    out.column("membership_rows", starts);
    out.column("memberships", rows.values().flatten().copied());
}

fn orders(tables: &Tables, out: &mut Writer) {
    let classes = || tables.classes.iter();
    let alternatives = classes().flat_map(|class| &class.alt_orders);
    out.slices("orders", classes().map(|class| &class.order).chain(alternatives));
    let mut next = offset(tables.classes.len());
    let rows = classes().map(|class| {
        let first = next;
        next += offset(class.alt_orders.len());
        first..next
    });
    out.lists("alt_orders", rows);
}

fn facts(class: &Class) -> ClassFacts {
    ClassFacts {
        inferred: class.inferred,
        allocatable: class.allocatable,
        allocation_priority: class.allocation_priority,
        global_priority: class.global_priority,
        copy_cost: class.copy_cost,
        target_flags: class.target_flags,
        base_class_order: class.base_class_order,
        lanes: class.lane_mask,
        has_disjunct_sub_regs: class.has_disjunct_sub_regs,
        covered_by_sub_regs: class.covered_by_sub_regs,
        weight: class.weight,
        weight_limit: class.weight_limit,
    }
}

fn layouts(tables: &Tables, out: &mut Writer) {
    let layouts = || tables.classes.iter().flat_map(|class| class.layout.iter());
    let sizes = |&crate::Layout { size, spill_size, spill_align, .. }| Layout {
        size,
        spill_size,
        spill_align,
    };
    out.column("layouts", layouts().map(sizes));
    let mut names = Distinct::new();
    let types: Vec<Vec<u32>> = layouts()
        .map(|layout| layout.value_types.iter().map(|name| names.number(name.as_str())).collect())
        .collect();
    out.names("type_names", names.values().copied());
    out.lists("types", types);
}

fn lattice(tables: &Tables, out: &mut Writer) {
    let classes = || tables.classes.iter();
    out.sets("sub_classes", classes().map(|class| &class.sub_classes));
    out.sets("super_classes", &holders(tables, tables.classes.len(), |class| &class.sub_classes));
    out.slices("with_sub_reg", classes().map(|class| &class.sub_class_with_sub_reg));
    out.slices("sub_reg_classes", classes().map(|class| &class.sub_reg_class));
    let mut sets = Distinct::new();
    let rows = classes().map(|class| {
        Vec::from_iter(
            class.super_reg_classes.iter().map(|(index, set)| (*index, sets.number(set))),
        )
    });
    out.lists("super_reg_classes", rows);
    out.sets("super_reg_sets", sets.values().copied());
}

/// For each of `count` ids, the classes whose `list` holds it.
fn holders<I: Id>(
    tables: &Tables,
    count: usize,
    list: impl Fn(&Class) -> &Vec<I>,
) -> List<I, Vec<ClassId>> {
    let mut holders: List<I, _> = vec![Vec::new(); count].into();
    for (id, class) in tables.classes.entries() {
        list(class).iter().for_each(|&held| holders[held].push(id));
    }
    holders
}
