//! Writes the kinds of table that the runtime reads.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdreg_runtime::flat::{Cell, ZERO, probe};
use tdreg_runtime::words::set_bit;
use tdreg_runtime::{Id, IndexId, Word, words_for};

const WORD_BITS: usize = u64::BITS as usize;

/// The bytes written so far.
#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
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
        self.group(label).pool(rows, encode);
    }

    /// Writes a `Lists` whose rows are stored already.
    pub(super) fn slices<'a, T: Cell + 'a>(
        &mut self,
        label: &str,
        rows: impl IntoIterator<Item = &'a Vec<T>>,
    ) {
        self.lists(label, rows.into_iter().map(|row| row.iter().copied()));
    }

    /// Writes a `Lists<u8>` of text.
    pub(super) fn texts<'a>(&mut self, label: &str, rows: impl IntoIterator<Item = &'a str>) {
        self.group(label).pool(rows, |text, out| out.extend_from_slice(text.as_bytes()));
    }

    /// Writes a `Sets`.
    pub(super) fn sets<'a, I: Id + 'a>(
        &mut self,
        label: &str,
        rows: impl IntoIterator<Item = &'a Vec<I>>,
    ) {
        let (skipped, windows): (Vec<_>, Vec<_>) = rows.into_iter().map(|ids| window(ids)).unzip();
        self.column(label, skipped);
        self.pool(windows, |words, out| out.extend_from_slice(words.as_flattened()));
    }

    /// Writes a `Matrix` whose rows have `width` words.
    pub(super) fn matrix(&mut self, label: &str, width: usize, words: &[Word]) {
        self.column(label, [offset(width)]);
        self.part(words.as_flattened());
    }

    /// Writes a `Grid` for `indices` indices. Each row has some of them, with their values.
    pub(super) fn grid<'a, T: Copy + 'a>(
        &mut self,
        label: &str,
        indices: usize,
        rows: impl Iterator<Item = &'a Vec<(IndexId, T)>> + Clone,
        number: impl Fn(T) -> u16,
    ) {
        let mut columns = vec![Vec::new(); indices];
        for (row, pairs) in (0_u32..).zip(rows.clone()) {
            for &(index, value) in pairs {
                columns[index.position()].push(row << u16::BITS | u32::from(number(value)));
            }
        }
        let mut fullest_first = Vec::from_iter(&columns);
        fullest_first.sort_by_key(|column| Reverse(column.len()));
        let mut distinct = Distinct::new();
        fullest_first.into_iter().for_each(|column| _ = distinct.number(column));
        let places = Vec::from_iter(columns.iter().map(|column| distinct.number(column) as u16));

        self.column(label, places.iter().copied());
        self.pool(rows, |pairs, out| {
            for &(index, value) in pairs {
                let start = usize::from(places[index.position()]) * u16::SIZE;
                if out.len() < start + u16::SIZE {
                    out.resize(start + u16::SIZE, ZERO);
                }
                number(value).write(&mut out[start..]);
            }
        });
    }

    /// Writes a `Names`.
    pub(super) fn names<'a>(&mut self, label: &str, rows: impl IntoIterator<Item = &'a str>) {
        let names = Vec::from_iter(rows);
        let (starts, pool) = overlay(&names);
        self.column(label, starts);
        self.cells(names.iter().map(|name| offset(name.len())));
        self.part(pool.as_bytes());
        self.cells(hash_table(&names));
    }

    /// Writes where each row starts, and then each distinct row, with the bytes that `fill` gives.
    fn pool<Row>(&mut self, rows: impl IntoIterator<Item = Row>, fill: impl Fn(Row, &mut Vec<u8>)) {
        let (mut pool, mut bytes) = (Vec::new(), Vec::new());
        let mut starts = FxHashMap::default();
        self.cells(rows.into_iter().map(|row| {
            bytes.clear();
            fill(row, &mut bytes);
            starts.get(&bytes).copied().unwrap_or_else(|| {
                let start = offset(pool.len());
                starts.insert(bytes.clone(), start);
                encode([offset(bytes.len())], &mut pool);
                pool.extend_from_slice(&bytes);
                start
            })
        }));
        self.part(&pool);
    }

    fn cells<T: Cell>(&mut self, cells: impl IntoIterator<Item = T>) {
        let mut bytes = Vec::new();
        encode(cells, &mut bytes);
        self.part(&bytes);
    }

    fn part(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(&offset(bytes.len()).to_le_bytes());
        self.0.extend_from_slice(bytes);
        self
    }
}

/// Numbers distinct values in the order in which they are first seen.
pub(super) struct Distinct<T> {
    values: IndexSet<T, FxBuildHasher>,
    last: usize,
}

impl<T: Eq + Hash> Distinct<T> {
    pub(super) fn new() -> Self {
        Self { values: IndexSet::default(), last: 0 }
    }

    pub(super) fn number(&mut self, value: T) -> u32 {
        // Equal values come in rows, and comparing is quicker than hashing.
        if self.values.get_index(self.last) != Some(&value) {
            self.last = self.values.insert_full(value).0;
        }
        offset(self.last)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.values.iter()
    }
}

/// An id as a `Grid` holds it.
pub(super) fn from_one(id: impl Id) -> u16 {
    id.position() as u16 + 1
}

/// A position in a table, which the limits on a description keep small.
pub(super) fn offset(position: usize) -> u32 {
    position.try_into().expect("a table is smaller than 4 GiB")
}

fn encode<T: Cell>(cells: impl IntoIterator<Item = T>, out: &mut Vec<u8>) {
    for cell in cells {
        let start = out.len();
        out.resize(start + T::SIZE, ZERO);
        cell.write(&mut out[start..]);
    }
}

/// The number of empty words that a set starts with, and its words from there to its last member.
fn window<I: Id>(ids: &[I]) -> (u32, Vec<Word>) {
    let (Some(first), Some(last)) = (ids.iter().min(), ids.iter().max()) else {
        return (0, Vec::new());
    };
    let skipped = first.position() / WORD_BITS;
    let mut words = vec![[0; 8]; words_for(last.position() + 1) - skipped];
    for id in ids {
        set_bit(&mut words, id.position() - skipped * WORD_BITS, true);
    }
    (offset(skipped), words)
}

/// Where each name starts in a text that holds them all. A tuple's name starts that of a wider one.
fn overlay(names: &[&str]) -> (Vec<u32>, String) {
    let mut rows = Vec::from_iter(0..names.len());
    rows.sort_by_key(|&row| names[row]);
    let (mut starts, mut pool) = (vec![0; names.len()], String::new());
    let mut start = 0;
    for row in rows.into_iter().rev() {
        if !pool[start..].starts_with(names[row]) {
            start = pool.len();
            pool.push_str(names[row]);
        }
        starts[row] = offset(start);
    }
    (starts, pool)
}

/// In each slot, the first row that has a name, counted from 1.
fn hash_table(names: &[&str]) -> Vec<u32> {
    let mut slots = vec![0_u32; names.len() * 3 / 2 + 1];
    for (row, name) in (1..).zip(names) {
        let slot = probe(name, slots.len())
            .find(|&slot| slots[slot] == 0 || names[slots[slot] as usize - 1] == *name)
            .expect("there are more slots than names");
        if slots[slot] == 0 {
            slots[slot] = row;
        }
    }
    slots
}
