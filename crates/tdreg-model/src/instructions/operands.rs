//! Flattens an instruction's `outs` and `ins` into the operands that machine code has.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::{Dag, DagArg, Record, Value};
use tdreg_tables::{ClassId, Operand, OperandClass};

use super::field_error;
use crate::context::Context;
use crate::limits;

/// One instruction's explicit operands.
#[derive(Default)]
pub(super) struct OperandList<'a> {
    pub operands: Vec<Operand>,
    /// How many of the first operands are results.
    pub defs: u16,
    pub variadic: bool,
    pub names: Vec<OperandName<'a>>,
}

/// A name by which a constraint can refer to operands.
pub(super) struct OperandName<'a> {
    pub name: &'a str,
    /// The operands that it stands for: several, if it is compound.
    pub operands: Range<usize>,
    /// What its type calls each of them, as in `$address.base`.
    pub parts: &'a [DagArg<'a>],
}

/// What each record that is used as an operand's type means. Instructions share few of them.
#[derive(Default)]
pub(super) struct OperandTypes<'a>(FxHashMap<Record<'a>, OperandType<'a>>);

enum OperandType<'a> {
    Fixed { classes: Vec<OperandClass>, parts: &'a [DagArg<'a>] },
    Variadic,
    Invalid,
}

impl<'a> OperandTypes<'a> {
    pub fn read_list(
        &mut self,
        cx: &Context<'a, '_>,
        instruction: Record<'a>,
    ) -> Result<OperandList<'a>> {
        let mut list = OperandList::default();
        self.append(cx, instruction, "OutOperandList", &mut list)?;
        list.defs = list.operands.len() as u16;
        self.append(cx, instruction, "InOperandList", &mut list)?;
        Ok(list)
    }

    fn append(
        &mut self,
        cx: &Context<'a, '_>,
        instruction: Record<'a>,
        field: &str,
        list: &mut OperandList<'a>,
    ) -> Result<()> {
        for arg in instruction.get::<&Dag<'a>>(field)?.args {
            // `(Address $base, $offset):$address` names a compound operand's parts on the spot.
            let (value, part_names) = match arg.value {
                Value::Dag(dag) => (dag.operator, dag.args),
                value => (value, &[][..]),
            };
            match self.get(cx, value)? {
                OperandType::Fixed { classes, parts } => {
                    list.push(arg.name, classes, parts, part_names);
                }
                OperandType::Variadic => list.variadic = true,
                OperandType::Invalid => return Err(not_an_operand(instruction, field, value)),
            }
            if list.operands.len() > limits::OPERANDS {
                return Err(limits::exceeded(limits::OPERANDS, "operands").at(instruction.span()));
            }
        }
        Ok(())
    }

    fn get(&mut self, cx: &Context<'a, '_>, value: Value<'a>) -> Result<&OperandType<'a>> {
        let Value::Record(record) = value else { return Ok(&OperandType::Invalid) };
        Ok(match self.0.entry(record) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(OperandType::read(cx, record)?),
        })
    }
}

impl<'a> OperandList<'a> {
    fn push(
        &mut self,
        name: Option<&'a str>,
        classes: &[OperandClass],
        parts: &'a [DagArg<'a>],
        part_names: &[DagArg<'a>],
    ) {
        let operands = self.operands.len()..self.operands.len() + classes.len();
        for (part, at) in part_names.iter().zip(operands.clone()) {
            let single = |name| OperandName { name, operands: at..at + 1, parts: &[] };
            self.names.extend(part.name.map(single));
        }
        self.names.extend(name.map(|name| OperandName { name, operands, parts }));
        let operand = |class: &OperandClass| Operand { class: class.clone(), ..Operand::default() };
        self.operands.extend(classes.iter().map(operand));
    }
}

impl<'a> OperandType<'a> {
    fn read(cx: &Context<'a, '_>, record: Record<'a>) -> Result<Self> {
        const SIMPLE: [&str; 3] = ["DAGOperand", "PointerLikeRegClass", "unknown_class"];
        if record.name() == "variable_ops" {
            return Ok(Self::Variadic);
        }
        if !SIMPLE.iter().any(|class| record.is_a(class)) {
            return Ok(Self::Invalid);
        }
        let parts = match record.is_a("Operand") && !record.is_a("RegisterOperand") {
            true => record.get::<&Dag<'a>>("MIOperandInfo")?.args,
            false => &[],
        };
        let class_of_part = |part: &DagArg<'a>| match part.value {
            Value::Record(part) => operand_class(cx, part),
            value => Err(not_an_operand(record, "MIOperandInfo", value)),
        };
        let classes = match parts {
            [] => vec![operand_class(cx, record)?],
            _ => parts.iter().map(class_of_part).collect::<Result<_>>()?,
        };
        Ok(Self::Fixed { classes, parts })
    }
}

fn operand_class<'a>(cx: &Context<'a, '_>, record: Record<'a>) -> Result<OperandClass> {
    let record = if record.is_a("RegisterOperand") { record.get("RegClass")? } else { record };
    Ok(if record.is_a("RegClassByHwMode") {
        let in_mode = |class: Option<Record<'a>>| class.map(|it| class_id(cx, it)).transpose();
        OperandClass::ByMode(cx.by_mode(record)?.into_iter().map(in_mode).collect::<Result<_>>()?)
    } else if record.is_a("RegisterClass") {
        OperandClass::Class(class_id(cx, record)?)
    } else if record.is_a("PointerLikeRegClass") {
        OperandClass::Pointer(record.get("RegClassKind")?)
    } else {
        OperandClass::Any
    })
}

fn class_id<'a>(cx: &Context<'a, '_>, class: Record<'a>) -> Result<ClassId> {
    cx.class(class).ok_or_else(|| {
        class.error("not-a-class", format!("`{class}` is not among the target's register classes"))
    })
}

fn not_an_operand(owner: Record<'_>, field: &str, value: Value<'_>) -> Diagnostic {
    let message = format!("`{value}` in the `{field}` of `{owner}` is not a type of operand");
    field_error(owner, field, "not-an-operand", message)
        .help("use a register class, a `RegisterOperand`, an `Operand` or `unknown`")
}
