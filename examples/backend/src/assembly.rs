//! Prints an allocated function, with its prologue and epilogue.

use tdreg_runtime::{ModeId, RegId};
use tdreg_verify::{Block, Function, Inst, Operand, Reg, RegOperand};

use crate::ir::Ir;
use crate::octet::{CalleeSaved, INFO, Opcode};

pub fn print(function: &Ir, frame_size: u32) -> String {
    let saved = CalleeSaved::CalleeSaved.save_list().map(|reg| reg.id());
    let saved =
        Vec::from_iter(saved.filter(|&reg| writes(function, reg)).map(|it| INFO.asm_name(it)));
    let move_stack = |how| (frame_size > 0).then(|| format!("    {how} sp, {frame_size}"));

    let mut lines = vec![format!("{}:", function.name)];
    lines.extend(saved.iter().map(|reg| format!("    push {reg}")).chain(move_stack("sub")));
    for block in Block::all(function) {
        lines.push(format!(".L{}:", block.0));
        for inst in function.insts(block).filter(|&inst| function.instr(inst) != Opcode::KILL) {
            if function.instr(inst).facts().returns {
                lines.extend(move_stack("add"));
                lines.extend(saved.iter().rev().map(|reg| format!("    pop {reg}")));
            }
            lines.push(instruction(function, inst));
        }
    }
    lines.join("\n") + "\n"
}

/// Whether the function writes any part of `reg`.
fn writes(function: &Ir, reg: RegId) -> bool {
    let insts = Block::all(function).flat_map(|block| function.insts(block));
    let mut operands = insts.flat_map(|inst| function.operands(inst)).filter_map(Operand::as_reg);
    operands
        .any(|it| it.is_def() && matches!(it.reg, Reg::Phys(other) if INFO.overlaps(reg, other)))
}

fn instruction(function: &Ir, inst: Inst) -> String {
    let described = INFO.operands(function.opcode(inst), ModeId::DEFAULT);
    // A tied input is not written again.
    let written = function.operands(inst).iter().zip(described).filter(|it| it.1.tied_to.is_none());
    let operands = written.filter_map(|(operand, _)| match *operand {
        Operand::Reg(RegOperand { reg: Reg::Phys(reg), .. }) => Some(INFO.asm_name(reg).to_owned()),
        Operand::Imm(value) => Some(value.to_string()),
        Operand::Block(block) => Some(format!(".L{}", block.0)),
        _ => None,
    });
    let mnemonic = function.instr(inst).name().to_lowercase();
    format!("    {mnemonic} {}", Vec::from_iter(operands).join(", ")).trim_end().to_owned()
}
