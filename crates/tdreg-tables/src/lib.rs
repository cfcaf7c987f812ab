//! A target's register tables as plain data.
//!
//! The model produces [`Tables`]; the Rust generator, the JSON format and the diff read them.
//! They hold no spans and nothing about the files that they came from, so two descriptions mean
//! the same exactly when their tables are equal. [`Flat`] packs them for queries.
//!
//! ```
//! use tdreg_tables::{Flat, Register, Tables, Unit};
//!
//! let mut tables = Tables::default();
//! let unit = tables.units.push(Unit::default());
//! let sp = Register { name: "SP".into(), units: vec![unit], ..Register::default() };
//! let sp = tables.registers.push(sp);
//!
//! let flat = Flat::new(&tables);
//! assert_eq!(flat.info().find_reg("sp"), Some(sp));
//! assert!(flat.info().aliases(sp).eq([sp]));
//! ```

mod bits;
mod copies;
mod flat;
mod fold;
mod instructions;
mod list;
mod registers;
mod spills;

pub use bits::*;
pub use copies::*;
pub use flat::Flat;
pub use fold::{NameRun, fold};
pub use instructions::*;
pub use list::List;
pub use registers::*;
pub use spills::*;
pub use tdreg_runtime::{
    BankId, CalleeSavedId, CategoryId, ClassId, ConditionId, Id, IndexId, InstrId, LaneMask,
    ModeId, PressureSetId, RegId, UnitId,
};
