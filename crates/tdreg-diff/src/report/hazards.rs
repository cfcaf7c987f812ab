//! Why code that uses the old tables can break: a name is gone, or a fact no longer holds.
//!
//! Additions, new numbers and the allocator's preferences break nothing.

use super::phrase::{Change, Forms, Noun};
use super::{Findings, Part, Subject};
use crate::both::End;
use crate::diff::{Changed, Field, Table};

const GONE: Forms = Forms("can no longer be named", "can no longer be named");
const LOSES_MEMBERS: Forms = Forms("loses members", "lose members");
const LOSES_SUB_CLASSES: Forms = Forms("loses sub-classes", "lose sub-classes");

impl Findings<'_> {
    pub(super) fn note_hazards(&mut self) {
        let target = Subject {
            end: End::New,
            noun: Noun::Target,
            name: None,
            span: None,
            part: Part::Hazard,
        };
        for field in &self.diff.values {
            if matches!(field.key, "hw_modes" | "alt_name_indices") && self.loses_items(field) {
                let change = Change::Field(field.key);
                self.note(Part::Hazard, &target, change, self.diff.describe(field));
            }
        }
        for list in self.diff.lists.iter().filter(|list| list.table != Table::Units) {
            let pairing = &self.diff.pairings[list.table];
            for at in pairing.only(End::Old).chain(pairing.renamed().map(|at| at.old)) {
                let subject = self.written.subject(list.table, End::Old, at);
                self.note_hazard(&subject, Change::Other(GONE));
            }
            for changed in &list.changed {
                let subject = self.written.subject(list.table, End::New, changed.at.new);
                let subject = Subject { noun: subject.noun.general(), ..subject };
                for field in &changed.fields {
                    if let Some(change) = self.hazard(list.table, changed, field) {
                        self.note_hazard(&subject, change);
                    }
                }
            }
        }
    }

    pub(super) fn note_hazard(&mut self, subject: &Subject, change: Change) {
        self.note(Part::Hazard, subject, change, change.summary());
    }

    fn hazard(&self, table: Table, changed: &Changed, field: &Field) -> Option<Change> {
        let breaks = match (table, field.key) {
            _ if self.diff.only_follows_modes(field) => false,
            (Table::Classes, "order") => {
                return self.loses_items(field).then_some(Change::Other(LOSES_MEMBERS));
            }
            (Table::Classes, "sub_classes") => {
                return self
                    .loses_shared_classes(field)
                    .then_some(Change::Other(LOSES_SUB_CLASSES));
            }
            (Table::Registers, "sub_regs") => {
                self.loses_items(field) && !self.diff.only_follows_entries(field)
            }
            (Table::Classes, "value_types") => self.loses_items(field),
            (Table::Banks | Table::Categories, "classes") => self.loses_shared_classes(field),
            (Table::Classes, "allocatable") => field.values.new == tdreg_json::Value::Bool(false),
            (Table::CalleeSaved, "preserved") => {
                changed.field("save_list").is_none() && !self.diff.only_follows_entries(field)
            }
            (Table::Registers, "asm_name" | "constant" | "dwarf" | "encoding")
            | (Table::Indices, "offset" | "size")
            | (Table::Classes, "size" | "spill_align" | "spill_size")
            | (Table::CalleeSaved, "save_list")
            | (Table::Instructions, "defs" | "implicit_defs" | "implicit_uses") => true,
            _ => false,
        };
        breaks.then_some(Change::Field(field.key))
    }

    fn loses_items(&self, field: &Field) -> bool {
        self.diff.lists(field).any(|lists| !lists.only(End::Old).is_empty())
    }

    /// Whether a set of classes loses one that still exists.
    fn loses_shared_classes(&self, field: &Field) -> bool {
        let exists = |name: &&str| self.diff.tables.new.classes.iter().any(|it| it.name == *name);
        self.diff.lists(field).any(|lists| lists.only(End::Old).iter().any(exists))
    }
}
