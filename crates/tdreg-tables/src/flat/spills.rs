//! What an allocator needs beyond the registers.

use tdreg_runtime::spills::SpillRule;

use super::writer::{Distinct, Writer, offset};
use crate::Tables;

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let spills = &tables.spills;
    let mut texts = Distinct::new();
    let mut templates = Vec::new();
    let mut template = |template| {
        templates.push(template);
        offset(templates.len() - 1)
    };
    let rules = Vec::from_iter(spills.rules.iter().map(|rule| SpillRule {
        class: rule.class,
        size: rule.size,
        when: texts.number(&rule.when),
        store: template(&rule.store),
        load: template(&rule.load),
        stack: texts.number(&rule.stack),
        flag: texts.number(&rule.flag),
    }));
    let substitutes =
        Vec::from_iter(spills.substitutes.iter().map(|(of, by)| (texts.number(of), template(by))));
    let opcodes = Vec::from_iter(templates.iter().map(|it| texts.number(&it.opcode)));
    let effects =
        Vec::from_iter(spills.cases.iter().map(|case| case.effect.map(|text| texts.number(text))));
    let probes = || spills.cases.iter().flat_map(|case| &case.probes);
    let keys = Vec::from_iter(probes().map(|probe| (texts.number(&probe.key), probe.negated)));
    let patterns = Vec::from_iter(
        probes().map(|probe| Vec::from_iter(probe.patterns.iter().map(|it| texts.number(it)))),
    );
    let case_probes = spills.cases.iter().scan(0, |next, case| {
        let first = *next;
        *next += offset(case.probes.len());
        Some(first..*next)
    });

    out.texts("texts", texts.values().map(|text| text.as_str()));
    out.column("opcodes", opcodes);
    out.slices("templates", templates.iter().map(|template| &template.operands));
    out.column("rules", rules);
    out.column("substitutes", substitutes);
    out.sets("prologue_regs", [&spills.prologue_regs]);
    out.sets("steady_regs", [&spills.steady_regs]);
    out.column("orders", spills.orders.iter().copied());
    out.column("whole_registers", [spills.whole_registers]);
    out.column("effects", effects);
    out.column("certain", spills.cases.iter().map(|case| case.certain));
    out.lists("case_probes", case_probes);
    out.column("probes", keys);
    out.slices("patterns", &patterns);
}
