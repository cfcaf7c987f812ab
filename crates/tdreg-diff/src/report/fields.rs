//! Changes to entries that both sides have.

use std::collections::BTreeMap;

use tdreg_json::Value;
use tdreg_tables::{ClassId, Id, RegId};

use super::phrase::{Change, Forms, Noun, Phrase, Tone};
use super::written::Expression;
use super::{Findings, Part, Subject};
use crate::both::{Both, End};
use crate::diff::{Changed, Field, ListDiff, Table};

const REWRITTEN: Forms =
    Forms("is rewritten but keeps its members", "are rewritten but keep their members");
const MOVES_IN_LATTICE: Forms = Forms("moves in the lattice", "move in the lattice");

impl Findings<'_> {
    /// Notes the top-level values. Those that are objects, such as `copies`, go key by key.
    pub(super) fn note_values(&mut self) {
        let span = self.written.sides.new.origins.as_ref().and_then(|origins| origins.target);
        for field in &self.diff.values {
            let span = span.filter(|_| field.key == "target");
            let part = if field.key == "covering_lanes" { Part::Minor } else { Part::Written };
            let subject = Subject { end: End::New, noun: Noun::Target, name: None, span, part };
            let parts = match field.values.new {
                Value::Object(_) => &Field::of_objects(field.values.clone(), &self.diff.pairings),
                _ => std::slice::from_ref(field),
            };
            for field in parts {
                self.note(part, &subject, Change::Field(field.key), self.diff.describe(field));
            }
        }
    }

    pub(super) fn note_fields(&mut self, list: &ListDiff) {
        let table = list.table;
        let members = if table == Table::Classes { "order" } else { "save_list" };
        let mut changes = list.changed.iter().peekable();
        for at in self.diff.pairings[table].pairs() {
            let changed = changes.next_if(|changed| changed.at == at);
            let subject = self.written.subject(table, End::New, at.new);
            let expression = self.written.expression(table, at);
            let edited = match expression {
                Expression::Edited(span) => Subject { span: Some(span), ..subject },
                Expression::Same => Subject { part: Part::Derived, ..subject },
                Expression::Unknown => subject,
            };
            match changed.and_then(|changed| changed.field(members)) {
                Some(field) => self.note_field(edited.part, &edited, field),
                None if matches!(expression, Expression::Edited(_)) => {
                    let change = Change::Other(REWRITTEN);
                    self.note(Part::Written, &edited, change, change.summary());
                }
                None => {}
            }
            let Some(changed) = changed else { continue };
            for field in changed.fields.iter().filter(|field| field.key != members) {
                self.note_field(self.part_of(&subject, changed, field), &subject, field);
            }
        }
    }

    /// Notes the written classes that become, or stop being, sub-classes of other written ones.
    pub(super) fn note_lattice(&mut self) {
        let diff = self.diff;
        let is_written = |class: ClassId| !diff.tables.new.classes[class].inferred;
        let mut moves = BTreeMap::<ClassId, Both<Vec<&str>>>::new();
        for Changed { at, .. } in diff.changed(Table::Classes) {
            let class = Both::from_fn(|end| &diff.tables[end].classes[ClassId::at(at[end])]);
            let shared = diff.pairings[Table::Classes].pairs().map(|sub| sub.map(ClassId::at));
            for sub in shared.filter(|sub| !class.new.inferred && is_written(sub.new)) {
                let holds =
                    Both::from_fn(|end| class[end].sub_classes.binary_search(&sub[end]).is_ok());
                if holds.old != holds.new {
                    let supers = moves.entry(sub.new).or_default();
                    if holds.old { &mut supers.old } else { &mut supers.new }.push(&class.new.name);
                }
            }
        }
        for (class, Both { old, new }) in moves {
            let left =
                Phrase::verb("is no longer a sub-class of ", "are no longer sub-classes of ");
            let joined = Phrase::verb("is now a sub-class of ", "are now sub-classes of ");
            let moves = [(left, Tone::Lost, old), (joined, Tone::Gained, new)];
            let moves = moves.into_iter().filter(|(_, _, supers)| !supers.is_empty());
            let predicate = Phrase::all(moves.map(|(verb, tone, supers)| verb.names(tone, supers)));
            let subject = self.written.subject(Table::Classes, End::New, class.position());
            let change = Change::Other(MOVES_IN_LATTICE);
            self.note(Part::Derived, &subject, change, predicate.unwrap_or_default());
        }
    }

    fn note_field(&mut self, part: Part, subject: &Subject, field: &Field) {
        self.note(part, subject, Change::Field(field.key), self.diff.describe(field));
    }

    /// Where a change to a field other than the members belongs. A field counts as written unless
    /// it is known to be computed.
    fn part_of(&self, subject: &Subject, changed: &Changed, field: &Field) -> Part {
        let Noun::Entry(table) = subject.noun else { return Part::Minor };
        let also = |key| changed.field(key).is_some();
        match (table, field.key) {
            _ if self.diff.only_follows_modes(field) => Part::Minor,
            (_, "sub_regs" | "unit_lane_masks" | "units" | "pressure_sets") => Part::Minor,
            (Table::Registers, "alt_names") if self.schemes_change() => Part::Minor,
            (Table::Registers, "dwarf") if self.borrows_dwarf(changed.at.new) => Part::Derived,
            (Table::Indices, "lane_mask") => Part::Derived,
            (Table::Indices, "compositions" | "lane_transform") => Part::Minor,
            (Table::Classes, "alt_orders") if also("order") => Part::Minor,
            (
                Table::Classes,
                "covered_by_sub_regs"
                | "has_disjunct_sub_regs"
                | "inferred"
                | "lane_mask"
                | "sub_class_with_sub_reg"
                | "sub_classes"
                | "sub_reg_class"
                | "super_reg_classes"
                | "weight"
                | "weight_limit",
            ) => Part::Minor,
            (Table::CalleeSaved, "preserved") if also("save_list") => Part::Minor,
            (Table::CalleeSaved, "preserved") | (Table::Banks | Table::Categories, "classes") => {
                if self.moves_shared_entries(field) {
                    Part::Written
                } else {
                    Part::Derived
                }
            }
            _ => subject.part,
        }
    }

    /// Whether a set gains or loses an entry that both sides have.
    pub(super) fn moves_shared_entries(&self, field: &Field) -> bool {
        let shared = Both::from_fn(|end| match &field.values[end] {
            Value::Set(set) => {
                let has_twin = |(table, at)| self.diff.pairings[table].twin(end, at).is_some();
                Value::Set(set.iter().copied().filter(|&it| has_twin(Table::locate(it))).collect())
            }
            other => other.clone(),
        });
        !self.diff.pairings.same(&shared.old, &shared.new)
    }

    fn schemes_change(&self) -> bool {
        self.diff.tables.old.alt_name_indices != self.diff.tables.new.alt_name_indices
    }

    fn borrows_dwarf(&self, register: usize) -> bool {
        self.diff.tables.new.registers[RegId::at(register)].dwarf_alias.is_some()
    }
}
