//! The function to compile, as instruction selection would leave it.

use tdreg_verify::{Block, Flags, LiveIn, Operand, RegMask, RegOperand, VirtReg};

use crate::ir::Ir;
use crate::octet::{CalleeSaved, Opcode, Reg, RegClass, SubRegIndex};

/// Where the routine is that scrambles the byte in `r0`.
const SCRAMBLE: i64 = 64;

/// Fletcher's checksum of the `r2` scrambled bytes at `w0`. The two sums are returned in `w0`.
pub fn checksum() -> Ir {
    use Operand as Op;

    let mut ir = Ir::new("checksum");
    let [address, sums] = [RegClass::Pointer, RegClass::Word].map(|class| ir.reg(class));
    let [count, one, byte, scrambled] = [RegClass::Byte; 4].map(|class| ir.reg(class));
    let (w0, r0, r2) = (Reg::W0.id(), Reg::R0.id(), Reg::R2.id());
    let low = |flags| part(sums, SubRegIndex::lo, flags);
    let high = |flags| part(sums, SubRegIndex::hi, flags);
    let (body, exit) = (Block(1), Block(2));

    ir.block(&[LiveIn::whole(w0), LiveIn::whole(r2)], &[body]);
    ir.push(Opcode::COPY, [Op::def(address), Op::read(w0)]);
    ir.push(Opcode::COPY, [Op::def(count), Op::read(r2)]);
    ir.push(Opcode::LDI, [low(Flags::DEF | Flags::UNDEF), Op::Imm(0)]);
    ir.push(Opcode::LDI, [high(Flags::DEF), Op::Imm(0)]);
    ir.push(Opcode::LDI, [Op::def(one), Op::Imm(1)]);

    ir.block(&[], &[body, exit]);
    ir.push(Opcode::LD, [Op::def(byte), Op::read(address)]);
    ir.push(Opcode::COPY, [Op::def(r0), Op::read(byte)]);
    let preserved = Op::Mask(RegMask::CalleeSaved(CalleeSaved::CalleeSaved.id()));
    let [argument, result] = [Flags::NONE, Flags::DEF].map(|it| Op::reg(r0, Flags::IMPLICIT | it));
    ir.push(Opcode::CALL, [Op::Imm(SCRAMBLE), preserved, argument, result]);
    ir.push(Opcode::COPY, [Op::def(scrambled), Op::read(r0)]);
    ir.push(Opcode::ADD, [low(Flags::DEF), low(Flags::NONE), Op::read(scrambled)]);
    ir.push(Opcode::ADD, [high(Flags::DEF), high(Flags::NONE), low(Flags::NONE)]);
    ir.push(Opcode::INCW, [Op::def(address), Op::read(address)]);
    ir.push(Opcode::SUB, [Op::def(count), Op::read(count), Op::read(one)]);
    ir.push(Opcode::BNZ, [Op::read(count), Op::Block(body)]);

    ir.block(&[], &[]);
    ir.push(Opcode::COPY, [Op::def(w0), Op::read(sums)]);
    ir.push(Opcode::RET, [Op::reg(w0, Flags::IMPLICIT)]);
    ir
}

/// One half of a 16-bit value.
fn part(reg: VirtReg, index: SubRegIndex, flags: Flags) -> Operand {
    Operand::Reg(RegOperand { reg: reg.into(), sub_reg: Some(index.id()), flags, tied_to: None })
}
