//! How large a description may be. Past a limit, compiling ends with a located error.

use tdreg_source::{Diagnostic, Result, Span};

/// Registers, tuples included.
pub const REGISTERS: usize = 65_535;
/// Register units.
pub const UNITS: usize = 65_535;
/// Sub-register indices, synthesised ones included.
pub const SUB_REG_INDICES: usize = 4096;
/// Indices that have no parts. Each takes one bit of a lane mask.
pub const LANES: usize = 64;
/// Pairs of a register and one of its sub-registers.
pub const SUB_REG_PAIRS: usize = 1 << 25;
/// Register classes, inferred ones included.
pub const CLASSES: usize = 8192;
/// Members of all classes together.
pub const CLASS_MEMBERS: usize = 1 << 25;
/// Triples of a class, an index, and a class that holds that sub-register of every member.
pub const CLASS_PAIRS: usize = 1 << 26;
/// Pressure sets, before those that nearly coincide are merged.
pub const PRESSURE_SETS: usize = 16_384;
/// Hardware modes, the default one included.
pub const HW_MODES: usize = 256;
/// Callee-saved sets, register banks or register categories.
pub const GROUPS: usize = 1024;
/// DWARF flavours, cost models, alternate naming schemes, or alternative orders of one class.
pub const VARIANTS: usize = 32;
/// Value types of one class, counted once for each hardware mode.
pub const VALUE_TYPES: usize = 2048;
/// Explicit operands of one instruction.
pub const OPERANDS: usize = 4096;
/// Declarations of reserved registers.
pub const RESERVATIONS: usize = 2048;
/// Bytes in a name, or in the reason for a reservation.
pub const NAME_BYTES: usize = 4096;
/// Steps that one analysis may take. A step handles a register, or a word of a set.
pub const STEPS: usize = 1 << 29;

/// Refuses a `count` of `what` that is past `limit`.
pub(crate) fn check(count: usize, limit: usize, what: &str, span: Span) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(exceeded(limit, what).at(span)) }
}

pub(crate) fn check_name(name: &str, span: Span) -> Result<()> {
    check(name.len(), NAME_BYTES, "bytes in a name", span)
}

pub(crate) fn exceeded(limit: usize, what: &str) -> Diagnostic {
    Diagnostic::error("limit", format!("this goes past the limit of {limit} {what}"))
}
