//! What instructions require of registers.

use tdreg_runtime::{InstrFacts, Operand, OperandClass};

use super::writer::{Distinct, Writer};
use crate::{Instruction, ModeId, RegId, Tables};

/// Everything about an instruction but its name.
#[derive(PartialEq, Eq, Hash)]
struct Signature<'a> {
    facts: InstrFacts,
    implicit_uses: &'a Vec<RegId>,
    implicit_defs: &'a Vec<RegId>,
    operands: Vec<(&'a crate::OperandClass, Option<u16>, bool)>,
}

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let instrs = || tables.instructions.iter().flatten();
    out.names("names", instrs().map(|instr| instr.name.as_str()));
    let mut signatures = Distinct::new();
    out.column("signatures", instrs().map(|instr| signatures.number(Signature::of(instr))));
    out.column("facts", signatures.values().map(|signature| signature.facts));
    out.slices("implicit_uses", signatures.values().map(|signature| signature.implicit_uses));
    out.slices("implicit_defs", signatures.values().map(|signature| signature.implicit_defs));
    let operands = (signatures.values())
        .flat_map(|signature| tables.hw_modes.ids().map(|mode| signature.operands_in(mode)));
    out.lists("operands", operands);
}

impl<'a> Signature<'a> {
    fn of(instr: &'a Instruction) -> Self {
        let facts = InstrFacts {
            defs: instr.defs,
            variadic: instr.variadic,
            variadic_defs: instr.variadic_defs,
            call: instr.call,
            terminator: instr.terminator,
            returns: instr.returns,
            barrier: instr.barrier,
            rematerializable: instr.rematerializable,
            touches_memory: instr.touches_memory,
        };
        let operands = instr.operands.iter().map(|op| (&op.class, op.tied_to, op.early_clobber));
        let Instruction { implicit_uses, implicit_defs, .. } = instr;
        Self { facts, implicit_uses, implicit_defs, operands: operands.collect() }
    }

    fn operands_in(&self, mode: ModeId) -> impl Iterator<Item = Operand> {
        self.operands.iter().map(move |&(class, tied_to, early_clobber)| {
            let class = match class {
                crate::OperandClass::Any => OperandClass::Any,
                crate::OperandClass::Class(class) => OperandClass::Class(*class),
                crate::OperandClass::Pointer(kind) => OperandClass::Pointer(*kind),
                crate::OperandClass::ByMode(classes) => {
                    classes[mode].map_or(OperandClass::Any, OperandClass::Class)
                }
            };
            Operand { class, tied_to, early_clobber }
        })
    }
}
