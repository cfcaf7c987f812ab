//! The listing that `-register-info-debug` prints.

use std::collections::HashMap;

use tdreg_tables::{ClassId, Id, IndexId, RegId};

pub(super) struct Dump<'a> {
    pub registers: Section<'a, RegId>,
    pub indices: Section<'a, IndexId>,
    pub classes: Section<'a, ClassId>,
}

/// The entries of one kind, in number order.
pub(super) struct Section<'a, I> {
    pub entries: Vec<Entry<'a>>,
    ids: HashMap<&'a str, I>,
}

/// A heading such as `Register R0:` and the indented lines under it.
pub(super) struct Entry<'a> {
    pub name: &'a str,
    lines: Vec<&'a str>,
}

impl<'a> Dump<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            registers: Section::new(text, "Register "),
            indices: Section::new(text, "SubRegIndex "),
            classes: Section::new(text, "RegisterClass "),
        }
    }
}

impl<'a, I: Id> Section<'a, I> {
    fn new(text: &'a str, heading: &str) -> Self {
        let mut entries = Vec::new();
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            if let Some(name) = line.strip_prefix(heading).and_then(|rest| rest.strip_suffix(':')) {
                let lines = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('\t')));
                entries.push(Entry { name, lines: lines.map(str::trim).collect() });
            }
        }
        let ids = entries
            .iter()
            .enumerate()
            .map(|(position, entry)| (entry.name, I::at(position)))
            .collect();
        Self { entries, ids }
    }

    pub(super) fn id(&self, name: &str) -> Option<I> {
        self.ids.get(name).copied()
    }

    pub(super) fn ids<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Option<Vec<I>> {
        names.into_iter().map(|name| self.id(name)).collect()
    }

    pub(super) fn has_repeated_name(&self) -> bool {
        self.ids.len() < self.entries.len()
    }
}

impl<'a> Entry<'a> {
    /// What follows `key` on each line that starts with it.
    pub(super) fn all(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.lines.iter().filter_map(move |line| line.strip_prefix(key)).map(str::trim)
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.all(key).next()
    }

    pub(super) fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|flag| flag == "1")
    }

    /// The modes and values of a line such as `Size: { Default:32 Wide:64 }`.
    pub(super) fn by_mode(&self, key: &str) -> Option<Vec<(&'a str, &'a str)>> {
        Some(self.get(key)?.split_whitespace().filter_map(|pair| pair.split_once(':')).collect())
    }
}
