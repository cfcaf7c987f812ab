//! A function whose names are resolved, as the verifier and the allocator see it.

use std::ops::{Deref, Range};

use tdreg_runtime::{ClassId, InstrId, RegId};
use tdreg_source::Span;
use tdreg_verify::{Block, Function, Inst, Insts, LiveIn, Operand, Properties, Reg, VirtReg};

use crate::{FunctionText, Names};

/// A MIR function for one target.
///
/// Operands are in LLVM's order, with the implicit ones last, and carry the ties and early clobbers
/// of the instruction's description. Successors that the text leaves out are inferred.
pub struct MirFunction<'a> {
    pub(crate) text: &'a FunctionText<'a>,
    pub(crate) names: &'a Names<'a>,
    pub(crate) properties: Properties,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) insts: Vec<InstData>,
    pub(crate) operands: Vec<Operand>,
    pub(crate) operand_spans: Vec<Range<u32>>,
    pub(crate) virt_regs: Vec<VirtRegData<'a>>,
    pub(crate) custom_masks: Vec<Vec<RegId>>,
    pub(crate) reserved: Vec<RegId>,
    /// The function's own list of callee-saved registers, if it has one.
    pub(crate) callee_saved: Option<Vec<RegId>>,
    /// The registers that the prologue saves, once there is one.
    pub(crate) saved_by_prologue: Option<Vec<RegId>>,
}

#[derive(Default)]
pub(crate) struct BlockData {
    /// The number in its label.
    pub number: u32,
    pub statements: Range<usize>,
    pub insts: Insts,
    pub successors: Vec<Block>,
    pub weights: Vec<u32>,
    pub live_ins: Vec<LiveIn>,
    pub live_in_spans: Vec<Span>,
    pub is_landing_pad: bool,
}

pub(crate) struct InstData {
    pub opcode: InstrId,
    pub statement: u32,
    pub operands: Range<u32>,
    /// Where the opcode or the last operand after it ends.
    pub operands_end: u32,
    pub is_bundled: bool,
}

pub(crate) struct VirtRegData<'a> {
    /// Its name or number, without the `%`.
    pub name: &'a str,
    pub kind: RegKind,
    pub hint: Option<Reg>,
    /// Where it first appears.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RegKind {
    Unknown,
    /// It has a type and perhaps a bank, but no class.
    Generic,
    Class(ClassId),
}

impl<'a> MirFunction<'a> {
    /// The instruction as it is written, without any comment.
    pub fn text(&self, inst: Inst) -> &'a str {
        &self.text.source[self.span(inst).range()]
    }

    /// Where the instruction is written.
    pub fn span(&self, inst: Inst) -> Span {
        self.text.span(self.statements[self.insts[inst.index()].statement as usize].range())
    }

    /// Where its opcode is written.
    pub fn opcode_span(&self, inst: Inst) -> Span {
        let statement = self.statements[self.insts[inst.index()].statement as usize];
        self.text.span(statement.opcode().unwrap_or(statement.range()))
    }

    /// Where the operand at `position` is written.
    pub fn operand_span(&self, inst: Inst, position: usize) -> Span {
        let span = &self.operand_spans[self.operand_range(inst)][position];
        self.text.span(span.start as usize..span.end as usize)
    }

    /// Where the block's label is written.
    pub fn block_span(&self, block: Block) -> Span {
        self.text.span(self.statements[self.blocks[block.index()].statements.start].range())
    }

    /// Where the block's live-in at `position` is written.
    pub fn live_in_span(&self, block: Block, position: usize) -> Span {
        self.blocks[block.index()].live_in_spans[position]
    }

    /// The number in the block's label, which need not be its place in the layout.
    pub fn block_number(&self, block: Block) -> u32 {
        self.blocks[block.index()].number
    }

    /// The register's name or number, without the `%`.
    pub fn reg_name(&self, reg: VirtReg) -> &'a str {
        self.virt_regs[reg.index()].name
    }

    /// The register's `preferred-register`.
    pub fn hint(&self, reg: VirtReg) -> Option<Reg> {
        self.virt_regs[reg.index()].hint
    }

    /// How likely each successor is, relative to the others. All are 0 where none is given.
    pub fn successor_weights(&self, block: Block) -> &[u32] {
        &self.blocks[block.index()].weights
    }

    /// The instruction's memory operands, as they are written after `::`.
    pub fn memory_operands(&self, inst: Inst) -> Option<&'a str> {
        let rest = self.insts[inst.index()].operands_end as usize..self.span(inst).end as usize;
        Some(self.text.source[rest].split_once("::")?.1.trim_ascii_start())
    }

    #[inline]
    fn operand_range(&self, inst: Inst) -> Range<usize> {
        let Range { start, end } = self.insts[inst.index()].operands;
        start as usize..end as usize
    }
}

impl<'a> Deref for MirFunction<'a> {
    type Target = FunctionText<'a>;

    fn deref(&self) -> &FunctionText<'a> {
        self.text
    }
}

impl Function for MirFunction<'_> {
    fn properties(&self) -> Properties {
        self.properties
    }

    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    fn successors(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    #[inline]
    fn live_ins(&self, block: Block) -> &[LiveIn] {
        &self.blocks[block.index()].live_ins
    }

    #[inline]
    fn insts(&self, block: Block) -> Insts {
        self.blocks[block.index()].insts.clone()
    }

    #[inline]
    fn opcode(&self, inst: Inst) -> InstrId {
        self.insts[inst.index()].opcode
    }

    #[inline]
    fn operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.operand_range(inst)]
    }

    fn virt_reg_count(&self) -> usize {
        self.virt_regs.len()
    }

    #[inline]
    fn class(&self, reg: VirtReg) -> Option<ClassId> {
        match self.virt_regs[reg.index()].kind {
            RegKind::Class(class) => Some(class),
            RegKind::Generic | RegKind::Unknown => None,
        }
    }

    #[inline]
    fn is_bundled(&self, inst: Inst) -> bool {
        self.insts[inst.index()].is_bundled
    }

    fn is_landing_pad(&self, block: Block) -> bool {
        self.blocks[block.index()].is_landing_pad
    }

    fn custom_mask(&self, mask: u32) -> &[RegId] {
        &self.custom_masks[mask as usize]
    }

    fn reserved(&self) -> &[RegId] {
        &self.reserved
    }

    fn describe_reg(&self, reg: VirtReg) -> String {
        format!("%{}", self.reg_name(reg))
    }

    fn describe_block(&self, block: Block) -> String {
        format!("bb.{}", self.block_number(block))
    }
}
