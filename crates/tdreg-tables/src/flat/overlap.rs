//! Sub-registers, super-registers, units and aliases.

use tdreg_runtime::flat::index_bit;

use super::runs::{Growing, RegLists, union};
use super::writer::{Distinct, Writer};
use crate::{IndexId, LaneMask, List, RegId, Register, Tables, UnitId};

/// The first tables of the struct: which registers hold which.
pub(super) fn write_nesting(tables: &Tables, out: &mut Writer) {
    let regs = || tables.registers.entries();
    shapes(tables, out.group("overlap"));
    out.column("first_units", regs().map(|(_, reg)| first_unit(reg)));
    out.column("last_units", regs().map(|(_, reg)| reg.units.last().map_or(0, |unit| unit.0)));
    out.column("part_indices", part_indices(tables));
    super_regs(tables).write(out.group("super_regs"));
}

/// Its other tables: which registers share units.
pub(super) fn write_sharing(tables: &Tables, out: &mut Writer) {
    aliases(tables).write(out.group("aliases"));
    out.slices("roots", tables.units.iter().map(|unit| &unit.roots));
}

/// A register's parts and units, counted from its own number and its first unit.
#[derive(PartialEq, Eq, Hash)]
struct Shape<'a> {
    sub_regs: Vec<(IndexId, u16)>,
    direct_sub_regs: Vec<(IndexId, u16)>,
    units: Vec<u16>,
    unit_lanes: &'a Vec<LaneMask>,
}

fn shapes(tables: &Tables, out: &mut Writer) {
    let mut shapes = Distinct::new();
    let numbers = tables.registers.entries().map(|(id, reg)| {
        let first = first_unit(reg);
        shapes.number(Shape {
            sub_regs: deltas(id, &reg.sub_regs),
            direct_sub_regs: deltas(id, &reg.direct_sub_regs),
            units: reg.units.iter().map(|unit| unit.0 - first).collect(),
            unit_lanes: &reg.unit_lane_masks,
        }) as u16
    });
    out.column("shapes", numbers);
    let sub_regs = shapes.values().map(|shape| &shape.sub_regs);
    out.grid("sub_reg_deltas", tables.sub_reg_indices.len(), sub_regs.clone(), |delta| delta);
    out.slices("sub_regs", sub_regs);
    out.slices("direct_sub_regs", shapes.values().map(|shape| &shape.direct_sub_regs));
    out.slices("units", shapes.values().map(|shape| &shape.units));
    let runs = shapes.values().map(|shape| shape.units.chunk_by(|a, b| a + 1 == *b));
    out.lists("unit_runs", runs.map(|runs| runs.flat_map(|run| [run[0], run[run.len() - 1]])));
    out.slices("unit_lanes", shapes.values().map(|shape| shape.unit_lanes));
}

fn first_unit(reg: &Register) -> u16 {
    reg.units.first().map_or(0, |unit| unit.0)
}

fn deltas(whole: RegId, parts: &[(IndexId, RegId)]) -> Vec<(IndexId, u16)> {
    parts.iter().map(|&(index, part)| (index, whole.0.wrapping_sub(part.0))).collect()
}

fn part_indices(tables: &Tables) -> List<RegId, u32> {
    let mut bits: List<RegId, _> = vec![0; tables.registers.len()].into();
    for whole in &tables.registers {
        whole.sub_regs.iter().for_each(|&(index, part)| bits[part] |= index_bit(index));
    }
    bits
}

/// Each register's super-registers, in number order except that parts come before wholes.
fn super_regs(tables: &Tables) -> RegLists {
    let regs = &tables.registers;
    let mut wholes = Growing::new(regs.len());
    let mut seen: List<RegId, bool> = vec![false; regs.len()].into();
    let mut path = Vec::new();
    for root in regs.ids() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, regs[root].sub_regs.iter()));
        }
        while let Some((whole, parts)) = path.last_mut() {
            if let Some(&(_, part)) = parts.find(|(_, part)| !seen[*part]) {
                seen[part] = true;
                path.push((part, regs[part].sub_regs.iter()));
            } else {
                regs[*whole].sub_regs.iter().for_each(|&(_, part)| wholes.push(part, *whole));
                path.pop();
            }
        }
    }
    let mut lists = RegLists::new(regs.len());
    wholes.finish().entries().for_each(|(part, runs)| lists.set(part, runs));
    lists
}

/// The registers that share a unit with each register.
///
/// Tuples of different widths begin with the same units. Visiting the registers in the order of
/// their unit lists lets each reuse the union for the units that it shares with the one before.
fn aliases(tables: &Tables) -> RegLists {
    let regs = &tables.registers;
    let mut holders = Growing::new(tables.units.len());
    for (id, reg) in regs.entries() {
        reg.units.iter().for_each(|&unit| holders.push(unit, id));
    }
    let holders = holders.finish();
    let mut order = Vec::from_iter(regs.ids());
    order.sort_by_key(|&id| &regs[id].units);

    let mut lists = RegLists::new(regs.len());
    // Entry `n` is the union for the first `n` units of `previous`.
    let most_units = regs.iter().map(|reg| reg.units.len()).max().unwrap_or(0);
    let mut unions = vec![Vec::new(); most_units + 1];
    let mut previous: &[UnitId] = &[];
    for id in order {
        let units = &regs[id].units;
        let shared = units.iter().zip(previous).take_while(|(a, b)| a == b).count();
        for (done, &unit) in units.iter().enumerate().skip(shared) {
            let (earlier, later) = unions.split_at_mut(done + 1);
            union(&earlier[done], &holders[unit], &mut later[0]);
        }
        lists.set(id, &unions[units.len()]);
        previous = units;
    }
    lists
}
