//! Classes and their relations.

use tdreg_runtime::words::set_bit;
use tdreg_runtime::{ClassFacts, Layout, Word, words_for};

use super::writer::{Distinct, Writer, from_one, offset};
use crate::{Class, ClassId, Tables};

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
    let pairs = tables.classes.entries().map(|(id, class)| (id, &class.order));
    let pairs = pairs.flat_map(|(id, regs)| regs.iter().map(move |reg| (reg.position(), id)));
    let (count, width) = (tables.registers.len(), words_for(tables.classes.len()));
    let all = class_matrix(count, width, pairs);
    let mut rows = Distinct::new();
    let numbers = (0..count).map(|reg| rows.number(all[reg * width..][..width].as_flattened()));
    out.column("membership_rows", numbers.map(|number| number as u16));
    let words = Vec::from_iter(rows.values().flat_map(|row| row.as_chunks().0).copied());
    out.matrix("memberships", width, &words);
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
    let (count, indices) = (tables.classes.len(), tables.sub_reg_indices.len());
    let pairs = || {
        let rows = tables.classes.entries();
        rows.flat_map(|(id, class)| class.sub_classes.iter().map(move |&sub| (id, sub)))
    };
    let width = words_for(count);
    let subs = class_matrix(count, width, pairs().map(|(class, sub)| (class.position(), sub)));
    out.matrix("sub_classes", width, &subs);
    let supers = class_matrix(count, width, pairs().map(|(class, sub)| (sub.position(), class)));
    out.matrix("super_classes", width, &supers);
    let with_sub_reg = classes().map(|class| &class.sub_class_with_sub_reg);
    out.grid("with_sub_reg", indices, with_sub_reg, from_one);
    out.grid("sub_reg_classes", indices, classes().map(|class| &class.sub_reg_class), from_one);
    let mut sets = Distinct::new();
    let rows = classes().map(|class| {
        Vec::from_iter(
            class.super_reg_classes.iter().map(|(index, set)| (*index, sets.number(set))),
        )
    });
    out.lists("super_reg_classes", rows);
    out.sets("super_reg_sets", sets.values().copied());
}

/// Sets of classes in `rows` rows of `width` words, given each row's members.
fn class_matrix(
    rows: usize,
    width: usize,
    members: impl Iterator<Item = (usize, ClassId)>,
) -> Vec<Word> {
    let mut words = vec![[0; 8]; rows * width];
    members.for_each(|(row, class)| _ = set_bit(&mut words[row * width..], class.position(), true));
    words
}
