//! Registers that become reserved, or stop being so.

use std::iter;

use tdreg_model::Reservation;
use tdreg_tables::{RegId, Tables};

use super::phrase::{Change, Forms, Tone};
use super::{Findings, Part, Subject};
use crate::both::End;
use crate::diff::Table;

const RESERVED: Forms = Forms("becomes reserved", "become reserved");
const RELEASED: Forms = Forms("is no longer reserved", "are no longer reserved");

impl Findings<'_> {
    pub(super) fn note_reservations(&mut self) {
        for end in [End::New, End::Old] {
            let others = self.diff.tables[end.other()];
            for (condition, registers) in reserved_sets(self.diff.tables[end]) {
                let other = reserved_sets(others).find(|(it, _)| *it == condition);
                let on_other_side = |&register: &RegId| {
                    let twin = self.diff.twin(Table::Registers, end, register);
                    twin.zip(other).is_some_and(|(twin, (_, set))| set.binary_search(&twin).is_ok())
                };
                let only: Vec<_> =
                    registers.iter().copied().filter(|it| !on_other_side(it)).collect();
                self.note_reserved(end, condition, &only);
                if let (Some(name), None, []) = (condition, other, registers) {
                    self.note_empty_condition(end, name);
                }
            }
        }
    }

    /// Notes the `registers`, ascending, that only side `end` reserves under `condition`.
    fn note_reserved(&mut self, end: End, condition: Option<&str>, registers: &[RegId]) {
        let change = Change::Other(if end == End::New { RESERVED } else { RELEASED });
        let mut said = change.summary();
        if let Some(condition) = condition {
            said = said.words(" when ").names(Tone::Neutral, [condition]);
        }
        let origins = self.written.sides[end].origins.as_ref();
        let declared = origins.iter().flat_map(|origins| &origins.reservations);
        let declared: Vec<_> = declared.filter(|it| it.condition.as_deref() == condition).collect();
        let causes = self.causes(end, &declared, registers);
        for &register in registers {
            let subject = self.written.subject(Table::Registers, end, register.position());
            let twin = self.diff.twin(Table::Registers, end, register);
            let always_reserved = &self.diff.tables[end.other()].reserved;
            // A condition adds nothing to a register that is reserved in any case.
            let is_moot = condition.is_some()
                && self.diff.tables[end].reserved.binary_search(&register).is_ok()
                && twin.is_some_and(|twin| always_reserved.binary_search(&twin).is_ok());
            if twin.is_some() && !is_moot {
                self.note_hazard(&Subject { noun: subject.noun.general(), ..subject }, change);
            } else if twin.is_none() && end == End::Old {
                continue;
            }
            match causes.iter().find(|(_, caused)| caused.binary_search(&register).is_ok()) {
                Some((Reservation { span, reason, .. }, _)) => {
                    let mut said = said.clone();
                    if end == End::New && !reason.is_empty() {
                        said = said.words(": ").names(Tone::Neutral, [reason]);
                    }
                    let is_ours = self.written.sides[end].sources[span.file].built_in;
                    let part = if is_ours { Part::Derived } else { Part::Written };
                    self.note(part, &Subject { span: Some(*span), ..subject }, change, said);
                }
                None if origins.is_none() => {
                    self.note(Part::Written, &subject, change, said.clone())
                }
                None => self.note(Part::Derived, &subject, change, said.clone()),
            }
        }
    }

    /// Each edited declaration, with the registers that the edit is about: those of `registers`
    /// that it lists, or, if only its extent is new, all that it reaches. Ascending.
    fn causes<'r>(
        &self,
        end: End,
        declared: &[&'r Reservation],
        registers: &[RegId],
    ) -> Vec<(&'r Reservation, Vec<RegId>)> {
        let Some(others) = &self.written.sides[end.other()].origins else {
            return declared.iter().map(|&it| (it, listed_among(it, registers))).collect();
        };
        let cause = |&declaration: &&'r Reservation| {
            let listed =
                declaration.listed.iter().map(|&it| self.diff.twin(Table::Registers, end, it));
            let extent_differs = others.reservations.iter().any(|other| {
                other.condition == declaration.condition
                    && other.extent != declaration.extent
                    && listed.clone().eq(other.listed.iter().copied().map(Some))
            });
            let reached = extent_differs.then(|| declaration.registers.clone());
            (declaration, reached.unwrap_or_else(|| listed_among(declaration, registers)))
        };
        declared.iter().map(cause).collect()
    }

    fn note_empty_condition(&mut self, end: End, name: &str) {
        let subject = Subject { name: Some(name), ..self.written.subject(Table::Reserved, end, 0) };
        let change = if end == End::New { Change::Added } else { Change::Removed };
        self.note(Part::Written, &subject, change, change.summary());
    }
}

fn listed_among(declaration: &Reservation, registers: &[RegId]) -> Vec<RegId> {
    let mut listed = declaration.listed.clone();
    listed.retain(|register| registers.binary_search(register).is_ok());
    listed.sort_unstable();
    listed
}

fn reserved_sets(tables: &Tables) -> impl Iterator<Item = (Option<&str>, &[RegId])> {
    let conditional = tables.conditions.iter().map(|it| (Some(&*it.name), &*it.registers));
    iter::once((None, &*tables.reserved)).chain(conditional)
}
