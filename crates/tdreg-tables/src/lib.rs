//! A target's register tables as plain data.
//!
//! The model produces [`Tables`]; the Rust generator, the JSON format and the diff read them.
//! They hold no spans and nothing about the files that they came from, so two descriptions mean
//! the same exactly when their tables are equal.

mod copies;
mod flat;
mod instructions;
mod list;
mod registers;
mod spills;

pub use copies::*;
pub use instructions::*;
pub use list::List;
pub use registers::*;
pub use spills::*;
pub use tdreg_runtime::{
    BankId, CalleeSavedId, ClassId, ConditionId, Id, IndexId, InstrId, LaneMask, ModeId,
    PressureSetId, RegId, UnitId,
};
