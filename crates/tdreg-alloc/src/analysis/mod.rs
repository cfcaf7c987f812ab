//! The function as the allocator sees it: rows, values and their live ranges.

mod classes;
mod fixed;
mod liveness;
mod loops;
mod lower;
mod repeat;
mod rows;

use std::ops::Range;

use tdreg_runtime::{ClassId, IndexId, LaneMask, RegId, RegInfo};
use tdreg_verify::{Block, Function, Inst, Insts, VirtReg};

pub(crate) use self::classes::{Class, Classes, UnitSet};
pub(crate) use self::fixed::Fixed;
use crate::operands::Role;
use crate::point::{Point, Segment, Span, at};
use crate::{Error, ErrorKind, Options};

/// Everything that is known before any register is chosen.
pub(crate) struct Program<'a> {
    pub info: &'a RegInfo<'a>,
    pub blocks: Vec<BlockData>,
    pub rows: Vec<Row>,
    /// What each instruction is.
    pub roles: Vec<Role>,
    /// The virtual registers, and then the temporaries that ties need.
    pub values: Vec<Value>,
    /// In the order of their rows.
    pub accesses: Vec<Access>,
    /// For each instruction, its entries of `operand_accesses`.
    pub operands: Vec<Range<u32>>,
    /// The access whose register each operand gets, unless any register will do.
    pub operand_accesses: Vec<Option<AccessId>>,
    pub classes: Classes<'a>,
    pub fixed: Fixed,
}

pub(crate) struct BlockData {
    pub span: Span,
    /// The first row that code may go before: the one after the prologue.
    pub first_gap: usize,
    /// The last: the first terminator.
    pub last_gap: usize,
    /// The last before control may leave for a landing pad: the call.
    pub unwind_gap: usize,
    pub is_landing_pad: bool,
    /// How often it is taken to run.
    pub frequency: u64,
    pub predecessors: Vec<Block>,
    pub successors: Vec<Block>,
}

/// What runs as one: an instruction or a bundle.
pub(crate) struct Row {
    pub kind: RowKind,
    pub block: Block,
    pub accesses: Range<AccessId>,
}

pub(crate) enum RowKind {
    Insts(Insts),
    /// A copy from its first access to its second, which lets this instruction keep a tie.
    TieCopy(Inst),
    /// Nothing. Every block ends in one, so that it has a gap after its last instruction.
    End,
}

#[derive(Default)]
pub(crate) struct Value {
    /// The class, if anything accesses it.
    pub class: Option<ClassId>,
    /// The virtual register that it is, or is a copy of.
    pub reg: u32,
    pub accesses: Vec<AccessId>,
    pub range: Vec<Segment>,
    pub repeatable: Option<Repeatable>,
}

/// A value's only definition, which gives the same result anywhere.
pub(crate) struct Repeatable {
    pub inst: Inst,
    /// The registers that it destroys. Where one is live, its substitute stands in.
    pub clobbers: Vec<RegId>,
}

pub(crate) type ValueId = usize;
pub(crate) type AccessId = usize;

/// All that one row does to one value.
#[derive(Clone, Default)]
pub(crate) struct Access {
    pub value: ValueId,
    pub row: usize,
    pub reads: LaneMask,
    pub writes: LaneMask,
    /// The lanes that are written before the row has read its inputs.
    pub early: LaneMask,
    /// The lanes whose old contents are lost.
    pub kills: LaneMask,
    /// A part is written, but the whole register counts as written.
    pub widened: bool,
    pub live_before: bool,
    pub live_after: bool,
    /// Where the row is a copy, the part that it names and its other side.
    pub copy: Option<(Option<IndexId>, Partner)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Partner {
    Fixed(RegId),
    Access(AccessId, Option<IndexId>),
}

impl<'a> Program<'a> {
    pub fn of(options: &Options<'a>, function: &impl Function) -> Result<Self, Error> {
        let mut program = lower::lower(options, function)?;
        loops::estimate_frequencies(&mut program.blocks);
        liveness::compute(&mut program);
        program.fixed = Fixed::of(options, function, &program);
        repeat::find(options, function, &mut program);
        Ok(program)
    }

    pub fn block(&self, block: Block) -> &BlockData {
        &self.blocks[block.index()]
    }

    pub fn block_at(&self, point: Point) -> Block {
        self.rows[point.row()].block
    }

    pub fn class(&self, value: ValueId) -> &Class {
        self.classes.get(self.values[value].class.expect("an accessed value has a class"))
    }

    /// Whether `value` is filled from another register where one has it.
    pub fn is_copied(&self, value: ValueId) -> bool {
        self.class(value).can_copy && self.values[value].repeatable.is_none()
    }

    pub fn frequency(&self, access: AccessId) -> u64 {
        self.block(self.rows[self.accesses[access].row].block).frequency
    }

    pub fn is_live(&self, value: ValueId, point: Point) -> bool {
        at(&self.values[value].range, point).is_some()
    }

    /// Puts a failure in terms of the function's instructions and registers.
    pub fn explain(&self, function: &impl Function, Failure { access, kind }: Failure) -> Error {
        let Access { row, value, .. } = self.accesses[access];
        let inst = match &self.rows[row].kind {
            RowKind::Insts(insts) => Inst(insts.0.start),
            RowKind::TieCopy(inst) => *inst,
            RowKind::End => unreachable!("the end of a block accesses nothing"),
        };
        Error::new(self.info, function, inst, VirtReg(self.values[value].reg), kind)
    }
}

impl Access {
    pub fn is_def(&self) -> bool {
        !self.writes.is_empty()
    }
}

/// An access that gets no register.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub access: AccessId,
    pub kind: ErrorKind,
}
