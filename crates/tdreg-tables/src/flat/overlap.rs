//! Sub-registers, super-registers, units and aliases.

use super::runs::Runs;
use super::writer::{Distinct, Writer};
use crate::{IndexId, List, RegId, Register, Tables, UnitId};

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let regs = || tables.registers.entries();
    sub_regs(tables, out);
    out.lists("direct_sub_regs", regs().map(|(id, reg)| deltas(id, &reg.direct_sub_regs)));
    for (label, lists) in [("super_regs", super_regs(tables)), ("aliases", aliases(tables))] {
        out.lists(label, lists.entries().map(|(id, runs)| runs.counted_from(id)));
    }
    let first_unit = |reg: &Register| reg.units.first().map_or(0, |unit| unit.0);
    out.column("first_units", regs().map(|(_, reg)| first_unit(reg)));
    out.column("last_units", regs().map(|(_, reg)| reg.units.last().map_or(0, |unit| unit.0)));
    let units = regs().map(|(_, reg)| (reg.units.iter(), first_unit(reg)));
    out.lists("units", units.map(|(units, first)| units.map(move |unit| unit.0 - first)));
    out.slices("unit_lanes", regs().map(|(_, reg)| &reg.unit_lane_masks));
    out.slices("roots", tables.units.iter().map(|unit| &unit.roots));
}

/// Writes each distinct list of sub-registers both as a row to index and as a list to walk.
fn sub_regs(tables: &Tables, out: &mut Writer) {
    let mut shapes = Distinct::new();
    let lists = tables.registers.entries().map(|(id, reg)| deltas(id, &reg.sub_regs));
    out.column("shapes", lists.map(|list| shapes.number(Vec::from_iter(list)) as u16));
    out.grid("sub_reg_deltas", tables.sub_reg_indices.len(), shapes.values(), |delta| delta);
    out.slices("sub_regs", shapes.values());
}

fn deltas(whole: RegId, parts: &[(IndexId, RegId)]) -> impl Iterator<Item = (IndexId, u16)> {
    parts.iter().map(move |&(index, part)| (index, whole.0.wrapping_sub(part.0)))
}

/// Each register's super-registers, in number order except that parts come before wholes.
fn super_regs(tables: &Tables) -> List<RegId, Runs> {
    let regs = &tables.registers;
    let mut lists: List<RegId, Runs> = vec![Runs::default(); regs.len()].into();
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
                regs[*whole].sub_regs.iter().for_each(|&(_, part)| lists[part].push(*whole));
                path.pop();
            }
        }
    }
    lists
}

/// The registers that share a unit with each register.
///
/// Tuples of different widths begin with the same units. Visiting the registers in the order of
/// their unit lists lets each reuse the union for the units that it shares with the one before.
fn aliases(tables: &Tables) -> List<RegId, Runs> {
    let regs = &tables.registers;
    let mut holders: List<UnitId, Runs> = vec![Runs::default(); tables.units.len()].into();
    for (id, reg) in regs.entries() {
        reg.units.iter().for_each(|&unit| holders[unit].push(id));
    }
    let mut order = Vec::from_iter(regs.ids());
    order.sort_by_key(|&id| &regs[id].units);

    let mut lists: List<RegId, Runs> = vec![Runs::default(); regs.len()].into();
    // Entry `n` is the union for the first `n` units of `previous`.
    let mut unions = vec![Runs::default()];
    let mut previous: &[UnitId] = &[];
    for id in order {
        let units = &regs[id].units;
        let shared = units.iter().zip(previous).take_while(|(a, b)| a == b).count();
        unions.truncate(shared + 1);
        for (done, &unit) in units.iter().enumerate().skip(shared) {
            unions.push(unions[done].union(&holders[unit]));
        }
        lists[id] = unions[units.len()].clone();
        previous = units;
    }
    lists
}
