//! Changes to entries that both sides have.

use std::collections::BTreeMap;

use tdreg_json::{Ref, Value};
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
            for inner in parts {
                let part = if self.diff.only_follows_entries(inner) { Part::Minor } else { part };
                let key = match (field.key, inner.key) {
                    ("copies", "rules") => "copy_rules",
                    ("copies", "files") => "register_files",
                    ("spills", "rules") => "spill_rules",
                    (_, key) => key,
                };
                self.note_field(part, &subject, &Field { key, values: inner.values.clone() });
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
        let classes = diff.changed(Table::Classes).map(|changed| changed.at.map(ClassId::at));
        for class in classes.filter(|class| is_written(class.new)) {
            let shared = diff.pairings[Table::Classes].pairs().map(|sub| sub.map(ClassId::at));
            for sub in shared.filter(|sub| is_written(sub.new)) {
                let Some(end) = self.only_holder(class, sub) else { continue };
                let Both { old, new } = moves.entry(sub.new).or_default();
                if end == End::Old { old } else { new }
                    .push(&diff.tables.new.classes[class.new].name);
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
            (Table::CalleeSaved, "preserved") | (Table::Banks | Table::Categories, "classes")
                if self.diff.only_follows_entries(field) =>
            {
                Part::Minor
            }
            (Table::Banks | Table::Categories, "classes") if self.follows_lattice(field) => {
                Part::Derived
            }
            _ => subject.part,
        }
    }

    /// Whether each class that joins or leaves a group, which holds sub-classes too, has other
    /// super-classes than before.
    fn follows_lattice(&self, group: &Field) -> bool {
        let Both { old: Value::Set(old), new: Value::Set(new) } = &group.values else {
            return false;
        };
        let classes = || self.diff.pairings[Table::Classes].pairs().map(|at| at.map(ClassId::at));
        let mut moved = classes().filter(|class| {
            old.contains(&Ref::Class(class.old)) != new.contains(&Ref::Class(class.new))
        });
        moved.all(|sub| classes().any(|class| self.only_holder(class, sub).is_some()))
    }

    /// The side on which `sub` is a sub-class of `class`, if it is on only one.
    fn only_holder(&self, class: Both<ClassId>, sub: Both<ClassId>) -> Option<End> {
        let Both { old, new } = Both::from_fn(|end| {
            self.diff.tables[end].classes[class[end]].sub_classes.binary_search(&sub[end]).is_ok()
        });
        (old != new).then_some(if old { End::Old } else { End::New })
    }

    fn schemes_change(&self) -> bool {
        self.diff.tables.old.alt_name_indices != self.diff.tables.new.alt_name_indices
    }

    fn borrows_dwarf(&self, register: usize) -> bool {
        self.diff.tables.new.registers[RegId::at(register)].dwarf_alias.is_some()
    }
}
