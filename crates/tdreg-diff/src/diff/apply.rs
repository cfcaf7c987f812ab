//! Turns the old tables into the new ones.

use std::collections::BTreeMap;
use std::fmt::Display;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;
use tdreg_json::Section;
use tdreg_source::{Diagnostic, Result, Sources};
use tdreg_tables::Tables;

use super::Table;
use super::json::{Addition, ListEdit, ValueEdit, spell};

/// The tables that result from `old` and `diff`, which is what [`Diff::to_json`](crate::Diff::to_json) gives.
///
/// It is an error if the diff names an entry that `old` lacks, or leads to tables that are not
/// valid.
pub fn apply(old: &Tables, diff: &Json) -> Result<Tables> {
    let old = renamed(old, diff)?;
    let mut document = BTreeMap::new();
    let mut lists = Vec::new();
    for (key, section) in tdreg_json::sections(&old) {
        match section {
            Section::Value(value) => {
                let edit = Option::<ValueEdit>::deserialize(&diff[key]).map_err(misfit)?;
                document.insert(key, edit.map_or_else(|| spell(&value, &old), |edit| edit.new));
            }
            Section::Entries(entries) => {
                let table = Table::of(key);
                let names = table.names(&old, &entries).into_iter().map(String::from);
                let entries = names.zip(entries.iter().map(|entry| spell(&entry, &old)));
                lists.push(List {
                    table,
                    entries: entries.collect(),
                    edit: list_edit(diff, table)?,
                });
            }
        }
    }
    renumber_units(&mut lists)?;
    for list in lists {
        document.insert(list.table.key(), list.edited()?);
    }
    let mut sources = Sources::default();
    let file = sources.add("", serde_json::to_string(&document).map_err(misfit)?);
    Ok(tdreg_json::load(&sources, file).map_err(misfit)?.tables)
}

/// A list of the old tables, by name, and what is to be done to it.
struct List {
    table: Table,
    entries: IndexMap<String, Json>,
    edit: ListEdit,
}

impl List {
    /// For each new position, the old position of its entry, unless that is an added one.
    fn arrangement(&self) -> Result<Vec<Option<usize>>> {
        let mut kept = vec![true; self.entries.len()];
        for name in &self.edit.removed {
            kept[self.position(name)?] = false;
        }
        let mut arrangement: Vec<_> = match &self.edit.order {
            Some(order) => {
                order.iter().map(|it| self.position(it).map(Some)).collect::<Result<_>>()?
            }
            None => (0..kept.len()).filter(|&at| kept[at]).map(Some).collect(),
        };
        for &Addition { position, .. } in &self.edit.added {
            if position > arrangement.len() {
                return Err(misfit(format!("`{}` has no position {position}", self.table.key())));
            }
            arrangement.insert(position, None);
        }
        Ok(arrangement)
    }

    fn edited(mut self) -> Result<Json> {
        for (name, fields) in &self.edit.changed {
            let at = self.position(name)?;
            for (key, edit) in fields {
                self.entries[at][key] = edit.new.clone();
            }
        }
        let arrangement = self.arrangement()?;
        let mut added = self.edit.added.into_iter().map(|addition| addition.entry);
        let entry =
            |old: Option<usize>| old.map(|at| self.entries[at].take()).or_else(|| added.next());
        Ok(arrangement.into_iter().filter_map(entry).collect())
    }

    fn position(&self, name: &str) -> Result<usize> {
        let lacking = || misfit(format!("`{}` has no `{name}`", self.table.key()));
        self.entries.get_index_of(name).ok_or_else(lacking)
    }
}

/// `tables` with their new names, so that every reference is spelled with those.
fn renamed(tables: &Tables, diff: &Json) -> Result<Tables> {
    let mut tables = tables.clone();
    let classes: Vec<_> = tables.classes.iter_mut().map(|class| &mut class.name).collect();
    let sets: Vec<_> = tables.pressure_sets.iter_mut().map(|set| &mut set.name).collect();
    for (table, names) in [(Table::Classes, classes), (Table::PressureSets, sets)] {
        let mut renamed = list_edit(diff, table)?.renamed;
        for name in names {
            if let Some(new) = renamed.remove(name) {
                *name = new;
            }
        }
        if let Some(name) = renamed.keys().next() {
            return Err(misfit(format!("`{}` has no `{name}`", table.key())));
        }
    }
    Ok(tables)
}

/// Registers refer to units by number, and to everything else by name.
fn renumber_units(lists: &mut [List]) -> Result<()> {
    let mut numbers = BTreeMap::new();
    for units in lists.iter().filter(|list| list.table == Table::Units) {
        let moves = units.arrangement()?.into_iter().enumerate();
        numbers.extend(moves.filter_map(|(new, old)| Some((old? as u64, new))));
    }
    let registers = lists.iter_mut().filter(|list| list.table == Table::Registers);
    let registers = registers.flat_map(|list| list.entries.values_mut());
    for unit in registers.filter_map(|register| register["units"].as_array_mut()).flatten() {
        *unit = unit.as_u64().and_then(|old| numbers.get(&old).copied()).into();
    }
    Ok(())
}

fn list_edit(diff: &Json, table: Table) -> Result<ListEdit> {
    Ok(Option::deserialize(&diff[table.key()]).map_err(misfit)?.unwrap_or_default())
}

fn misfit(reason: impl Display) -> Diagnostic {
    Diagnostic::error("diff-misfit", format!("the diff does not fit these tables: {reason}"))
}
