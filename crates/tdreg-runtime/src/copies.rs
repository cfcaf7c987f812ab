//! How values move between classes.

use crate::flat::{Column, Items, Lists, Names, tables};
use crate::id::ids;
use crate::{ClassId, Id, Ids, ModeId, RegInfo};

tables! {
    /// Read in the order in which `flat/copies.rs` in tdreg-tables writes them.
    pub(crate) struct Copies<'a> {
        rule_sources: Lists<'a, ClassId>,
        rule_destinations: Lists<'a, ClassId>,
        /// The position of each rule's variant in [`CopyMethod`], and the class that it may hold.
        rule_methods: Column<'a, (u8, ClassId)>,
        /// Each rule's instruction or reason.
        rule_texts: Lists<'a, u8>,
        file_names: Names<'a>,
        file_classes: Lists<'a, ClassId>,
        pointer_classes: Column<'a, (u16, ClassId)>,
        pointer_conditions: Lists<'a, u8>,
    }
}

/// How a value gets from one class to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyMethod<'a, Class = ClassId> {
    /// With the instruction of this name.
    Instruction(&'a str),
    /// With the instruction of this name, once for each part that it can hold.
    InParts(&'a str),
    /// By way of a register of this class.
    Through(Class),
    /// It cannot, for this reason.
    Impossible(&'a str),
}

impl<'a, Class> CopyMethod<'a, Class> {
    /// The same method, with its class in another form.
    pub fn map<T>(self, convert: impl FnOnce(Class) -> T) -> CopyMethod<'a, T> {
        match self {
            Self::Instruction(name) => CopyMethod::Instruction(name),
            Self::InParts(name) => CopyMethod::InParts(name),
            Self::Through(class) => CopyMethod::Through(convert(class)),
            Self::Impossible(reason) => CopyMethod::Impossible(reason),
        }
    }
}

/// A register file: registers of one kind, at each width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegFileId(pub u16);

impl Id for RegFileId {
    fn at(position: usize) -> Self {
        Self(position as u16)
    }

    fn position(self) -> usize {
        self.0.into()
    }
}

/// # Copies and register files
impl<'a> RegInfo<'a> {
    /// How to copy a member of `from` to a member of `to`, if the description says.
    pub fn copy_method(&self, from: ClassId, to: ClassId) -> Option<CopyMethod<'a>> {
        let Copies { rule_sources, rule_destinations, rule_methods, rule_texts, .. } = &self.copies;
        let rule = (0..rule_methods.len()).find(|&rule| {
            self.is_within(from, rule_sources.get(rule))
                && self.is_within(to, rule_destinations.get(rule))
        })?;
        Some(match rule_methods.get(rule) {
            (0, _) => CopyMethod::Instruction(rule_texts.text(rule)),
            (1, _) => CopyMethod::InParts(rule_texts.text(rule)),
            (2, class) => CopyMethod::Through(class),
            _ => CopyMethod::Impossible(rule_texts.text(rule)),
        })
    }

    /// Every register file.
    pub fn register_files(&self) -> Ids<RegFileId> {
        ids(self.copies.file_names.len())
    }

    /// What the file's registers are called, such as `scalar`.
    pub fn register_file_name(&self, file: RegFileId) -> &'a str {
        self.copies.file_names.get(file.position())
    }

    /// The register file with this name, in any letter case.
    pub fn find_register_file(&self, name: &str) -> Option<RegFileId> {
        self.copies.file_names.find_in_any_case(name)
    }

    /// The register file that holds all of `class`.
    pub fn register_file(&self, class: ClassId) -> Option<RegFileId> {
        let classes = |file: RegFileId| self.copies.file_classes.get(file.position());
        self.register_files().find(|&file| self.is_within(class, classes(file)))
    }

    /// The class of `file` that is as wide as `class`.
    pub fn equivalent_class(
        &self,
        class: ClassId,
        file: RegFileId,
        mode: ModeId,
    ) -> Option<ClassId> {
        let width = self.layout(class, mode).size;
        let mut classes = self.copies.file_classes.get(file.position());
        classes.find(|&candidate| self.layout(candidate, mode).size == width)
    }

    /// The classes that a pointer operand of this kind may have, each with any condition on it.
    pub fn pointer_classes(&self, kind: u16) -> impl Iterator<Item = (ClassId, Option<&'a str>)> {
        let Copies { pointer_classes, pointer_conditions, .. } = &self.copies;
        let rows =
            (0..pointer_classes.len()).filter(move |&row| pointer_classes.get(row).0 == kind);
        rows.map(|row| {
            let condition = pointer_conditions.text(row);
            (pointer_classes.get(row).1, (!condition.is_empty()).then_some(condition))
        })
    }

    /// The conditions that pointer classes depend on, once for each class.
    pub fn pointer_conditions(&self) -> impl Iterator<Item = &'a str> {
        let Copies { pointer_classes, pointer_conditions, .. } = &self.copies;
        let conditions = (0..pointer_classes.len()).map(|row| pointer_conditions.text(row));
        conditions.filter(|condition| !condition.is_empty())
    }

    fn is_within(&self, class: ClassId, mut classes: Items<'a, ClassId>) -> bool {
        classes.any(|outer| self.has_sub_class(outer, class))
    }
}
