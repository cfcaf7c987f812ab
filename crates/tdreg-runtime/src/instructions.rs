//! What instructions require of registers.

use crate::flat::{Cell, Column, Items, Lists, Names, cell_struct, tables};
use crate::id::ids;
use crate::{ClassId, Ids, InstrId, ModeId, RegId, RegInfo};

tables! {
    pub(crate) struct Instructions<'a> {
        names: Names<'a>,
        /// For each instruction, its row in the tables below, which many instructions share.
        signatures: Column<'a, u32>,
        facts: Column<'a, InstrFacts>,
        implicit_uses: Lists<'a, RegId>,
        implicit_defs: Lists<'a, RegId>,
        /// A row for each mode of each signature.
        operands: Lists<'a, Operand>,
    }
}

/// An instruction's plain properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstrFacts {
    /// How many of the first operands are results.
    pub defs: u16,
    /// Whether it takes more operands than it declares.
    pub variadic: bool,
    /// Whether its further operands are results.
    pub variadic_defs: bool,
    /// Whether it is a call.
    pub call: bool,
    /// Whether it belongs at the end of a block.
    pub terminator: bool,
    /// Whether it returns from the function.
    pub returns: bool,
    /// Whether control never falls through it.
    pub barrier: bool,
    /// Whether it can be executed again in place of keeping its result.
    pub rematerializable: bool,
    /// Whether it is declared to read or write memory.
    pub touches_memory: bool,
}

cell_struct!(InstrFacts {
    defs: u16,
    variadic: bool,
    variadic_defs: bool,
    call: bool,
    terminator: bool,
    returns: bool,
    barrier: bool,
    rematerializable: bool,
    touches_memory: bool,
});

/// One explicit operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<Class = ClassId> {
    /// The registers that it takes.
    pub class: OperandClass<Class>,
    /// The operand that must be the same register.
    pub tied_to: Option<u16>,
    /// Whether it is written before the inputs are read.
    pub early_clobber: bool,
}

cell_struct!(Operand { class: OperandClass, tied_to: Option<u16>, early_clobber: bool });

impl Operand {
    /// The same operand, with its class named by another type.
    #[inline]
    pub fn map_class<Class>(self, convert: impl FnOnce(ClassId) -> Class) -> Operand<Class> {
        let class = match self.class {
            OperandClass::Any => OperandClass::Any,
            OperandClass::Class(class) => OperandClass::Class(convert(class)),
            OperandClass::Pointer(kind) => OperandClass::Pointer(kind),
        };
        Operand { class, tied_to: self.tied_to, early_clobber: self.early_clobber }
    }
}

/// The registers that an operand takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandClass<Class = ClassId> {
    /// No class is named: an immediate, a label, or any register.
    Any,
    /// A member of this class.
    Class(Class),
    /// A member of the target's pointer class of this kind.
    Pointer(u16),
}

impl Cell for OperandClass {
    const SIZE: usize = <(u8, u16)>::SIZE;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        match <(u8, u16)>::read(bytes) {
            (0, _) => Self::Any,
            (1, class) => Self::Class(ClassId(class)),
            (_, kind) => Self::Pointer(kind),
        }
    }

    fn write(self, bytes: &mut [u8]) {
        let tagged: (u8, u16) = match self {
            Self::Any => (0, 0),
            Self::Class(class) => (1, class.0),
            Self::Pointer(kind) => (2, kind),
        };
        tagged.write(bytes);
    }
}

/// # Instructions
///
/// The tables hold instructions only if they were asked for.
impl<'a> RegInfo<'a> {
    /// Every instruction.
    pub fn instrs(&self) -> Ids<InstrId> {
        ids(self.instructions.names.len())
    }

    /// The instruction's name.
    #[inline]
    pub const fn instr_name(&self, instr: InstrId) -> &'a str {
        self.instructions.names.get(instr.position())
    }

    /// The instruction with exactly this name.
    pub fn find_instr(&self, name: &str) -> Option<InstrId> {
        self.instructions.names.find(name)
    }

    /// The instruction's number of results, and its flags.
    #[inline]
    pub fn instr_facts(&self, instr: InstrId) -> InstrFacts {
        self.instructions.facts.get(self.signature(instr))
    }

    /// The instruction's explicit operands, results first, with compound ones flattened.
    #[inline]
    pub fn operands(&self, instr: InstrId, mode: ModeId) -> Items<'a, Operand> {
        self.instructions.operands.get(self.row_in_mode(self.signature(instr), mode))
    }

    /// The registers that the instruction always reads.
    #[inline]
    pub fn implicit_uses(&self, instr: InstrId) -> Items<'a, RegId> {
        self.instructions.implicit_uses.get(self.signature(instr))
    }

    /// The registers that the instruction always writes.
    #[inline]
    pub fn implicit_defs(&self, instr: InstrId) -> Items<'a, RegId> {
        self.instructions.implicit_defs.get(self.signature(instr))
    }

    #[inline]
    fn signature(&self, instr: InstrId) -> usize {
        self.instructions.signatures.at(instr.position()) as usize
    }
}
