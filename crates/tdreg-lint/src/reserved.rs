//! Lints about registers that must keep their values.

use tdreg_model::Extent;
use tdreg_tables::{ClassId, List, RegId};

use crate::context::{Context, Finding};

/// A class is allocatable, but has nothing to hand out.
pub(crate) fn all_members_reserved<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (_, class, span) in cx.classes().filter(|(_, class, _)| class.allocatable) {
        let Some(&first) = class.order.first() else { continue };
        if !class.order.iter().all(|&member| cx.is_reserved(member)) {
            continue;
        }
        let message =
            format!("class `{}` is allocatable, but every member is reserved", class.name);
        let mut finding = Finding::new(span, [&*class.name], message).help(
            "no virtual register of this class can be allocated; set `isAllocatable` to false",
        );
        let mut always = cx.origins.reservations.iter().filter(|it| it.condition.is_none());
        if let Some(cause) = always.find(|it| it.registers.binary_search(&first).is_ok()) {
            finding = finding.label(cause.span, format!("`{}` is reserved here", cx.name(first)));
        }
        findings.push(finding);
    }
}

/// A register is reserved, but one that contains it can still be handed out.
pub(crate) fn allocatable_super_register<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    // The wider extents take in every super-register.
    let exact = cx.origins.reservations.iter().filter(|it| it.extent == Extent::Exact);
    for reservation in exact.filter(|it| cx.shows(it.span)) {
        let mut conditions = cx.tables.conditions.iter();
        let condition = conditions.find(|it| Some(&it.name) == reservation.condition.as_ref());
        let also_reserved = condition.map_or(&[][..], |condition| &condition.registers);
        let is_free = |it: RegId| !cx.is_reserved(it) && also_reserved.binary_search(&it).is_err();
        let mut unreported: List<RegId, bool> = vec![false; cx.tables.registers.len()].into();
        reservation.listed.iter().for_each(|&listed| unreported[listed] = true);
        for (class, whole) in allocatable_members(cx).filter(|&(_, whole)| is_free(whole)) {
            for &(_, part) in &cx.tables.registers[whole].sub_regs {
                if std::mem::take(&mut unreported[part]) {
                    let (part, whole, class) =
                        (cx.name(part), cx.name(whole), &cx.tables.classes[class].name);
                    let message = format!(
                        "`{part}` is reserved, but its super-register `{whole}` can be allocated in \
                         `{class}`"
                    );
                    let help = "writing the super-register destroys it; widen the `Extent`";
                    findings
                        .push(Finding::new(reservation.span, [part, whole], message).help(help));
                }
            }
        }
    }
}

/// A call preserves a register, but not another that is declared to be its alias.
pub(crate) fn alias_not_preserved<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let aliases =
        cx.tables.units.iter().filter_map(|unit| <[RegId; 2]>::try_from(&*unit.roots).ok());
    let aliases: Vec<_> = aliases.flat_map(|[a, b]| [(a, b), (b, a)]).collect();
    for (set, origin) in cx.tables.callee_saved.iter().zip(&cx.origins.callee_saved) {
        let is_kept = |register| set.preserved.binary_search(&register).is_ok();
        for &(kept, lost) in aliases.iter().filter(|&&(a, b)| is_kept(a) && !is_kept(b)) {
            let (name, a, b) = (&*set.name, cx.name(kept), cx.name(lost));
            let message = format!("`{name}` preserves `{a}`, but not `{b}`, which overlaps it");
            let finding = Finding::new(origin.span, [a, b, name], message)
                .cause(cx.origins.registers[lost].span)
                .brief(format!("`{b}` in `{name}`"))
                .label(cx.origins.registers[lost].span, format!("`{b}` is defined here"))
                .help("a callee that writes the alias destroys the saved register; save both");
            findings.push(finding);
        }
    }
}

fn allocatable_members(cx: &Context) -> impl Iterator<Item = (ClassId, RegId)> {
    let classes = cx.tables.classes.entries().filter(|(_, it)| it.allocatable && !it.inferred);
    classes.flat_map(|(id, class)| class.order.iter().map(move |&member| (id, member)))
}
