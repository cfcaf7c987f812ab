//! The document as a tree.

use tdreg_tables::{ClassId, IndexId, LaneMask, PressureSetId, RegId, Tables, UnitId};

/// A JSON value that still knows which of its strings are references, and which lists are sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value<'t> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Int(i128),
    /// A string.
    Text(&'t str),
    /// A lane mask, written in hexadecimal.
    Lanes(LaneMask),
    /// Another entry of the tables.
    Ref(Ref),
    /// A list whose order matters.
    List(Vec<Self>),
    /// A list of distinct entries, ascending by number.
    Set(Vec<Ref>),
    /// An object whose keys are entries, ascending by number.
    Map(Vec<(Ref, Self)>),
    /// An object with fixed keys.
    Object(Vec<(&'static str, Self)>),
}

/// An entry of the tables. It is written as its name; a unit has none, and is written as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ref {
    /// A register.
    Register(RegId),
    /// A sub-register index.
    Index(IndexId),
    /// A class.
    Class(ClassId),
    /// A register unit.
    Unit(UnitId),
    /// A pressure set.
    PressureSet(PressureSetId),
}

impl Ref {
    /// Its name in `tables`, unless it is a unit.
    pub fn name(self, tables: &Tables) -> Option<&str> {
        match self {
            Self::Register(id) => Some(&tables.registers[id].name),
            Self::Index(id) => Some(&tables.sub_reg_indices[id].name),
            Self::Class(id) => Some(&tables.classes[id].name),
            Self::PressureSet(id) => Some(&tables.pressure_sets[id].name),
            Self::Unit(_) => None,
        }
    }
}
