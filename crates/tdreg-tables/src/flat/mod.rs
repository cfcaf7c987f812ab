//! Packs the tables into the form that the runtime reads.
//!
//! The tables are written in the order of the fields of the structs in tdreg-runtime.

mod classes;
mod copies;
mod instructions;
mod overlap;
mod registers;
mod runs;
mod spills;
mod writer;

use std::iter;

use tdreg_runtime::RegInfo;
use tdreg_runtime::flat::FORMAT;

use crate::Tables;
use writer::{Writer, from_one};

/// A target's tables in the [flat form](tdreg_runtime::flat).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flat(Vec<u8>);

impl Flat {
    /// Packs `tables`, whose ids must all name entries that it has.
    pub fn new(tables: &Tables) -> Self {
        // The last part takes longest, so it is started first.
        let parts = tdreg_threads::map(&Vec::from_iter(PARTS.iter().rev()), |write| {
            let mut out = Writer::default();
            write(tables, &mut out);
            out
        });
        let (format, parts) = (FORMAT.to_le_bytes(), parts.iter().rev().map(Writer::bytes));
        Self(Vec::from_iter(iter::once(&format[..]).chain(parts)).concat())
    }

    /// The view that answers queries.
    pub fn info(&self) -> RegInfo<'_> {
        RegInfo::new(&self.0)
    }

    /// The bytes, as generated code holds them.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The tables in order, in parts that are written side by side. The last two make up `Overlap`.
const PARTS: [fn(&Tables, &mut Writer); 4] =
    [names_and_registers, indices_to_spills, overlap::write_nesting, overlap::write_sharing];

fn names_and_registers(tables: &Tables, out: &mut Writer) {
    out.texts("name", [tables.target.as_str()]);
    out.names("modes", tables.hw_modes.iter().map(String::as_str));
    registers::write(tables, out.group("registers"));
}

fn indices_to_spills(tables: &Tables, out: &mut Writer) {
    indices(tables, out.group("indices"));
    classes::write(tables, out.group("classes"));
    pressure(tables, out.group("pressure"));
    groups(tables, out.group("groups"));
    reservations(tables, out.group("reservations"));
    instructions::write(tables, out.group("instructions"));
    copies::write(tables, out.group("copies"));
    spills::write(tables, out.group("spills"));
}

fn indices(tables: &Tables, out: &mut Writer) {
    let indices = || tables.sub_reg_indices.iter();
    out.names("names", indices().map(|index| index.name.as_str()));
    out.column("lanes", indices().map(|index| index.lane_mask));
    out.column("covering_lanes", [tables.covering_lanes]);
    out.column("offsets", indices().flat_map(|index| index.offset.iter().copied()));
    out.column("sizes", indices().flat_map(|index| index.size.iter().copied()));
    let compositions = indices().map(|index| &index.compositions);
    out.grid("compositions", indices().len(), compositions, from_one);
    let shifts = indices().map(|index| index.lane_transform.iter());
    out.lists("lane_shifts", shifts.map(|row| row.map(|shift| (shift.mask, shift.rotate_left))));
}

fn pressure(tables: &Tables, out: &mut Writer) {
    out.names("names", tables.pressure_sets.iter().map(|set| set.name.as_str()));
    out.column("limits", tables.pressure_sets.iter().map(|set| set.limit));
    out.slices("of_classes", tables.classes.iter().map(|class| &class.pressure_sets));
    out.slices("of_units", tables.units.iter().map(|unit| &unit.pressure_sets));
    out.column("unit_weights", tables.units.iter().map(|unit| unit.weight));
}

fn groups(tables: &Tables, out: &mut Writer) {
    let Tables { callee_saved, banks, categories, .. } = tables;
    out.names("callee_saved_names", callee_saved.iter().map(|set| set.name.as_str()));
    out.slices("save_lists", callee_saved.iter().map(|set| &set.save_list));
    out.sets("preserved", callee_saved.iter().map(|set| &set.preserved));
    out.names("bank_names", banks.iter().map(|bank| bank.name.as_str()));
    out.names("bank_labels", banks.iter().map(|bank| bank.label.as_str()));
    out.sets("bank_classes", banks.iter().map(|bank| &bank.classes));
    out.names("category_names", categories.iter().map(|category| category.name.as_str()));
    out.sets("category_classes", categories.iter().map(|category| &category.classes));
}

fn reservations(tables: &Tables, out: &mut Writer) {
    out.sets("always", [&tables.reserved]);
    out.names("condition_names", tables.conditions.iter().map(|when| when.name.as_str()));
    out.sets("conditional", tables.conditions.iter().map(|when| &when.registers));
}
