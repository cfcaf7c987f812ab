//! Applies an allocation, which gives a function of real instructions and physical registers.

use tdreg_alloc::{Allocation, Step};
use tdreg_runtime::RegId;
use tdreg_runtime::copies::CopyMethod;
use tdreg_runtime::spills::{Template, TemplateOperand};
use tdreg_verify::{Block, Flags, Function, Operand, Reg};

use crate::ir::Ir;
use crate::octet::{INFO, Opcode};

/// The allocated function, and how many bytes its spill slots take.
pub fn apply(function: &Ir, allocation: &Allocation) -> (Ir, u32) {
    let (mut offsets, mut frame_size) = (Vec::new(), 0);
    for slot in &allocation.slots {
        offsets.push(frame_size);
        frame_size += slot.size;
    }

    let mut out = Ir::new(function.name);
    for block in Block::all(function) {
        out.block(&allocation.live_ins[block.index()], function.successors(block));
        for &step in allocation.steps(block) {
            let (instr, operands) = match step {
                Step::Drop(_) => continue,
                Step::Keep(inst) => {
                    (function.instr(inst), allocation.rewrite(INFO, function, inst))
                }
                Step::Mark(inst) => (Opcode::KILL, allocation.rewrite(INFO, function, inst)),
                Step::Copy { to, from } => {
                    (Opcode::COPY, vec![Operand::def(to), Operand::read(from)])
                }
                Step::Repeat { inst, to, .. } => {
                    (function.instr(inst), allocation.repeat(INFO, function, inst, to))
                }
                Step::Spill(slot, reg) => {
                    let store = &allocation.slots[slot.index()].rule.store;
                    fill_in(store, Operand::read(reg), offsets[slot.index()])
                }
                Step::Reload(slot, reg) => {
                    let load = &allocation.slots[slot.index()].rule.load;
                    fill_in(load, Operand::def(reg), offsets[slot.index()])
                }
            };
            match (instr, operands.first().and_then(Operand::as_reg).map(|it| it.reg)) {
                (Opcode::COPY, Some(Reg::Phys(to))) => out.push(move_for(to), operands),
                _ => out.push(instr, operands),
            }
        }
    }
    (out, frame_size)
}

/// The instruction that the description has for a copy to `reg`.
fn move_for(reg: RegId) -> Opcode {
    match INFO.minimal_class(reg).and_then(|class| INFO.copy_method(class, class)) {
        Some(CopyMethod::Instruction(name)) => named(name),
        _ => unreachable!("Octet.td gives every class a move"),
    }
}

/// A spill rule's instruction, for one register and the slot at `offset`.
fn fill_in(template: &Template, value: Operand, offset: u32) -> (Opcode, Vec<Operand>) {
    let operands = template.operands.clone().map(|operand| match operand {
        TemplateOperand::Value => value,
        TemplateOperand::Slot => Operand::Imm(offset.into()),
        TemplateOperand::Implicit(reg) => Operand::reg(reg, Flags::IMPLICIT),
        _ => unreachable!("Octet.td uses no other operand"),
    });
    (named(template.opcode), operands.collect())
}

fn named(name: &str) -> Opcode {
    Opcode::from_name(name).expect("a rule names an instruction of the target")
}
