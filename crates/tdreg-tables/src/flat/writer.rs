//! Writes the kinds of table that the runtime reads.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdreg_runtime::flat::{Cell, FORMAT, probe};
use tdreg_runtime::{Id, Set, Word};

/// The bytes written so far.
pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn new() -> Self {
        Self(FORMAT.to_le_bytes().into())
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.0
    }

    /// Starts a struct of tables.
    pub(super) fn group(&mut self, label: &str) -> &mut Self {
        self.part(label.as_bytes())
    }

    /// Writes a `Column`.
    pub(super) fn column<T: Cell>(&mut self, label: &str, rows: impl IntoIterator<Item = T>) {
        self.group(label).cells(rows);
    }

    /// Writes a `Lists`.
    pub(super) fn lists<T: Cell>(
        &mut self,
        label: &str,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) {
        self.group(label).pool(rows.into_iter().map(encode));
    }

    /// Writes a `Lists` whose rows are stored already.
    pub(super) fn slices<'a, T: Cell + 'a>(
        &mut self,
        label: &str,
        rows: impl IntoIterator<Item = &'a Vec<T>>,
    ) {
        self.lists(label, rows.into_iter().map(|row| row.iter().copied()));
    }

    /// Writes a `Sets`.
    pub(super) fn sets<'a, I: Id + 'a>(
        &mut self,
        label: &str,
        rows: impl IntoIterator<Item = &'a Vec<I>>,
    ) {
        self.group(label).pool(rows.into_iter().map(|ids| {
            let capacity = ids.iter().max().map_or(0, |last| last.position() + 1);
            bits(ids, capacity)
        }));
    }

    /// Writes a `Lists<u8>` of text.
    pub(super) fn texts<'a>(&mut self, label: &str, rows: impl IntoIterator<Item = &'a str>) {
        self.group(label).pool(rows.into_iter().map(str::as_bytes));
    }

    /// Writes a `Names`.
    pub(super) fn names<'a>(&mut self, label: &str, rows: impl IntoIterator<Item = &'a str>) {
        let names = Vec::from_iter(rows);
        self.texts(label, names.iter().copied());
        let mut slots = vec![0_u32; names.len() * 3 / 2 + 1];
        for (row, name) in (1..).zip(&names) {
            let slot = probe(name, slots.len())
                .find(|&slot| slots[slot] == 0 || names[slots[slot] as usize - 1] == *name)
                .expect("there are more slots than names");
            if slots[slot] == 0 {
                slots[slot] = row;
            }
        }
        self.cells(slots);
    }

    fn pool<Row: AsRef<[u8]> + Eq + Hash>(&mut self, rows: impl Iterator<Item = Row>) {
        let mut pool = Self(Vec::new());
        let mut starts = FxHashMap::default();
        self.cells(rows.map(|row| {
            *starts.entry(row).or_insert_with_key(|row| {
                let start = pool.0.len();
                pool.part(row.as_ref());
                offset(start)
            })
        }));
        self.part(&pool.0);
    }

    fn cells<T: Cell>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.part(&encode(cells));
    }

    fn part(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(&offset(bytes.len()).to_le_bytes());
        self.0.extend_from_slice(bytes);
        self
    }
}

/// Numbers distinct values in the order in which they are first seen.
pub(super) struct Distinct<T>(IndexSet<T, FxBuildHasher>);

impl<T: Eq + Hash> Distinct<T> {
    pub(super) fn new() -> Self {
        Self(IndexSet::default())
    }

    pub(super) fn number(&mut self, value: T) -> u32 {
        offset(self.0.insert_full(value).0)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

/// The bytes of a set that has room for `capacity` ids.
pub(super) fn bits<I: Id>(ids: &[I], capacity: usize) -> Vec<u8> {
    let mut set = Set::<I, Vec<Word>>::with_capacity(capacity);
    set.extend(ids.iter().copied());
    set.words().as_flattened().to_vec()
}

/// A position in a table, which the limits on a description keep small.
pub(super) fn offset(position: usize) -> u32 {
    position.try_into().expect("a table is smaller than 4 GiB")
}

fn encode<T: Cell>(cells: impl IntoIterator<Item = T>) -> Vec<u8> {
    let cells = Vec::from_iter(cells);
    let mut bytes = vec![0; cells.len() * T::SIZE];
    for (cell, place) in cells.into_iter().zip(bytes.chunks_exact_mut(T::SIZE)) {
        cell.write(place);
    }
    bytes
}
