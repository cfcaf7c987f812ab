//! The backend's own machine IR, and the trait through which tdreg reads it.

use tdreg_runtime::{ClassId, InstrId};
use tdreg_verify::{Block, Function, Inst, Insts, LiveIn, Operand, Properties, VirtReg};

use crate::octet::{Opcode, RegClass};

/// One function.
pub struct Ir {
    pub name: &'static str,
    blocks: Vec<BlockData>,
    insts: Vec<(Opcode, Vec<Operand>)>,
    classes: Vec<RegClass>,
}

struct BlockData {
    insts: Insts,
    successors: Vec<Block>,
    live_ins: Vec<LiveIn>,
}

impl Ir {
    pub fn new(name: &'static str) -> Self {
        Self { name, blocks: Vec::new(), insts: Vec::new(), classes: Vec::new() }
    }

    /// A new virtual register.
    pub fn reg(&mut self, class: RegClass) -> VirtReg {
        self.classes.push(class);
        VirtReg(self.classes.len() as u32 - 1)
    }

    /// Begins the next block.
    pub fn block(&mut self, live_ins: &[LiveIn], successors: &[Block]) {
        let next = self.insts.len() as u32;
        let (insts, live_ins) = (Insts(next..next), live_ins.to_vec());
        self.blocks.push(BlockData { insts, successors: successors.to_vec(), live_ins });
    }

    /// Adds an instruction to the last block.
    pub fn push(&mut self, instr: Opcode, operands: impl Into<Vec<Operand>>) {
        self.insts.push((instr, operands.into()));
        self.blocks.last_mut().expect("a block has begun").insts.0.end += 1;
    }

    pub fn instr(&self, inst: Inst) -> Opcode {
        self.insts[inst.index()].0
    }
}

impl Function for Ir {
    fn properties(&self) -> Properties {
        Properties { tracks_liveness: true, ssa: false, ties_rewritten: false }
    }

    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn live_ins(&self, block: Block) -> &[LiveIn] {
        &self.blocks[block.index()].live_ins
    }

    fn insts(&self, block: Block) -> Insts {
        self.blocks[block.index()].insts.clone()
    }

    fn opcode(&self, inst: Inst) -> InstrId {
        self.instr(inst).id()
    }

    fn operands(&self, inst: Inst) -> &[Operand] {
        &self.insts[inst.index()].1
    }

    fn virt_reg_count(&self) -> usize {
        self.classes.len()
    }

    fn class(&self, reg: VirtReg) -> Option<ClassId> {
        Some(self.classes[reg.index()].id())
    }
}
