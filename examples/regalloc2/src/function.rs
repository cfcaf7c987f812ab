//! A function for regalloc2.

use regalloc2::{Block, Function, Inst, InstRange, Operand, PRegSet, RegClass, VReg};

/// One block that reads some numbers, adds them up and returns the sum.
pub struct Sum(Vec<(&'static str, Vec<Operand>)>);

impl Sum {
    pub const BLOCK: Block = Block(0);

    pub fn of(terms: usize) -> Self {
        let value = |number| VReg::new(number, RegClass::Int);
        let mut insts =
            Vec::from_iter((0..terms).map(|it| ("rdtime", vec![Operand::reg_def(value(it))])));
        let mut sum = value(0);
        for term in 1..terms {
            let inputs = [sum, value(term)].map(Operand::reg_use);
            sum = value(insts.len());
            insts.push(("add", vec![Operand::reg_def(sum), inputs[0], inputs[1]]));
        }
        insts.push(("ret", vec![Operand::reg_use(sum)]));
        Self(insts)
    }

    pub fn mnemonic(&self, inst: Inst) -> &'static str {
        self.0[inst.index()].0
    }
}

impl Function for Sum {
    fn num_insts(&self) -> usize {
        self.0.len()
    }

    fn num_blocks(&self) -> usize {
        1
    }

    fn entry_block(&self) -> Block {
        Self::BLOCK
    }

    fn block_insns(&self, _: Block) -> InstRange {
        InstRange::new(Inst::new(0), Inst::new(self.0.len()))
    }

    fn block_succs(&self, _: Block) -> &[Block] {
        &[]
    }

    fn block_preds(&self, _: Block) -> &[Block] {
        &[]
    }

    fn block_params(&self, _: Block) -> &[VReg] {
        &[]
    }

    fn is_ret(&self, inst: Inst) -> bool {
        self.mnemonic(inst) == "ret"
    }

    fn is_branch(&self, _: Inst) -> bool {
        false
    }

    fn branch_blockparams(&self, _: Block, _: Inst, _: usize) -> &[VReg] {
        &[]
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.0[inst.index()].1
    }

    fn inst_clobbers(&self, _: Inst) -> PRegSet {
        PRegSet::empty()
    }

    fn num_vregs(&self) -> usize {
        self.0.len()
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
