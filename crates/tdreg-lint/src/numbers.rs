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
    if cx.registers().next().is_none() {
        return;
    }
    let span = |register: RegId| cx.origins.registers[register].span;
    let mut clashes = dwarf_clashes(cx);
    clashes.sort_by_key(|clash| (clash.flavour, clash.number));
    // Two ranges of numbers that run into each other are one mistake. Pairs skip every other one.
    for run in clashes.chunk_by(|a, b| a.flavour == b.flavour && b.number - a.number <= 2) {
        for &Clash { owner, claimant, flavour, number } in run {
            let (a, b) = (cx.name(owner), cx.name(claimant));
            let flavour = match cx.tables.registers[owner].dwarf.len() {
                1 => String::new(),
                _ => format!(" in flavour {flavour}"),
            };
            let message = format!("`{b}` claims DWARF number {number}{flavour}, which is `{a}`'s");
            let help = "a number maps back to one register; use `DwarfRegAlias` to share one";
            let finding = Finding::new(span(claimant), [b, a], message)
                .cause(span(run[0].claimant))
                .label(span(owner), format!("`{a}` is defined here"));
            findings.push(finding.help(help));
        }
    }
}

/// A claim to a DWARF number that is taken.
#[derive(Clone, Copy)]
struct Clash {
    owner: RegId,
    claimant: RegId,
    flavour: usize,
    number: u32,
}

/// The first clash of each register that has one.
fn dwarf_clashes(cx: &Context) -> Vec<Clash> {
    let registers = cx.tables.registers.entries();
    let mut claimants: Vec<_> = registers.filter(|(_, it)| it.dwarf_alias.is_none()).collect();
    // A whole claims for its parts, and otherwise the later definition is the one at fault.
    claimants.sort_by_key(|&(id, it)| (Reverse(it.sub_regs.len()), cx.origins.registers[id].span));
    let mut owners = FxHashMap::<_, Vec<RegId>>::default();
    let mut clashes = Vec::new();
    for (claimant, register) in claimants {
        let mut clash = None;
        for (flavour, number) in register.dwarf.iter().enumerate() {
            let Some(number) = *number else { continue };
            let earlier = owners.entry((flavour, number)).or_default();
            if !earlier.iter().take(MOST_OWNERS).any(|&owner| cx.overlap(owner, claimant)) {
                let owner = earlier.first();
                clash = clash.or(owner.map(|&owner| Clash { owner, claimant, flavour, number }));
                earlier.push(claimant);
            }
        }
        clashes.extend(clash);
    }
    clashes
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
    // A reserved register without a value of its own is most often a placeholder.
    let may_be_placeholder = |it| cx.is_reserved(it) && !cx.tables.registers[it].constant;
    encodings.retain(|&(register, encoding)| match encoding {
        0 => zero_is_chosen && !may_be_placeholder(register),
        _ => encoding != u16::MAX,
    });
    encodings
}
