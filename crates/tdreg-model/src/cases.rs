//! Reads what follows from a function's subtarget and frame.

use tdreg_source::Result;
use tdreg_tablegen::Record;
use tdreg_tables::{Case, Effect, Probe, Tables};

use crate::built_in;
use crate::context::Context;

/// Fills the tables' `cases`. The certain ones come last, so an allocator's choices overrule them.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    if cx.options.instructions.are_whole() {
        built_in::include_for_target(cx, "cases")?;
    }
    let mut cases = Vec::new();
    for record in cx.records.instances("TdregCase")? {
        let Some(effect) = effect(&cx.tables, record)? else { continue };
        let probes = record.get::<Vec<Record>>("Probes")?.into_iter().map(probe);
        let probes = probes.collect::<Result<_>>()?;
        cases.push(Case { probes, effect, certain: record.get("Certain")? });
    }
    cases.sort_by_key(|case| case.certain);
    cx.tables.spills.cases = cases;
    Ok(())
}

/// There is none if it names something that this release of the target lacks.
fn effect(tables: &Tables, record: Record) -> Result<Option<Effect>> {
    let (name, text): (&str, &str) = (record.get("Subject")?, record.get("Text")?);
    let number: u16 = record.get("Number")?;
    let register = || tables.registers.entries().find(|it| it.1.name == name).map(|it| it.0);
    Ok(match record.get("Effect")? {
        "Condition" => Some(Effect::Condition(name.into(), number != 0)),
        "Mode" => tables.hw_modes.entries().find(|it| it.1 == name).map(|it| Effect::Mode(it.0)),
        "CalleeSaved" => {
            let exists = tables.callee_saved.iter().any(|set| set.name == name);
            exists.then(|| Effect::CalleeSaved(name.into()))
        }
        "Budget" => {
            let found = tables.classes.entries().find(|(_, class)| class.name == name);
            found.map(|(class, _)| Effect::Budget(class, number))
        }
        "StackAlignment" => Some(Effect::StackAlignment(number)),
        "SetAside" => register().map(Effect::SetAside),
        "StandIn" => register().map(|reg| Effect::StandIn(reg, text.into())),
        "Refusal" => Some(Effect::Refusal(text.into())),
        other => return Err(record.error("invalid-case", format!("`{other}` is not an effect"))),
    })
}

fn probe(record: Record) -> Result<Probe> {
    Ok(Probe {
        key: record.get::<&str>("Key")?.into(),
        patterns: record.get::<Vec<&str>>("Patterns")?.into_iter().map(String::from).collect(),
        negated: record.get("Negated")?,
    })
}
