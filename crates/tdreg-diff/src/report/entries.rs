//! Entries that come, go or are renamed.

use tdreg_tables::{CalleeSavedId, ClassId, Id, PressureSetId, RegId};

use super::phrase::{Change, Noun, Phrase, Tone};
use super::{Findings, Part, Subject};
use crate::both::{Both, End};
use crate::diff::Table;

impl Findings<'_> {
    pub(super) fn note_lists(&mut self) {
        for list in &self.diff.lists {
            let table = list.table;
            if table == Table::Reserved {
                self.note_reservations();
                continue;
            }
            let pairing = &self.diff.pairings[table];
            pairing.only(End::New).for_each(|at| self.note_added(table, at));
            for at in pairing.only(End::Old) {
                let subject = self.written.subject(table, End::Old, at);
                self.note(subject.part, &subject, Change::Removed, Change::Removed.summary());
            }
            pairing.renamed().for_each(|at| self.note_renamed(table, at));
            self.note_fields(list);
        }
        self.note_lattice();
    }

    fn note_added(&mut self, table: Table, at: usize) {
        let subject = self.written.subject(table, End::New, at);
        let tables = self.diff.tables.new;
        let new = Change::Added.summary();
        let with = |new: Phrase, registers: &[RegId]| {
            let names = registers.iter().map(|&register| &tables.registers[register].name);
            if registers.is_empty() { new } else { new.words(", with ").names(Tone::Gained, names) }
        };
        let predicate = match subject.noun {
            Noun::Entry(Table::Classes) => with(new, &tables.classes[ClassId::at(at)].order),
            Noun::Entry(Table::CalleeSaved) => {
                with(new, &tables.callee_saved[CalleeSavedId::at(at)].save_list)
            }
            Noun::Entry(Table::PressureSets) => {
                let limit = tables.pressure_sets[PressureSetId::at(at)].limit;
                new.words(", with limit ").names(Tone::Gained, [limit.to_string()])
            }
            _ => new,
        };
        self.note(subject.part, &subject, Change::Added, predicate);
    }

    fn note_renamed(&mut self, table: Table, at: Both<usize>) {
        let Both { old, new } = Both::from_fn(|end| self.written.subject(table, end, at[end]));
        match (old.part, new.part) {
            (Part::Derived, Part::Written) => {
                let predicate = Change::Added.summary().words(", in place of the inferred ");
                self.note(new.part, &new, Change::Added, predicate.names(Tone::Lost, old.name));
            }
            (Part::Written, Part::Derived) => {
                let predicate = Change::Removed.summary().words(", and is now inferred as ");
                self.note(old.part, &old, Change::Removed, predicate.names(Tone::Gained, new.name));
            }
            _ => {
                let predicate =
                    Change::Renamed.summary().words(" to ").names(Tone::Gained, new.name);
                self.note(new.part, &Subject { name: old.name, ..new }, Change::Renamed, predicate);
            }
        }
    }
}
