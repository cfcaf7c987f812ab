//! The lists of entries in the tables, and how their entries are named.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tdreg_json::{Entries, Ref, Value};
use tdreg_tables::{Tables, Unit};

/// What the entry of `reserved` that has no condition is called.
const ALWAYS: &str = "(always)";

/// A list of entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Registers,
    Indices,
    Classes,
    Units,
    PressureSets,
    CalleeSaved,
    Banks,
    Categories,
    Reserved,
    Instructions,
}

impl Table {
    /// Each list with its key in the JSON format, in the order of the variants.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Registers, "registers"),
        (Self::Indices, "sub_reg_indices"),
        (Self::Classes, "classes"),
        (Self::Units, "units"),
        (Self::PressureSets, "pressure_sets"),
        (Self::CalleeSaved, "callee_saved"),
        (Self::Banks, "banks"),
        (Self::Categories, "categories"),
        (Self::Reserved, "reserved"),
        (Self::Instructions, "instructions"),
    ];

    pub fn of(key: &str) -> Self {
        let known = Self::ALL.iter().find(|(_, known)| *known == key);
        known.expect("every list of the JSON format is in `Table::ALL`").0
    }

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The list that `entry` is in, and its position there.
    #[inline]
    pub fn locate(entry: Ref) -> (Self, usize) {
        match entry {
            Ref::Register(id) => (Self::Registers, id.position()),
            Ref::Index(id) => (Self::Indices, id.position()),
            Ref::Class(id) => (Self::Classes, id.position()),
            Ref::Unit(id) => (Self::Units, id.position()),
            Ref::PressureSet(id) => (Self::PressureSets, id.position()),
        }
    }

    /// A name of its own for each of `entries`. A unit is named after its roots, and a name that
    /// was used before gets `#2`, `#3` and so on.
    pub fn names<'t>(self, tables: &'t Tables, entries: &Entries<'t>) -> Vec<Cow<'t, str>> {
        let mut names: Vec<Cow<str>> = match self {
            // These entries are large, so they are not built for the name's sake.
            Self::Registers => tables.registers.iter().map(|it| (&it.name).into()).collect(),
            Self::Classes => tables.classes.iter().map(|it| (&it.name).into()).collect(),
            Self::Units => tables.units.iter().map(|it| unit_name(tables, it).into()).collect(),
            _ => entries.iter().map(|entry| entry_name(&entry).into()).collect(),
        };
        let mut uses = FxHashMap::<_, usize>::default();
        for name in &mut names {
            let count = uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                *name = format!("{name}#{count}").into();
            }
        }
        names
    }
}

fn unit_name(tables: &Tables, unit: &Unit) -> String {
    let mut roots: Vec<_> = unit.roots.iter().map(|&root| &*tables.registers[root].name).collect();
    roots.sort_unstable();
    roots.join("+")
}

fn entry_name<'t>(entry: &Value<'t>) -> &'t str {
    let Value::Object(fields) = entry else { unreachable!("an entry is an object") };
    match fields.iter().find(|(key, _)| matches!(*key, "name" | "when")) {
        Some((_, Value::Text(name))) => name,
        _ => ALWAYS,
    }
}
