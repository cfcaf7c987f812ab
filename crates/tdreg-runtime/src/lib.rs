//! Register queries over the tables that tdreg generates.
//!
//! A generated module holds a target's tables as bytes, and [`RegInfo`] answers every query from
//! them, by id. The module's enums wrap those queries in types; [`typed`] has their traits, for
//! code that is generic over the target. [`include_target!`] brings a module in.
//!
//! Code that takes a [`RegInfo`] serves generated tables and those that are loaded at run time:
//!
//! ```
//! use tdreg_runtime::{RegId, RegInfo, Reserved, Word};
//!
//! /// The first register of `class` that is free in a function with a frame pointer.
//! fn first_free(info: &RegInfo<'_>, class: &str) -> Option<RegId> {
//!     let mut reserved = Reserved::<Vec<Word>>::new(info);
//!     reserved.assume(info.find_condition("frame_pointer")?);
//!     reserved.allocation_order(info.find_class(class)?).next()
//! }
//! ```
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
