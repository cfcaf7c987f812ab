//! How much a description may ask for. Each limit is far above what LLVM's targets use.

use tdreg_source::{Diagnostic, Result};

/// Files that are open at once through `include`.
pub const INCLUDE_DEPTH: usize = 200;
/// Bytes of source, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 64 << 20;
/// Times that a file is included, over the whole description.
pub const INCLUDES: usize = 100_000;
/// Brackets, operators and statements inside one another, and lists and dags likewise.
pub const NESTING: usize = 2_000;
/// Computations that wait on one another.
pub const RECURSION: usize = 20_000;
/// Elements of a list or dag, counting nested ones.
pub const LIST_SIZE: usize = 1 << 22;
/// Bytes of a string.
pub const STRING_SIZE: usize = 1 << 24;
/// The width of a `bits` value.
pub const BITS_WIDTH: usize = 1 << 16;
/// Bytes that a compiled regular expression takes.
pub const PATTERN_BYTES: usize = 1 << 16;
/// Classes that one class or record derives from, counting a class once for each way to it.
pub const SUPERCLASSES: usize = 2_000;
/// Records, named and anonymous.
pub const RECORDS: usize = 2_000_000;
/// Steps of evaluation, each about one operator or list element.
pub const STEPS: u64 = 300_000_000;
/// Bytes of values and records.
pub const MEMORY: usize = 1 << 30;
/// Set expressions inside one another, counting the records that they name.
pub const SET_DEPTH: usize = 4096;
/// Members that all set expressions read and hold together.
pub const SET_MEMBERS: usize = 1 << 26;
/// Names that one `sequence` spells.
pub const SEQUENCE: i64 = 1 << 20;

#[cold]
pub(crate) fn exceeded(what: &str, limit: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("limit", format!("{what} is over the limit of {limit}"))
}

/// How much text counts as one step, or as one element of a list.
pub(crate) const BYTES_PER_STEP: usize = 16;

#[inline]
pub(crate) fn check_list_size(size: usize) -> Result<()> {
    if size > LIST_SIZE { Err(exceeded("the size of a list or dag", LIST_SIZE)) } else { Ok(()) }
}

#[inline]
pub(crate) fn check_string_size(size: usize) -> Result<()> {
    if size > STRING_SIZE { Err(exceeded("the length of a string", STRING_SIZE)) } else { Ok(()) }
}

pub(crate) fn check_bits_width(width: usize) -> Result<()> {
    if width > BITS_WIDTH { Err(exceeded("the width of `bits`", BITS_WIDTH)) } else { Ok(()) }
}
