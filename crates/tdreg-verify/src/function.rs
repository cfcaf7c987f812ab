//! The view of a backend's IR that the verifier and the allocator read.

use std::ops::Range;

use tdreg_runtime::{ClassId, InstrId, LaneMask, RegId};

use crate::{Operand, VirtReg};

/// A function of machine code.
///
/// Blocks, instructions and virtual registers are each numbered densely from 0. Block 0 is the
/// entry, and blocks and instructions are numbered in layout order.
pub trait Function {
    /// What the function promises about itself.
    fn properties(&self) -> Properties;

    /// The number of blocks.
    fn block_count(&self) -> usize;

    /// The blocks that control can pass to.
    fn successors(&self, block: Block) -> &[Block];

    /// The physical registers that hold a value when the block begins.
    fn live_ins(&self, block: Block) -> &[LiveIn];

    /// The block's instructions.
    fn insts(&self, block: Block) -> Insts;

    /// Which instruction of the target this is.
    fn opcode(&self, inst: Inst) -> InstrId;

    /// The operands: explicit results, explicit inputs, then implicit registers.
    fn operands(&self, inst: Inst) -> &[Operand];

    /// The number of virtual registers.
    fn virt_reg_count(&self) -> usize;

    /// The register's class. Before instruction selection it may have none.
    fn class(&self, reg: VirtReg) -> Option<ClassId>;

    /// Whether the instruction is in one bundle with the one before it. A bundle reads all its
    /// inputs before it writes any result.
    fn is_bundled(&self, _inst: Inst) -> bool {
        false
    }

    /// Whether control enters the block by unwinding, or from inside inline assembly.
    fn is_landing_pad(&self, _block: Block) -> bool {
        false
    }

    /// The registers that [`RegMask::Custom`](crate::RegMask::Custom) of this number preserves.
    fn custom_mask(&self, _mask: u32) -> &[RegId] {
        &[]
    }

    /// Registers that this function reserves beyond the target's own, such as its stack pointer.
    fn reserved(&self) -> &[RegId] {
        &[]
    }

    /// What messages call the register.
    fn describe_reg(&self, reg: VirtReg) -> String {
        format!("%{}", reg.0)
    }

    /// What messages call the block.
    fn describe_block(&self, block: Block) -> String {
        format!("bb.{}", block.0)
    }
}

/// What a function promises about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties {
    /// Live-ins and the kill, dead and undef flags can be trusted.
    pub tracks_liveness: bool,
    /// Each virtual register is defined once.
    pub ssa: bool,
    /// Tied virtual registers are already one and the same.
    pub ties_rewritten: bool,
}

/// A basic block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(pub u32);

impl Block {
    /// Where the function begins.
    pub const ENTRY: Self = Self(0);

    /// For each block of `function`, ascending, the blocks that lead to it, once for each edge.
    pub fn predecessors<F: Function + ?Sized>(function: &F) -> Vec<Vec<Self>> {
        let mut predecessors = vec![Vec::new(); function.block_count()];
        for block in Self::all(function) {
            function.successors(block).iter().for_each(|it| predecessors[it.index()].push(block));
        }
        predecessors
    }

    /// Every block of `function`, in layout order.
    pub fn all<F: Function + ?Sized>(
        function: &F,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<F> {
        (0..function.block_count() as u32).map(Self)
    }

    /// Its number, to index a vector with.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An instruction of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inst(pub u32);

impl Inst {
    /// Its number, to index a vector with.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Consecutive instructions, by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Insts(pub Range<u32>);

impl Iterator for Insts {
    type Item = Inst;

    #[inline]
    fn next(&mut self) -> Option<Inst> {
        self.0.next().map(Inst)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Insts {
    #[inline]
    fn next_back(&mut self) -> Option<Inst> {
        self.0.next_back().map(Inst)
    }
}

impl ExactSizeIterator for Insts {}

/// A physical register that holds a value when a block begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveIn {
    /// The register.
    pub reg: RegId,
    /// The lanes of it that hold the value; all ones for the whole register.
    pub lanes: LaneMask,
}

impl LiveIn {
    /// All of `reg`.
    pub fn whole(reg: impl Into<RegId>) -> Self {
        Self { reg: reg.into(), lanes: LaneMask::ALL }
    }
}
