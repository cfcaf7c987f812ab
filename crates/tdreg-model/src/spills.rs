//! Reads how values move to and from the stack, and what else an allocator must know.

use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::{Dag, DagArg, Record, Value};
use tdreg_tables::{ClassId, RegId, SpillRule, Spills, Tables, Template, TemplateOperand};

use crate::built_in;
use crate::context::Context;

const INVALID: &str = "invalid-spill-rule";

/// Fills the tables' `spills`, but for their cases.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    if cx.options.instructions.are_whole() {
        built_in::include_for_target(cx, "spills")?;
    }
    let mut spills = Spills {
        prologue_regs: registers(cx, "TdregPrologue")?,
        steady_regs: registers(cx, "TdregSteady")?,
        whole_registers: !cx.records.instances("TdregWholeRegisters")?.is_empty(),
        ..Spills::default()
    };
    let (tables, classes) = (&cx.tables, cx.classes_by_name());
    let class = |record: Record| Ok(classes.get(record.get::<&str>("ClassName")?).copied());

    for record in cx.records.instances("TdregSpill")? {
        if let Some(class) = class(record)?
            && !names_what_is_missing(tables, record)?
        {
            spills.rules.push(rule(tables, record, class)?);
        }
    }
    for record in cx.records.instances("TdregSubstitute")? {
        let template = template(tables, record, "Substitute")?;
        if template.operands.first() != Some(&TemplateOperand::Value) {
            return Err(record.error(INVALID, "a substitute's first operand must be `$value`"));
        }
        spills.substitutes.push((record.get::<&str>("Original")?.into(), template));
    }
    for record in cx.records.instances("TdregOrder")? {
        let (Some(class), number) = (class(record)?, record.get::<u8>("Number")?) else { continue };
        if usize::from(number) > tables.classes[class].alt_orders.len() {
            let name = &tables.classes[class].name;
            return Err(record.error(INVALID, format!("`{name}` has no order {number}")));
        }
        spills.orders.push((class, number));
    }
    cx.tables.spills = spills;
    Ok(())
}

fn registers(cx: &mut Context<'_, '_>, class: &str) -> Result<Vec<RegId>> {
    let mut regs = Vec::new();
    for record in cx.records.instances(class)? {
        regs.extend(cx.lenient_set(record, "Registers")?);
    }
    regs.sort_unstable();
    regs.dedup();
    Ok(regs)
}

/// Whether a rule names by a string a register or an index that the target lacks.
fn names_what_is_missing(tables: &Tables, record: Record) -> Result<bool> {
    let is_missing = |arg: &DagArg| {
        arg.value.to::<&str>().is_some()
            && matches!(arg.name, None | Some("part" | "implicit" | "clobbered"))
            && operand(tables, arg).is_none()
    };
    let codes = [record.get("StoreOperands")?, record.get("LoadOperands")?];
    Ok(codes.iter().any(|code| matches!(code, Value::Dag(dag) if dag.args.iter().any(is_missing))))
}

fn rule(tables: &Tables, record: Record, class: ClassId) -> Result<SpillRule> {
    let text = |field| record.get::<&str>(field).map(String::from);
    let rule = SpillRule {
        class,
        size: Some(record.get("Size")?).filter(|&size| size != 0),
        when: text("When")?,
        store: template(tables, record, "Store")?,
        load: template(tables, record, "Load")?,
        stack: text("Stack")?,
        flag: text("Flag")?,
    };
    let is_value = |it: &_| matches!(it, TemplateOperand::Value | TemplateOperand::Part(_));
    let (store, load) = (&rule.store.operands, &rule.load.operands);
    if !store.iter().any(is_value) || !load.first().is_some_and(is_value) {
        return Err(
            record.error(INVALID, "the store needs a `$value`, and the load must begin with one")
        );
    }
    if !store.contains(&TemplateOperand::Slot) || !load.contains(&TemplateOperand::Slot) {
        return Err(record.error(INVALID, "both the store and the load need a `$slot`"));
    }
    Ok(rule)
}

/// The instruction whose opcode is in `field`, and its operands in the field after that.
fn template(tables: &Tables, record: Record, field: &str) -> Result<Template> {
    let Value::Dag(Dag { args, span, .. }) = record.get(&format!("{field}Operands"))? else {
        return Err(record.error(INVALID, format!("`{field}Operands` must be a dag")));
    };
    let operands = args.iter().enumerate().map(|(position, arg)| {
        operand(tables, arg).ok_or_else(|| {
            Diagnostic::error(INVALID, format!("operand {position} means nothing in spill code"))
                .at(*span)
                .help(
                    "write `$value`, `$slot`, `$noreg`, an integer, a register, `INDEX:$part`, \
                     `REGISTER:$implicit` or `REGISTER:$clobbered`",
                )
        })
    });
    let operands = operands.collect::<Result<_>>()?;
    Ok(Template { opcode: record.get::<&str>(field)?.into(), operands })
}

fn operand(tables: &Tables, arg: &DagArg) -> Option<TemplateOperand> {
    let name = arg.value.to::<&str>().or_else(|| arg.value.to().map(Record::name));
    let register = || Some(tables.registers.entries().find(|it| Some(&*it.1.name) == name)?.0);
    let index = || Some(tables.sub_reg_indices.entries().find(|it| Some(&*it.1.name) == name)?.0);
    match arg.name {
        Some("value") => Some(TemplateOperand::Value),
        Some("slot") => Some(TemplateOperand::Slot),
        Some("noreg") => Some(TemplateOperand::NoReg),
        Some("part") => index().map(TemplateOperand::Part),
        Some("implicit") => register().map(TemplateOperand::Implicit),
        Some("clobbered") => register().map(TemplateOperand::Clobbered),
        Some(_) => None,
        None => arg
            .value
            .to()
            .map(TemplateOperand::Imm)
            .or_else(|| register().map(TemplateOperand::Reg)),
    }
}
