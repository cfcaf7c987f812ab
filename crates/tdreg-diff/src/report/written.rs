//! Tells what the author wrote from what follows from it.
//!
//! A record's own properties are written. Its members are written if its set expression reads
//! differently on the two sides, and derived if only the sets that it names have changed.

use rustc_hash::{FxHashMap, FxHashSet};
use tdreg_json::Ref;
use tdreg_model::{ClassOrigin, IndexOrigin, Origins, Set, SetId, SetKind, SetOperand};
use tdreg_source::Span;
use tdreg_tables::{CalleeSavedId, ClassId, Id, IndexId, RegId};

use super::Part;
use super::phrase::Noun;
use crate::both::{Both, End};
use crate::diff::Table;
use crate::{Diff, Side};

/// What the two descriptions say, as far as it is known.
pub(super) struct Written<'a> {
    pub sides: &'a Both<Side>,
    diff: &'a Diff<'a>,
    origins: Option<Both<&'a Origins>>,
    /// For each `RegisterTuples`, whether the other side has none that reads the same.
    edited_tuples: FxHashMap<(End, SetId), bool>,
}

/// An entry that a finding is about.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub end: End,
    pub noun: Noun,
    pub name: Option<&'a str>,
    pub span: Option<Span>,
    /// Where its coming and going belongs.
    pub part: Part,
}

/// How a record's set expression compares with its twin's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expression {
    Same,
    /// It differs, here on the new side.
    Edited(Span),
    /// A side has no expression to compare.
    Unknown,
}

impl<'a> Written<'a> {
    pub fn new(sides: &'a Both<Side>, diff: &'a Diff<'a>) -> Self {
        let origins = sides.as_ref().map(|side| side.origins.as_ref()).zip();
        let mut written = Self { sides, diff, origins, edited_tuples: FxHashMap::default() };
        written.edited_tuples = origins.map(|it| written.compare_tuples(it)).unwrap_or_default();
        written
    }

    /// Entry `at` of `table` on side `end`.
    pub fn subject(&self, table: Table, end: End, at: usize) -> Subject<'a> {
        let Side { tables, origins, .. } = &self.sides[end];
        let name = Some(&*self.diff.pairings[table].names[end][at]);
        let written =
            Subject { end, noun: Noun::Entry(table), name, span: None, part: Part::Written };
        let at_span = |span| Subject { span: Some(span), ..written };
        let made = |noun, part| Subject { noun, part, ..written };
        match (table, origins) {
            (Table::Units, _) => made(written.noun, Part::Minor),
            (Table::PressureSets, _) => made(written.noun, Part::Derived),
            (Table::Classes, None) if tables.classes[ClassId::at(at)].inferred => {
                made(Noun::InferredClass, Part::Derived)
            }
            (Table::Classes, Some(origins)) => match origins.classes[ClassId::at(at)] {
                ClassOrigin::Written { span, .. } => at_span(span),
                ClassOrigin::Inferred(_) => made(Noun::InferredClass, Part::Derived),
            },
            (Table::Indices, Some(origins)) => match origins.sub_reg_indices[IndexId::at(at)] {
                IndexOrigin::Written(span) => at_span(span),
                _ => made(Noun::SynthesisedIndex, Part::Derived),
            },
            (Table::Registers, Some(origins)) => {
                let origin = origins.registers[RegId::at(at)];
                match origin.tuples.map(|set| self.edited_tuples.get(&(end, set))) {
                    None => at_span(origin.span),
                    Some(Some(false)) => made(Noun::Tuple, Part::Derived),
                    Some(_) => Subject { noun: Noun::Tuple, ..at_span(origin.span) },
                }
            }
            (Table::CalleeSaved, Some(origins)) => {
                at_span(origins.callee_saved[CalleeSavedId::at(at)].span)
            }
            _ => written,
        }
    }

    /// Compares the member lists of two classes, or the save lists of two callee-saved sets.
    pub fn expression(&self, table: Table, at: Both<usize>) -> Expression {
        let Some(origins) = self.origins else { return Expression::Unknown };
        let records = Both::from_fn(|end| match table {
            Table::Classes => match origins[end].classes[ClassId::at(at[end])] {
                ClassOrigin::Written { span, members, .. } => Some((span, members)),
                ClassOrigin::Inferred(_) => None,
            },
            Table::CalleeSaved => {
                let origin = origins[end].callee_saved[CalleeSavedId::at(at[end])];
                Some((origin.span, origin.save_list))
            }
            _ => None,
        });
        let Some(records) = records.zip() else { return Expression::Unknown };
        let Some(spans) = self.first_difference(origins, records.map(|(_, set)| set)) else {
            return Expression::Same;
        };
        // An expression that is spelled the same differs by the arguments that the record gave it.
        let text = Both::from_fn(|end| self.sides[end].sources.text(spans[end]));
        Expression::Edited(if text.old == text.new { records.new.0 } else { spans.new })
    }

    fn compare_tuples(&self, origins: Both<&Origins>) -> FxHashMap<(End, SetId), bool> {
        let tuples = origins.map(|origins| {
            origins.registers.iter().filter_map(|origin| origin.tuples).collect::<FxHashSet<_>>()
        });
        let mut edited = FxHashMap::default();
        for (&old, &new) in
            tuples.old.iter().flat_map(|old| tuples.new.iter().map(move |new| (old, new)))
        {
            let differs = self.first_difference(origins, Both { old, new }).is_some();
            *edited.entry((End::Old, old)).or_insert(true) &= differs;
            *edited.entry((End::New, new)).or_insert(true) &= differs;
        }
        edited
    }

    /// The first nodes at which two expressions part. A named set within them counts by its name.
    fn first_difference(&self, origins: Both<&Origins>, roots: Both<SetId>) -> Option<Both<Span>> {
        let set = |ids: Both<SetId>| Both::from_fn(|end| &origins[end].sets[ids[end]]);
        let mut seen = FxHashSet::default();
        let mut pending = vec![roots];
        while let Some(ids) = pending.pop() {
            let Both { old, new } = set(ids);
            let mut alike = old.operands.len() == new.operands.len() && same_operator(old, new);
            for pair in old.operands.iter().zip(&new.operands).rev() {
                alike &= match pair {
                    (&SetOperand::Register(old), &SetOperand::Register(new)) => {
                        self.diff.twin(Table::Registers, End::Old, old) == Some(new)
                    }
                    (&SetOperand::Set(old), &SetOperand::Set(new)) => {
                        let ids = Both { old, new };
                        let names = set(ids).map(name);
                        if names == Both::default() && seen.insert(ids) {
                            pending.push(ids);
                        }
                        names.old == names.new || self.is_rename(names)
                    }
                    (old, new) => old == new,
                };
            }
            if !alike {
                return Some(set(ids).map(|set| set.span));
            }
        }
        None
    }

    fn is_rename(&self, names: Both<Option<&str>>) -> bool {
        let old =
            self.sides.old.tables.classes.entries().find(|(_, it)| Some(&*it.name) == names.old);
        old.is_some_and(|(id, _)| Some(self.diff.name(End::Old, Ref::Class(id))) == names.new)
    }
}

fn same_operator(old: &Set, new: &Set) -> bool {
    match (&old.kind, &new.kind) {
        (SetKind::Operator(old), SetKind::Operator(new)) => old == new,
        (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

/// The name that a set is referred to by. An anonymous record's number means nothing.
fn name(set: &Set) -> Option<&str> {
    match &set.kind {
        SetKind::Operator(_) => None,
        SetKind::Class(name) | SetKind::CalleeSaved(name) | SetKind::Tuples(name) => {
            (!name.starts_with("anonymous_")).then_some(name)
        }
    }
}
