//! Every difference between two sets of tables.
//!
//! The comparison walks the tree that the JSON format is written from, so a field that reaches
//! the format reaches the diff. Entries are paired by name, and references are compared through
//! those pairs: a new number alone changes nothing.

mod apply;
mod json;
mod pairing;
mod table;

use tdreg_json::{Entries, Ref, Section, Value};
use tdreg_tables::{Id, Tables};

use crate::both::{Both, End};
pub use apply::apply;
use pairing::Pairings;
pub(crate) use table::Table;

/// How much of the tables is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Everything but the instructions.
    Registers,
    /// The instructions too, where both sides have them.
    Instructions,
}

/// The differences between two sets of tables.
pub struct Diff<'t> {
    pub(crate) tables: Both<&'t Tables>,
    pub(crate) pairings: Pairings<'t>,
    /// The top-level values that differ.
    pub(crate) values: Vec<Field<'t>>,
    /// Each list of entries, whether it differs or not.
    pub(crate) lists: Vec<ListDiff<'t>>,
}

/// How one list of entries differs, beyond what its pairing tells.
pub(crate) struct ListDiff<'t> {
    pub table: Table,
    /// The entries that only the new side has, with their positions.
    pub added: Vec<(usize, Value<'t>)>,
    /// In the order of the new side.
    pub changed: Vec<Changed<'t>>,
}

/// An entry that both sides have, with the fields that differ.
pub(crate) struct Changed<'t> {
    pub at: Both<usize>,
    pub fields: Vec<Field<'t>>,
}

/// A key whose values differ.
pub(crate) struct Field<'t> {
    pub key: &'static str,
    pub values: Both<Value<'t>>,
}

impl<'t> Diff<'t> {
    /// Compares `old` with `new`.
    pub fn new(old: &'t Tables, new: &'t Tables, scope: Scope) -> Self {
        let tables = Both { old, new };
        let mut values = Vec::new();
        let mut lists = Vec::new();
        let sections = tdreg_json::sections(old).into_iter().zip(tdreg_json::sections(new));
        for ((key, old), (_, new)) in sections {
            match (old, new) {
                (Section::Value(old), Section::Value(new)) => {
                    values.push(Field { key, values: Both { old, new } });
                }
                (Section::Entries(old), Section::Entries(new)) => {
                    lists.push((Table::of(key), Both { old, new }));
                }
                _ => unreachable!("a key holds the same kind of section on both sides"),
            }
        }
        lists.retain(|(table, _)| *table != Table::Instructions || scope == Scope::Instructions);
        let pairings = Pairings::new(tables, &lists);
        values.retain(|field| !pairings.same(&field.values.old, &field.values.new));
        let lists = tdreg_threads::map(&lists, |(table, entries)| {
            ListDiff::new(*table, entries, &pairings)
        });
        Self { tables, pairings, values, lists }
    }

    /// Whether the two sides have the same JSON tables, within the scope.
    pub fn is_empty(&self) -> bool {
        let same =
            |list: &ListDiff| list.changed.is_empty() && self.pairings[list.table].is_identity();
        self.values.is_empty() && self.lists.iter().all(same)
    }

    /// The entries of `table` that differ.
    pub(crate) fn changed(&self, table: Table) -> impl Iterator<Item = &Changed<'t>> {
        self.lists.iter().filter(move |list| list.table == table).flat_map(|list| &list.changed)
    }

    /// What an entry of side `end` is called now, or was last called.
    pub(crate) fn name(&self, end: End, entry: Ref) -> &str {
        let (table, at) = Table::locate(entry);
        self.pairings[table].latest_name(end, at)
    }

    /// Whether `field` differs only by the entries that come, go or are renamed.
    pub(crate) fn only_follows_entries(&self, field: &Field) -> bool {
        match Both::from_fn(|end| self.pairings.lasting(end, &field.values[end])) {
            Both { old: Some(old), new: Some(new) } => self.pairings.same(&old, &new),
            Both { old, new } => old == new,
        }
    }

    /// The entry of the other side that `id` of side `end` is paired with.
    pub(crate) fn twin<I: Id>(&self, table: Table, end: End, id: I) -> Option<I> {
        self.pairings[table].twin(end, id.position()).map(I::at)
    }
}

impl<'t> ListDiff<'t> {
    fn new(table: Table, entries: &Both<Entries<'t>>, pairings: &Pairings) -> Self {
        let compare = |at: Both<usize>| {
            let entry = Both::from_fn(|end| entries[end].get(at[end]));
            let mut fields = Field::of_objects(entry, pairings);
            // The pairing accounts for names.
            fields.retain(|field| field.key != "name");
            (!fields.is_empty()).then_some(Changed { at, fields })
        };
        let added = pairings[table].only(End::New).map(|at| (at, entries.new.get(at))).collect();
        Self { table, added, changed: pairings[table].pairs().filter_map(compare).collect() }
    }
}

impl<'t> Changed<'t> {
    pub fn field(&self, key: &str) -> Option<&Field<'t>> {
        self.fields.iter().find(|field| field.key == key)
    }
}

impl<'t> Field<'t> {
    /// The fields in which two objects with the same keys differ.
    pub fn of_objects(objects: Both<Value<'t>>, pairings: &Pairings) -> Vec<Self> {
        let Both { old: Value::Object(old), new: Value::Object(new) } = objects else {
            return Vec::new();
        };
        let fields = old.into_iter().zip(new);
        let differing = fields.filter(|((_, old), (_, new))| !pairings.same(old, new));
        differing.map(|((key, old), (_, new))| Self { key, values: Both { old, new } }).collect()
    }
}
