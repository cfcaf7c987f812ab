//! Finds the values that can be computed again instead of being kept.

use tdreg_verify::{Flags, Function, Inst, Operand, Reg};

use super::{Program, Repeatable, RowKind, ValueId};
use crate::Options;
use crate::operands::{is_pure, touches};
use crate::point::Point;

pub(super) fn find(options: &Options<'_>, function: &impl Function, program: &mut Program<'_>) {
    for value in 0..program.values.len() {
        program.values[value].repeatable = only_definition(program, value)
            .filter(|&(_, inst)| is_pure(options, function, inst))
            .and_then(|(row, inst)| repeatable(function, program, row, inst));
    }
}

/// The one instruction that writes `value`, if it reads no value and could stand anywhere.
fn only_definition(program: &Program<'_>, value: ValueId) -> Option<(usize, Inst)> {
    let accesses = program.values[value].accesses.iter().map(|&it| &program.accesses[it]);
    let mut writes = accesses.filter(|access| !access.writes.is_empty());
    let write = writes.next().filter(|write| write.reads.is_empty() && writes.next().is_none())?;
    let row = &program.rows[write.row];
    let RowKind::Insts(insts) = &row.kind else { return None };
    let block = program.block(row.block);
    let in_body = (block.first_gap..block.last_gap).contains(&write.row);
    let alone = insts.len() == 1 && row.accesses.len() == 1;
    let defines_all = write.kills == program.class(value).lanes;
    (in_body && alone && defines_all).then_some((write.row, Inst(insts.0.start)))
}

fn repeatable(
    function: &impl Function,
    program: &Program<'_>,
    row: usize,
    inst: Inst,
) -> Option<Repeatable> {
    let info = program.info;
    let reserved = &program.classes.options.reserved;
    let mut clobbers = Vec::new();
    for (position, operand) in function.operands(inst).iter().enumerate() {
        let Operand::Reg(operand) = operand else { continue };
        let harmless = match operand.reg {
            Reg::Virt(_) => position == 0,
            Reg::Phys(reg) if operand.is_def() => {
                clobbers.push(reg);
                !info
                    .aliases(reg)
                    .any(|it| reserved.contains(it) || info.is_in_allocatable_class(it))
                    && !program.fixed.holds(info, reg, Point::gap(row + 1))
            }
            Reg::Phys(reg) => {
                let is_implicit = operand.flags.has(Flags::IMPLICIT);
                info.is_constant(reg)
                    || (reserved.contains(reg) && !program.fixed.is_written(info, reg))
                    || (is_implicit && touches(info, info.steady_regs(), reg))
            }
        };
        if !harmless {
            return None;
        }
    }
    let has_substitute = || info.substitute(info.instr_name(function.opcode(inst))).is_some();
    (clobbers.is_empty() || has_substitute()).then_some(Repeatable { inst, clobbers })
}
