//! The top-level keys.

use std::collections::BTreeMap;
use std::iter;

use tdreg_source::Result;
use tdreg_tables::{Condition, ConditionId, RegId, Tables};

use crate::codec::{Form, Json, Plain, Set};
use crate::reader::{Ids, Node, Object, numbered};
use crate::{FORMAT, Saved, Value};

/// The value of a top-level key.
pub enum Section<'t> {
    /// A small value.
    Value(Value<'t>),
    /// A list of objects, such as the registers.
    Entries(Entries<'t>),
}

/// A list of objects, each of which is built when it is asked for.
pub struct Entries<'t> {
    len: usize,
    get: Box<dyn Fn(usize) -> Value<'t> + Sync + 't>,
}

impl<'t> Entries<'t> {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The entry at `position`, which must be less than [`Self::len`].
    pub fn get(&self, position: usize) -> Value<'t> {
        (self.get)(position)
    }

    /// Every entry, in order.
    pub fn iter(&self) -> impl Iterator<Item = Value<'t>> {
        (0..self.len).map(&self.get)
    }
}

/// The top-level keys of `tables` with their values, in the order in which they are written.
pub fn sections(tables: &Tables) -> Vec<(&'static str, Section<'_>)> {
    fn entries<T: Json + Sync>(list: &[T]) -> Section<'_> {
        Section::Entries(Entries { len: list.len(), get: Box::new(|at| list[at].value()) })
    }
    let reserved = Entries {
        len: 1 + tables.conditions.len(),
        get: Box::new(|position| reservation(tables, position)),
    };
    let sections = [
        ("format", Section::Value(FORMAT.value())),
        ("target", Section::Value(tables.target.value())),
        ("hw_modes", Section::Value(tables.hw_modes.value())),
        ("alt_name_indices", Section::Value(tables.alt_name_indices.value())),
        ("covering_lanes", Section::Value(tables.covering_lanes.value())),
        ("registers", entries(&tables.registers)),
        ("sub_reg_indices", entries(&tables.sub_reg_indices)),
        ("classes", entries(&tables.classes)),
        ("units", entries(&tables.units)),
        ("pressure_sets", entries(&tables.pressure_sets)),
        ("callee_saved", entries(&tables.callee_saved)),
        ("banks", entries(&tables.banks)),
        ("categories", entries(&tables.categories)),
        ("reserved", Section::Entries(reserved)),
        ("copies", Section::Value(tables.copies.value())),
        ("spills", Section::Value(tables.spills.value())),
    ];
    let instructions = tables.instructions.as_ref().map(|list| ("instructions", entries(list)));
    sections.into_iter().chain(instructions).collect()
}

/// Resets every field that a file with only the core keys cannot hold.
pub fn keep_core(tables: &mut Tables) {
    let all = std::mem::take(tables);
    *tables = Tables {
        target: all.target,
        hw_modes: all.hw_modes,
        registers: all.registers,
        sub_reg_indices: all.sub_reg_indices,
        classes: all.classes,
        units: all.units,
        pressure_sets: all.pressure_sets,
        callee_saved: all.callee_saved,
        instructions: all.instructions,
        ..Tables::default()
    };
    tables.registers.keep_core();
    tables.sub_reg_indices.keep_core();
    tables.classes.keep_core();
    tables.instructions.iter_mut().for_each(Json::keep_core);
}

pub(crate) fn read(root: Node) -> Result<Saved> {
    let root = root.object()?;
    root.get("format").map(check_format).transpose()?;
    let ids = &Ids::of(&root)?;
    let (reserved, conditions) = read_reservations(&root, ids)?;
    let tables = Tables {
        target: root.required::<Plain, _>("target", ids)?,
        hw_modes: root.required::<Plain, _>("hw_modes", ids)?,
        alt_name_indices: root.optional::<Plain, _>("alt_name_indices", ids)?,
        covering_lanes: root.optional::<Plain, _>("covering_lanes", ids)?,
        registers: root.required::<Plain, _>("registers", ids)?,
        sub_reg_indices: root.required::<Plain, _>("sub_reg_indices", ids)?,
        classes: root.required::<Plain, _>("classes", ids)?,
        units: root.required::<Plain, _>("units", ids)?,
        pressure_sets: root.required::<Plain, _>("pressure_sets", ids)?,
        callee_saved: root.required::<Plain, _>("callee_saved", ids)?,
        banks: root.optional::<Plain, _>("banks", ids)?,
        categories: root.optional::<Plain, _>("categories", ids)?,
        reserved,
        conditions: conditions.into(),
        copies: root.optional::<Plain, _>("copies", ids)?,
        spills: root.optional::<Plain, _>("spills", ids)?,
        instructions: root.optional::<Plain, _>("instructions", ids)?,
    };
    Ok(Saved { tables, core_only: root.get("format").is_none() })
}

fn check_format(node: Node) -> Result<()> {
    match node.parse::<u32>("a format number")? {
        1..=FORMAT => Ok(()),
        format => Err(node
            .error(format!("these tables have format {format}, which this release cannot read"))
            .help(format!("it reads up to format {FORMAT}; a newer tdreg may read this one"))),
    }
}

/// An entry of `reserved`. The one that always holds comes first.
fn reservation(tables: &Tables, position: usize) -> Value<'_> {
    let conditional = tables.conditions.iter().map(|it| (it.name.value(), &it.registers));
    let mut all = iter::once((Value::Null, &tables.reserved)).chain(conditional);
    let (when, registers) = all.nth(position).expect("the position is below the length");
    Value::Object(vec![("when", when), ("registers", Set::value(registers))])
}

fn read_reservations(root: &Object, ids: &Ids) -> Result<(Vec<RegId>, Vec<Condition>)> {
    let mut by_condition = BTreeMap::<Option<String>, _>::new();
    let entries = root.get("reserved").map(numbered::<ConditionId>).transpose()?;
    for node in entries.into_iter().flatten() {
        let entry = node.object()?;
        let when = entry.required::<Plain, _>("when", ids)?;
        if by_condition.insert(when, entry.required::<Set, _>("registers", ids)?).is_some() {
            return Err(node.error("an earlier entry has the same `when`"));
        }
    }
    let always = by_condition.remove(&None).unwrap_or_default();
    let condition = |(name, registers)| Option::map(name, |name| Condition { name, registers });
    Ok((always, by_condition.into_iter().filter_map(condition).collect()))
}
