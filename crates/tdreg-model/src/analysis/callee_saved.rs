//! The registers that keep their values across a call.

use tdreg_tables::{CalleeSaved, CalleeSavedId, List, RegId};

use super::tree::Walk;
use crate::description::{Description, WrittenCalleeSaved};

/// A bit for each of several lists of registers.
type Lists = u64;

/// Each set takes two bits of [`Lists`], and the constant registers take one.
const SETS_AT_ONCE: usize = 31;

pub(super) fn complete(description: &Description, walk: &Walk) -> List<CalleeSavedId, CalleeSaved> {
    let registers = &description.registers;
    let constants: Vec<RegId> = registers.ids().filter(|&reg| registers[reg].constant).collect();
    let mut complete = List::default();
    for sets in description.callee_saved.chunks(SETS_AT_ONCE) {
        let own = sets.iter().flat_map(|set| [&set.save_list, &set.other_preserved]);
        let covered = covered_by(description, walk, [&constants].into_iter().chain(own));
        for (position, WrittenCalleeSaved { name, save_list, .. }) in sets.iter().enumerate() {
            let lists = 1 | 0b110 << (2 * position);
            complete.push(CalleeSaved {
                name: name.clone(),
                save_list: save_list.clone(),
                preserved: registers.ids().filter(|&reg| covered[reg] & lists != 0).collect(),
            });
        }
    }
    complete
}

/// For each register, the `lists` in which all of its bits lie.
fn covered_by<'a>(
    description: &Description,
    walk: &Walk,
    lists: impl Iterator<Item = &'a Vec<RegId>>,
) -> List<RegId, Lists> {
    let registers = &description.registers;
    let mut covered: List<RegId, Lists> = vec![0; registers.len()].into();
    for (bit, list) in lists.enumerate() {
        list.iter().for_each(|&reg| covered[reg] |= 1 << bit);
    }
    for &reg in walk.bottom_up.iter().rev() {
        for &(_, sub) in &registers[reg].direct_sub_regs {
            covered[sub] |= covered[reg];
        }
    }
    for &reg in walk.bottom_up.iter().filter(|&&reg| registers[reg].covered_by_sub_regs) {
        let parts = registers[reg].direct_sub_regs.iter().map(|&(_, sub)| covered[sub]);
        covered[reg] |= parts.reduce(|a, b| a & b).unwrap_or(0);
    }
    covered
}
