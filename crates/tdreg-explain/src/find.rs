//! From a name as people type it to what it names.

use std::cmp::Reverse;

use tdreg_source::{Diagnostic, Result};
use tdreg_tables::{CalleeSavedId, ClassId, IndexId, RegId};

use crate::Explainer;

/// The code of the error for a name that the description does not have.
pub const UNKNOWN_NAME: &str = "unknown-name";

/// How many names that merely contain the wanted one are suggested.
const MOST_PARTIAL_MATCHES: usize = 5;

/// Something that can be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A register.
    Register(RegId),
    /// A register class.
    Class(ClassId),
    /// A sub-register index.
    Index(IndexId),
    /// A callee-saved set.
    CalleeSaved(CalleeSavedId),
}

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// What it most likely means.
    pub subject: Subject,
    /// What else it fits as well.
    pub others: Vec<Subject>,
}

impl<'a> Explainer<'a> {
    /// Looks a name up: as it is spelled, then in any letter case, then among assembly names.
    ///
    /// MIR's `$exec_lo`, `%0:sreg_32` and `%subreg.sub0` and assembly's `%rax` are understood.
    pub fn find(&self, typed: &str) -> Result<Found> {
        let (name, is_kind) = strip_sigil(typed);
        let same = |known: &str| known.eq_ignore_ascii_case(name);
        let in_assembly = |known: &str| same(known) || known.eq_ignore_ascii_case(typed);
        let tests: [&dyn Fn(Subject) -> bool; 3] = [
            &|subject| self.name(subject) == typed || self.is_shortened_to(subject, typed),
            &|subject| is_kind(subject) && same(self.name(subject)),
            &|subject| self.assembly_names(subject).any(in_assembly),
        ];
        let found = tests.into_iter().find_map(|fits| {
            let mut others: Vec<_> = self.subjects().filter(|&subject| fits(subject)).collect();
            others.sort_by_key(|&subject| self.rank(subject));
            (!others.is_empty()).then(|| Found { subject: others.remove(0), others })
        });
        found.ok_or_else(|| self.unknown(typed, name))
    }

    /// Gives diagrams and bit positions in the hardware mode of this name.
    pub fn set_mode(&mut self, name: &str) -> Result<()> {
        let modes = &self.tables.hw_modes;
        let exact = modes.entries().find(|(_, mode)| *mode == name);
        let found = exact.or_else(|| modes.entries().find(|(_, it)| it.eq_ignore_ascii_case(name)));
        (self.mode, _) = found.ok_or_else(|| {
            Diagnostic::error(UNKNOWN_NAME, format!("no hardware mode is named `{name}`"))
                .help(format!("the modes are `{}`", modes.join("`, `")))
        })?;
        Ok(())
    }

    /// The subject's name in the description.
    pub fn name(&self, subject: Subject) -> &'a str {
        match subject {
            Subject::Register(id) => &self.tables.registers[id].name,
            Subject::Class(id) => &self.tables.classes[id].name,
            Subject::Index(id) => &self.tables.sub_reg_indices[id].name,
            Subject::CalleeSaved(id) => &self.tables.callee_saved[id].name,
        }
    }

    fn subjects(&self) -> impl Iterator<Item = Subject> {
        (self.tables.registers.ids().map(Subject::Register))
            .chain(self.tables.classes.ids().map(Subject::Class))
            .chain(self.tables.sub_reg_indices.ids().map(Subject::Index))
            .chain(self.tables.callee_saved.ids().map(Subject::CalleeSaved))
    }

    fn is_shortened_to(&self, subject: Subject, typed: &str) -> bool {
        !typed.is_ascii()
            && matches!(subject, Subject::Register(id) if self.register_name(id) == typed)
    }

    fn assembly_names(&self, subject: Subject) -> impl Iterator<Item = &'a str> + use<'a> {
        let register = match subject {
            Subject::Register(id) => Some(&self.tables.registers[id]),
            _ => None,
        };
        let names = register
            .into_iter()
            .flat_map(|register| register.alt_names.iter().flatten().chain([&register.asm_name]));
        names.map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Where registers share a name, it means the whole register: no part of it, and no tuple.
    fn rank(&self, subject: Subject) -> impl Ord + use<> {
        match subject {
            Subject::Register(id) => {
                let register = &self.tables.registers[id];
                (register.units.len(), Reverse(register.sub_regs.len()))
            }
            _ => (usize::MAX, Reverse(0)),
        }
    }

    fn unknown(&self, typed: &str, name: &str) -> Diagnostic {
        let target = &self.tables.target;
        let message = format!("{target} has no register, class or index named `{typed}`");
        let error = Diagnostic::error(UNKNOWN_NAME, message);
        let mut error = error.suggest(name, self.subjects().map(|subject| self.name(subject)));
        if error.help.is_empty() {
            error = error.suggest(name, self.subjects().flat_map(|it| self.assembly_names(it)));
        }
        let wanted = name.to_lowercase();
        let names = self.subjects().map(|subject| self.name(subject));
        let mut longer: Vec<_> = names.filter(|it| it.to_lowercase().contains(&wanted)).collect();
        longer.sort_by_key(|name| name.len());
        longer.truncate(MOST_PARTIAL_MATCHES);
        if error.help.is_empty() && !longer.is_empty() {
            return error.help(format!("it is part of `{}`", longer.join("`, `")));
        }
        error
    }
}

/// The name without MIR's or assembly's marks, and a test for what those marks allow it to be.
fn strip_sigil(typed: &str) -> (&str, fn(Subject) -> bool) {
    if let Some((_, index)) = typed.rsplit_once('.') {
        (index, |subject| matches!(subject, Subject::Index(_)))
    } else if let Some((_, class)) = typed.rsplit_once(':').filter(|_| !typed.contains('[')) {
        (class, |subject| matches!(subject, Subject::Class(_)))
    } else if let Some(register) = typed.strip_prefix(['$', '%']) {
        (register, |subject| matches!(subject, Subject::Register(_)))
    } else {
        (typed, |_| true)
    }
}
