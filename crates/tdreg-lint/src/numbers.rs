//! Lints about the numbers that stand for registers.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tdreg_tables::{Class, ModeId, RegId};

use crate::context::{Context, Finding};

/// How many earlier claims to a number are compared with, which keeps the search linear.
const MOST_OWNERS: usize = 64;

/// Two unrelated members of a class have one encoding.
pub(crate) fn duplicate_encoding<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let mut seen = FxHashSet::default();
    for (_, class, span) in cx.classes() {
        let mut owners = FxHashMap::default();
        for (second, encoding) in encodings(cx, class) {
            // Members of different sizes are told apart by the instruction.
            let size = cx.width(second, ModeId(0)).bits();
            let first = *owners.entry((encoding, size)).or_insert(second);
            if cx.overlap(first, second) || !seen.insert((first.min(second), first.max(second))) {
                continue;
            }
            let (a, b, name) = (cx.name(first), cx.name(second), &*class.name);
            let message =
                format!("`{a}` and `{b}` both have the encoding {encoding} in class `{name}`");
            let finding = Finding::new(span, [name, a, b], message)
                .brief(format!("`{a}` and `{b}`"))
                .label(cx.origins.registers[second].span, format!("`{b}` is defined here"))
                .help("an operand of this class cannot tell them apart by `HWEncoding`");
            findings.push(finding);
        }
    }
}

/// Two unrelated registers have one DWARF number, and neither borrows it from the other.
pub(crate) fn duplicate_dwarf_number<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let span = |register: RegId| cx.origins.registers[register].span;
    if cx.registers().next().is_none() {
        return;
    }
    let registers = cx.tables.registers.entries();
    let mut claimants: Vec<_> = registers.filter(|(_, it)| it.dwarf_alias.is_none()).collect();
    // A whole claims for its parts, and otherwise the later definition is the one at fault.
    claimants.sort_by_key(|&(id, it)| (Reverse(it.sub_regs.len()), span(id)));
    let mut owners = FxHashMap::<_, Vec<RegId>>::default();
    for (second, register) in claimants {
        let mut clash = None;
        for (flavour, number) in register.dwarf.iter().enumerate() {
            let Some(number) = *number else { continue };
            let earlier = owners.entry((flavour, number)).or_default();
            if !earlier.iter().take(MOST_OWNERS).any(|&owner| cx.overlap(owner, second)) {
                clash = clash.or(earlier.first().map(|&first| (first, flavour, number)));
                earlier.push(second);
            }
        }
        let Some((first, flavour, number)) = clash else { continue };
        let (a, b) = (cx.name(first), cx.name(second));
        let flavour =
            if register.dwarf.len() > 1 { format!(" in flavour {flavour}") } else { String::new() };
        let message = format!("`{b}` claims DWARF number {number}{flavour}, which is `{a}`'s");
        let finding = Finding::new(span(second), [b, a], message)
            .label(span(first), format!("`{a}` is defined here"))
            .help(
                "a number maps back to one register; use `DwarfRegAlias` to share one on purpose",
            );
        findings.push(finding);
    }
}

/// The members whose encodings were chosen, with those encodings.
fn encodings(cx: &Context, class: &Class) -> Vec<(RegId, u16)> {
    // A tuple only inherits its encoding, and nothing ever names an artificial register.
    let is_named = |&it: &RegId| {
        cx.origins.registers[it].tuples.is_none() && !cx.tables.registers[it].artificial
    };
    let members = class.order.iter().copied().filter(is_named);
    let mut encodings: Vec<_> = members.map(|it| (it, cx.tables.registers[it].encoding)).collect();
    // -1 says that there is no encoding, and 0 is what a register has when none is given.
    let zeros = encodings.iter().filter(|&&(_, encoding)| encoding == 0).count();
    let zero_is_chosen = 3 * zeros <= 2 * encodings.len();
    encodings.retain(|&(_, encoding)| encoding != u16::MAX && (encoding != 0 || zero_is_chosen));
    encodings
}
