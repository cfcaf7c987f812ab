//! What instructions require of registers.

use crate::{ClassId, PerMode, RegId};

/// The register facts of one instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instruction {
    /// The record's name.
    pub name: String,
    /// How many of the first operands are results.
    pub defs: u16,
    /// The explicit operands, with compound ones flattened.
    pub operands: Vec<Operand>,
    /// Registers that it always reads.
    pub implicit_uses: Vec<RegId>,
    /// Registers that it always writes.
    pub implicit_defs: Vec<RegId>,
    /// Whether it takes more operands than it declares.
    pub variadic: bool,
    /// Whether it is a call.
    pub call: bool,
    /// Whether it belongs at the end of a block.
    pub terminator: bool,
    /// Whether it returns from the function.
    pub returns: bool,
    /// Whether control never falls through it.
    pub barrier: bool,
    /// Whether its further operands are results.
    pub variadic_defs: bool,
    /// Whether it can be executed again in place of keeping its result.
    pub rematerializable: bool,
    /// Whether it is declared to read or write memory.
    pub touches_memory: bool,
}

/// One explicit operand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Operand {
    /// The registers that it takes.
    pub class: OperandClass,
    /// The operand that must be the same register.
    pub tied_to: Option<u16>,
    /// Whether it is written before the inputs are read.
    pub early_clobber: bool,
}

/// The registers that an operand takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum OperandClass {
    /// No class is named: an immediate, a label, or any register.
    #[default]
    Any,
    /// A member of this class.
    Class(ClassId),
    /// A member of the target's pointer class of this kind.
    Pointer(u16),
    /// A member of a class that depends on the hardware mode.
    ByMode(PerMode<Option<ClassId>>),
}
