//! Lints about a class's members.

use tdreg_tables::{Bits, Class, ClassId, CopyMethod, List, ModeId, RegId};

use crate::context::{Context, Finding};
use crate::parts::explain_width;

/// A class has no member.
pub(crate) fn empty_class<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (_, class, span) in cx.classes().filter(|(_, class, _)| class.order.is_empty()) {
        let message = format!("class `{}` is empty", class.name);
        let help = "no value can live in it; check its member list, or remove it";
        findings.push(Finding::new(span, [&*class.name], message).help(help));
    }
}

/// A class's members differ in width.
pub(crate) fn mixed_sizes<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (_, class, span) in cx.classes() {
        let finding = cx.in_any_mode(|mode| {
            let size = class.layout[mode].size;
            let widths = class.order.iter().filter_map(|&it| Some((it, cx.width(it, mode).bits()?)));
            let (usual, usual_bits) = widths.clone().min_by_key(|&(_, bits)| bits.abs_diff(size))?;
            let (odd, odd_bits) = widths.clone().find(|&(_, bits)| bits != usual_bits)?;
            let (name, a, b) = (&*class.name, cx.name(usual), cx.name(odd));
            let message = format!(
                "the {size}-bit class `{name}` mixes sizes{}: `{a}` has {usual_bits} bits and `{b}` \
                 has {odd_bits}",
                cx.in_mode(mode)
            );
            let finding = Finding::new(span, [name, b, a], message)
                .help("every member is copied and spilled at the class's size");
            Some(explain_width(cx, finding, odd, mode, odd_bits))
        });
        // A register together with its own part is the sharper finding.
        findings.extend(finding.filter(|_| nested_pair(cx, class).is_none()));
    }
}

/// A class holds a register and one of that register's own parts.
pub(crate) fn nested_members<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (_, class, span) in cx.classes() {
        let Some((whole, part)) = nested_pair(cx, class) else { continue };
        let sized = |register| format!("`{}` ({} bits)", cx.name(register), extent(cx, register));
        let message = format!(
            "the {}-bit class `{}` holds both {} and its part {}, which overlap at different sizes",
            class.layout[ModeId(0)].size,
            class.name,
            sized(whole),
            sized(part),
        );
        let subjects = [&*class.name, cx.name(whole), cx.name(part)];
        findings
            .push(Finding::new(span, subjects, message).help("give each size a class of its own"));
    }
}

/// A register can be allocated, but no class that holds it can be copied.
pub(crate) fn uncopyable_register<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let stuck = cx.classes().filter(|&(id, class, _)| class.allocatable && !can_copy(cx, id));
    let stuck: Vec<_> = stuck.collect();
    if stuck.is_empty() {
        return;
    }
    let mut settled: List<RegId, bool> =
        cx.tables.registers.ids().map(|it| cx.is_reserved(it)).collect();
    for (_, class) in
        cx.tables.classes.entries().filter(|&(id, it)| !it.inferred && can_copy(cx, id))
    {
        class.order.iter().for_each(|&member| settled[member] = true);
    }
    for (_, class, span) in stuck {
        for &member in &class.order {
            if !std::mem::replace(&mut settled[member], true) {
                let (register, name) = (cx.name(member), &*class.name);
                let message = format!(
                    "`{register}` can be allocated in `{name}`, but no class has a way to copy it"
                );
                let help = "its `CopyCost` is negative, or a rule refuses; declare a copy, or clear `isAllocatable`";
                findings.push(Finding::new(span, [register, name], message).help(help));
            }
        }
    }
}

/// Whether a rule moves values out of the class or, where there is no rule, its cost allows a copy.
fn can_copy(cx: &Context, id: ClassId) -> bool {
    let classes = &cx.tables.classes;
    let covers = |list: &[ClassId]| list.iter().any(|&it| classes[it].sub_classes.contains(&id));
    let rules = cx.tables.copies.rules.iter().filter(|rule| covers(&rule.from));
    let (refusals, ways): (Vec<_>, Vec<_>) =
        rules.partition(|rule| matches!(rule.method, CopyMethod::Impossible(_)));
    !ways.is_empty()
        || (classes[id].copy_cost >= 0 && !refusals.iter().any(|rule| covers(&rule.to)))
}

/// A member, and a smaller sub-register of it that is a member too.
fn nested_pair(cx: &Context, class: &Class) -> Option<(RegId, RegId)> {
    let mut is_member: List<RegId, bool> = vec![false; cx.tables.registers.len()].into();
    class.order.iter().for_each(|&member| is_member[member] = true);
    class.order.iter().find_map(|&whole| {
        let parts = cx.tables.registers[whole].sub_regs.iter().map(|&(_, part)| part);
        let is_smaller = |&part: &RegId| extent(cx, part) != extent(cx, whole);
        Some((whole, parts.filter(|&part| is_member[part]).find(is_smaller)?))
    })
}

/// The register's width in the default mode, or as far as its parts reach if that is further.
fn extent(cx: &Context, register: RegId) -> u32 {
    let parts = cx.tables.registers[register].direct_sub_regs.iter();
    let bits = parts.filter_map(|&(index, _)| cx.tables.sub_reg_indices[index].bits(ModeId(0)));
    bits.map(Bits::end).chain(cx.width(register, ModeId(0)).bits()).max().unwrap_or(0)
}
