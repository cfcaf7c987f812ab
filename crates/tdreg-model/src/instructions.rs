//! Reads what instructions require of registers.

mod constraints;
mod operands;

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::Record;
use tdreg_tables::{InstrId, Instruction, List, RegId};

use self::operands::{OperandList, OperandTypes};
use crate::Instructions;
use crate::context::Context;
use crate::read::or_default;

/// The instructions that all targets share, in opcode order. No description states that order.
const SHARED_OPCODES: &str = include_str!("instructions/shared-opcodes.txt");

/// Fills the tables' `instructions`, as the options ask.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    let Some(records) = selected(cx)? else { return Ok(()) };
    let specialized = specializations(cx)?;
    let mut types = OperandTypes::default();
    let whole = cx.options.instructions.are_whole();
    let shared: FxHashMap<&str, usize> = SHARED_OPCODES.split_whitespace().zip(0..).collect();
    let (mut groups, mut instructions) = (Vec::new(), Vec::with_capacity(records.len()));
    // Sorting comes after reading, since neighbours in the source share what they are computed from.
    for record in records {
        let list = types.read_list(cx, specialized.get(&record).copied().unwrap_or(record))?;
        if whole {
            instructions.push(instruction(cx, record, list)?);
            groups.push(Group::of(record, &shared)?);
        } else {
            instructions.push(outline(record, list));
        }
    }
    cx.tables.instructions =
        Some(if whole { in_opcode_order(instructions, &groups) } else { instructions.into() });
    Ok(())
}

fn selected<'a>(cx: &Context<'a, '_>) -> Result<Option<Vec<Record<'a>>>> {
    match &cx.options.instructions {
        Instructions::None => Ok(None),
        Instructions::Operands | Instructions::All => cx.records.instances("Instruction").map(Some),
        Instructions::Named(names) => {
            let found = names.iter().map(|name| cx.records.get_of("Instruction", name));
            found.filter_map(Result::transpose).collect::<Result<_>>().map(Some)
        }
    }
}

/// From LLVM 22, a target can give a shared instruction other operands in a record of its own.
fn specializations<'a>(cx: &Context<'a, '_>) -> Result<FxHashMap<Record<'a>, Record<'a>>> {
    let records = cx.records.instances("TargetSpecializedStandardPseudoInstruction")?;
    records.into_iter().map(|record| Ok((record.get("Instruction")?, record))).collect()
}

/// Where an instruction stands among the opcodes. Within a group, the order is by name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Shared(usize),
    Pseudo,
    Real,
}

impl Group {
    fn of(record: Record<'_>, shared: &FxHashMap<&str, usize>) -> Result<Self> {
        Ok(match shared.get(record.name()) {
            Some(&opcode) => Self::Shared(opcode),
            None if or_default(record, "isPseudo")? => Self::Pseudo,
            None => Self::Real,
        })
    }
}

fn in_opcode_order(mut all: Vec<Instruction>, groups: &[Group]) -> List<InstrId, Instruction> {
    let mut order = Vec::from_iter(0..all.len());
    order.sort_by_key(|&position| (&groups[position], &all[position].name));
    order.into_iter().map(|position| std::mem::take(&mut all[position])).collect()
}

fn outline(record: Record<'_>, list: OperandList<'_>) -> Instruction {
    let OperandList { defs, operands, variadic, .. } = list;
    let name = record.name().to_owned();
    Instruction { name, defs, operands, variadic, ..Instruction::default() }
}

fn instruction<'a>(
    cx: &Context<'a, '_>,
    record: Record<'a>,
    mut list: OperandList<'a>,
) -> Result<Instruction> {
    constraints::apply(record, &mut list)?;
    Ok(Instruction {
        implicit_uses: registers(cx, record, "Uses")?,
        implicit_defs: registers(cx, record, "Defs")?,
        call: or_default(record, "isCall")?,
        terminator: or_default(record, "isTerminator")?,
        returns: or_default(record, "isReturn")?,
        barrier: or_default(record, "isBarrier")?,
        variadic_defs: or_default(record, "variadicOpsAreDefs")?,
        rematerializable: or_default(record, "isReMaterializable")?,
        touches_memory: or_default(record, "mayLoad")? || or_default(record, "mayStore")?,
        ..outline(record, list)
    })
}

fn registers<'a>(cx: &Context<'a, '_>, record: Record<'a>, field: &str) -> Result<Vec<RegId>> {
    let id = |listed: Record<'a>| {
        cx.register(listed).ok_or_else(|| {
            let message = format!("`{listed}` in the `{field}` of `{record}` is not a register");
            field_error(record, field, "not-a-register", message)
        })
    };
    record.get::<Vec<Record<'a>>>(field)?.into_iter().map(id).collect()
}

fn field_error(record: Record<'_>, field: &str, code: &'static str, message: String) -> Diagnostic {
    let mut error = record.error(code, message);
    error.span = Some(record.field_span(field));
    error
}
