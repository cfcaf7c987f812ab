//! Chooses each operand's register.

use tdreg_runtime::RegId;
use tdreg_verify::{Flags, Function, Inst, Insts, Reg, VirtReg};

use crate::Options;
use crate::allocation::Choice;
use crate::analysis::{Program, RowKind};
use crate::greedy::Assignment;
use crate::operands::{Role, registers};
use crate::point::{Point, at};

pub(super) fn choose(
    options: &Options<'_>,
    function: &impl Function,
    program: &Program<'_>,
    assignment: &Assignment<'_>,
) -> Vec<Choice> {
    let mut choices = Vec::from_iter(program.operand_accesses.iter().map(|&access| {
        access.map_or_else(Choice::default, |id| {
            let access = &program.accesses[id];
            let is_alone =
                matches!(&program.rows[access.row].kind, RowKind::Insts(it) if it.len() == 1);
            let last = is_alone && !access.live_after;
            Choice { reg: assignment.regs[id], widened: access.widened, last }
        })
    }));

    // What is left reads nothing that matters, or reads it for the debugger.
    let mut next = 0;
    for (number, row) in program.rows.iter().enumerate() {
        let end = match &row.kind {
            RowKind::Insts(insts) => insts.0.end,
            RowKind::TieCopy(_) => continue,
            RowKind::End => function.insts(row.block).0.end,
        };
        for inst in Insts(std::mem::replace(&mut next, end)..end) {
            let first = program.operands[inst.index()].start as usize;
            for (position, operand) in function.operands(inst).iter().enumerate() {
                let Some(Reg::Virt(reg)) = operand.as_reg().map(|it| it.reg) else { continue };
                if program.operand_accesses[first + position].is_some() {
                    continue;
                }
                let is_debug = program.roles[inst.index()] == Role::Debug;
                choices[first + position].reg = if is_debug || operand.flags().has(Flags::DEBUG) {
                    location(assignment, reg, Point::gap(first_row(program, number)))
                } else {
                    any_register(options, function, program, inst, reg, &choices[first..])
                };
            }
        }
    }
    choices
}

/// The first of `row` and the copies for its ties.
fn first_row(program: &Program<'_>, row: usize) -> usize {
    let earlier = program.rows[..row].iter().rev();
    row - earlier.take_while(|it| matches!(it.kind, RowKind::TieCopy(_))).count()
}

fn location(assignment: &Assignment<'_>, reg: VirtReg, point: Point) -> Option<RegId> {
    let first = assignment.pieces.partition_point(|(piece, _)| piece.value < reg.index());
    let mut own = assignment.pieces[first..].iter().take_while(|it| it.0.value == reg.index());
    own.find(|(piece, _)| at(&piece.range, point).is_some()).map(|&(_, reg)| reg)
}

/// A register for an undefined input. It still keeps clear of the instruction's early clobbers.
fn any_register(
    options: &Options<'_>,
    function: &impl Function,
    program: &Program<'_>,
    inst: Inst,
    reg: VirtReg,
    choices: &[Choice],
) -> Option<RegId> {
    let is_clear = |&candidate: &RegId| {
        let early =
            registers(options, function, inst).filter(|it| it.1.flags.has(Flags::EARLY_CLOBBER));
        let mut clobbered = early.filter_map(|(position, operand)| match operand.reg {
            Reg::Phys(reg) => Some(reg),
            Reg::Virt(_) => choices[position].reg,
        });
        !clobbered.any(|reg| options.info.overlaps(reg, candidate))
    };
    let order = &program.class(reg.index()).order;
    order.iter().copied().find(is_clear).or(order.first().copied())
}
