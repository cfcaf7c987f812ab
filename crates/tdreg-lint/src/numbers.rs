//! Lints about the numbers that stand for registers.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, Finding};

/// Two unrelated members of a class have one encoding.
pub(crate) fn duplicate_encoding<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let mut seen = FxHashSet::default();
    let mut owners = FxHashMap::default();
    for (_, class, span) in cx.classes() {
        let encoding = |&member| cx.tables.registers[member].encoding;
        // 0 is also what a register has when no encoding is given.
        let zeros = class.order.iter().filter(|member| encoding(*member) == 0).count();
        let zero_is_meant = zeros == 2 && class.order.len() > 2;
        owners.clear();
        for member in &class.order {
            let (second, number) = (*member, encoding(member));
            let first = *owners.entry(number).or_insert(second);
            if (number == 0 && !zero_is_meant)
                || cx.overlap(first, second)
                || !seen.insert((first.min(second), first.max(second)))
            {
                continue;
            }
            let (a, b, name) = (cx.name(first), cx.name(second), &*class.name);
            let message =
                format!("`{a}` and `{b}` both have the encoding {number} in class `{name}`");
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
    let mut claims: Vec<_> = cx
        .tables
        .registers
        .entries()
        .filter(|(_, register)| {
            register.dwarf_alias.is_none() && register.dwarf.iter().any(Option::is_some)
        })
        .collect();
    // The later definition is the one at fault.
    claims.sort_by_key(|&(id, _)| cx.origins.registers[id].span);
    let mut owners = FxHashMap::default();
    for (second, register) in claims {
        let numbers = register.dwarf.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
        let owned = numbers.map(|claim| (*owners.entry(claim).or_insert(second), claim));
        let clashes: Vec<_> = owned.filter(|&(first, _)| !cx.overlap(first, second)).collect();
        let Some(&(first, (flavour, number))) = clashes.first() else { continue };
        let (a, b) = (cx.name(first), cx.name(second));
        let flavour =
            if register.dwarf.len() > 1 { format!(" in flavour {flavour}") } else { String::new() };
        let message = format!("`{b}` claims DWARF number {number}{flavour}, which is `{a}`'s");
        let finding = Finding::new(cx.origins.registers[second].span, [b, a], message)
            .label(cx.origins.registers[first].span, format!("`{a}` is defined here"))
            .help(
                "a number maps back to one register; use `DwarfRegAlias` to share one on purpose",
            );
        findings.push(finding);
    }
}
