//! Answers in text.

mod class;
mod diagram;
mod index;
mod membership;
mod register;
mod relations;
mod summary;

use tdreg_tables::CalleeSavedId;

use crate::words::count;
use crate::{Explainer, Page, Subject};

impl Explainer<'_> {
    /// Everything about one subject.
    pub fn describe(&self, subject: Subject) -> Page {
        match subject {
            Subject::Register(register) => self.register(register),
            Subject::Class(class) => self.class(class),
            Subject::Index(index) => self.index(index),
            Subject::CalleeSaved(set) => self.callee_saved(set),
        }
    }

    /// How two subjects relate.
    pub fn relate(&self, a: Subject, b: Subject) -> Page {
        use Subject::{CalleeSaved, Class, Index, Register};
        match (a, b) {
            (Index(a), Index(b)) => self.two_indices(a, b),
            _ if a == b => self.describe(a),
            (Register(a), Register(b)) => self.two_registers(a, b),
            (Register(register), Class(class)) => self.register_and_class(register, class),
            (Register(register), Index(index)) => self.register_and_index(register, index),
            (Register(register), CalleeSaved(set)) => self.register_and_callee_saved(register, set),
            (Class(a), Class(b)) => self.two_classes(a, b),
            (Class(class), Index(index)) => self.class_and_index(class, index),
            (Class(class), CalleeSaved(set)) => self.class_and_callee_saved(class, set),
            (Index(index), CalleeSaved(set)) => self.index_and_callee_saved(index, set),
            (CalleeSaved(a), CalleeSaved(b)) => self.two_callee_saved(a, b),
            (Class(_) | Index(_) | CalleeSaved(_), _) => self.relate(b, a),
        }
    }

    fn callee_saved(&self, id: CalleeSavedId) -> Page {
        let set = &self.tables.callee_saved[id];
        let saved = count(set.save_list.len(), "register");
        let mut page = self.page(format!("callee-saved set {}, {saved}", set.name));
        page.text("defined", self.place(self.origins.callee_saved[id].span));
        page.counted("saves", self.sequence(set.save_list.iter().copied()));
        let others = set.preserved.iter().filter(|register| !set.save_list.contains(register));
        page.counted("also preserves", self.set(others.copied()));
        page
    }
}
