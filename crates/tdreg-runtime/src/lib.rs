//! Register queries over the tables that tdreg generates.
#![no_std]

mod classes;
pub mod copies;
pub mod flat;
mod groups;
mod id;
mod indices;
mod info;
mod instructions;
mod lanes;
mod lattice;
mod overlap;
mod pressure;
mod registers;
mod reserved;
mod runs;
mod set;
pub mod spills;
pub mod typed;
#[doc(hidden)]
pub mod words;

pub use classes::{ClassFacts, Layout};
pub use flat::Items;
pub use id::*;
pub use info::RegInfo;
pub use instructions::{InstrFacts, Operand, OperandClass};
pub use lanes::LaneMask;
pub use lattice::CommonSuperRegClass;
pub use reserved::Reserved;
pub use runs::Regs;
pub use set::{Members, Set, SetRef, Word, words_for};
pub use typed::Target;
