//! What a description says, before any analysis.

use tdreg_source::Span;
use tdreg_tables::{
    BankId, CalleeSavedId, Class, ClassGroup, ClassId, IndexId, List, PerMode, RegId, Register,
};

/// The written facts of a register file, free of records.
pub(crate) struct Description {
    /// With the fields that follow from analysis left empty.
    pub registers: List<RegId, Register>,
    pub register_spans: List<RegId, Span>,
    /// The pairs that overlap without sharing a sub-register, in the order of the register that
    /// declares each.
    pub aliases: Vec<(RegId, RegId)>,
    pub indices: List<IndexId, WrittenIndex>,
    /// Ordered by name. Analysis renumbers them.
    pub classes: List<ClassId, WrittenClass>,
    pub callee_saved: List<CalleeSavedId, WrittenCalleeSaved>,
    /// With the classes that the description lists.
    pub banks: List<BankId, ClassGroup>,
    /// With the classes that the description lists.
    pub categories: Vec<ClassGroup>,
}

pub(crate) struct WrittenIndex {
    pub name: String,
    pub span: Span,
    pub range: PerMode<BitRange>,
    /// The outer and the inner index that it is the composition of.
    pub composed_of: Option<(IndexId, IndexId)>,
    /// The indices that it is the concatenation of, if it says.
    pub parts: Vec<IndexId>,
}

/// The bits of a register that an index names, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(crate) struct BitRange {
    pub offset: Option<u16>,
    pub size: Option<u16>,
}

impl BitRange {
    /// An offset or a size; LLVM's tables hold 16 bits and take all ones for unknown.
    pub(crate) fn known(bits: i64) -> Option<u16> {
        u16::try_from(bits).ok().filter(|&bits| bits != u16::MAX)
    }
}

pub(crate) struct WrittenClass {
    /// With the fields that follow from analysis left empty.
    pub class: Class,
    pub span: Span,
    /// The pressure of a member, where it is not to be computed.
    pub weight: Option<u32>,
    /// Whether its units form a pressure set.
    pub forms_pressure_set: bool,
}

pub(crate) struct WrittenCalleeSaved {
    pub name: String,
    pub save_list: Vec<RegId>,
    /// Registers that keep their values without being saved.
    pub other_preserved: Vec<RegId>,
}
