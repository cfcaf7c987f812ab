//! The backend's IR, a single block of instructions, and the verifier's view of it.

use tdreg_runtime::{ClassId, InstrId};
use tdreg_targets::amdgpu::{INFO, Opcode, RegClass};
use tdreg_verify::{
    Block, Flags, Function, Inst, Insts, LiveIn, Operand, Properties, Reg, VirtReg,
};

#[derive(Default)]
pub struct Kernel {
    pub arguments: Vec<LiveIn>,
    pub code: Vec<Instruction>,
    pub classes: Vec<RegClass>,
}

pub struct Instruction {
    pub opcode: Opcode,
    pub operands: Vec<Operand>,
}

impl Instruction {
    /// An instruction with these explicit operands, and the implicit ones that its description lists.
    pub fn new(opcode: Opcode, explicit: &[Operand]) -> Self {
        let implicit = |flags| move |reg| Operand::reg(Reg::Phys(reg), Flags::IMPLICIT | flags);
        let defs = INFO.implicit_defs(opcode.id()).map(implicit(Flags::DEF));
        let uses = INFO.implicit_uses(opcode.id()).map(implicit(Flags::NONE));
        Self { opcode, operands: explicit.iter().copied().chain(defs).chain(uses).collect() }
    }
}

impl Kernel {
    /// Appends an instruction, and gives its result.
    pub fn emit(&mut self, class: RegClass, opcode: Opcode, inputs: &[Operand]) -> Operand {
        let result = VirtReg(self.classes.len() as u32);
        self.classes.push(class);
        self.code.push(Instruction::new(opcode, &[&[Operand::def(result)], inputs].concat()));
        Operand::read(result)
    }
}

impl Function for Kernel {
    fn properties(&self) -> Properties {
        Properties { tracks_liveness: true, ssa: true, ties_rewritten: false }
    }

    fn block_count(&self) -> usize {
        1
    }

    fn successors(&self, _: Block) -> &[Block] {
        &[]
    }

    fn live_ins(&self, _: Block) -> &[LiveIn] {
        &self.arguments
    }

    fn insts(&self, _: Block) -> Insts {
        Insts(0..self.code.len() as u32)
    }

    fn opcode(&self, inst: Inst) -> InstrId {
        self.code[inst.index()].opcode.id()
    }

    fn operands(&self, inst: Inst) -> &[Operand] {
        &self.code[inst.index()].operands
    }

    fn virt_reg_count(&self) -> usize {
        self.classes.len()
    }

    fn class(&self, reg: VirtReg) -> Option<ClassId> {
        Some(self.classes[reg.index()].id())
    }
}
