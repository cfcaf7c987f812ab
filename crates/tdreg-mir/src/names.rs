//! A target's names as MIR spells them.

use std::fmt::{self, Display, Write};

use tdreg_runtime::{CalleeSavedId, ClassId, IndexId, InstrId, RegId, RegInfo};
use tdreg_source::{Diagnostic, Result};
use tdreg_verify::Pseudos;

use crate::cursor::Cursor;
use crate::function::RegKind;

/// Translates between a target's tables and the names in MIR, which are in lower case.
pub struct Names<'a> {
    pub(crate) info: &'a RegInfo<'a>,
    pub(crate) pseudos: Pseudos,
}

/// A name as MIR spells it.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    sigil: &'static str,
    name: &'a str,
}

impl<'a> Names<'a> {
    /// The names of a target, whose tables must hold every instruction that will be read.
    pub fn new(info: &'a RegInfo<'a>) -> Self {
        Self { info, pseudos: Pseudos::new(info) }
    }

    /// A register, with its `$`.
    pub fn reg(&self, reg: RegId) -> Name<'a> {
        Name { sigil: "$", name: self.info.reg_name(reg) }
    }

    /// A class.
    pub fn class(&self, class: ClassId) -> Name<'a> {
        Name { sigil: "", name: self.info.class_name(class) }
    }

    /// A sub-register index.
    pub fn index(&self, index: IndexId) -> Name<'a> {
        Name { sigil: "", name: self.info.index_name(index) }
    }

    /// A register mask.
    pub fn mask(&self, set: CalleeSavedId) -> Name<'a> {
        Name { sigil: "", name: self.info.callee_saved_name(set) }
    }

    pub(crate) fn read_reg(&self, cursor: &mut Cursor) -> Result<RegId> {
        if cursor.peek() != Some(b'$') {
            return Err(cursor.expected("a register"));
        }
        let all = || self.info.regs().map(|reg| self.reg(reg));
        self.read(cursor, "register", |name| self.info.find_reg(&name[1..]), all)
    }

    pub(crate) fn read_index(&self, cursor: &mut Cursor) -> Result<IndexId> {
        let all = || self.info.indices().map(|index| self.index(index));
        self.read(cursor, "sub-register index", |name| self.info.find_index(name), all)
    }

    pub(crate) fn read_mask(&self, cursor: &mut Cursor) -> Result<CalleeSavedId> {
        let all = || self.info.callee_saved_sets().map(|set| self.mask(set));
        self.read(cursor, "register mask", |name| self.info.find_callee_saved(name), all)
    }

    pub(crate) fn read_class_or_bank(&self, cursor: &mut Cursor) -> Result<RegKind> {
        let find = |name: &str| match self.info.find_class(name) {
            Some(class) => Some(RegKind::Class(class)),
            None => {
                (name == "_" || self.info.find_bank(name).is_some()).then_some(RegKind::Generic)
            }
        };
        self.read(cursor, "class or bank", find, || self.info.classes().map(|it| self.class(it)))
    }

    pub(crate) fn read_opcode(&self, cursor: &mut Cursor) -> Result<InstrId> {
        let all = || self.info.instrs().map(|instr| self.info.instr_name(instr));
        self.read(cursor, "instruction", |name| self.info.find_instr(name), all)
    }

    #[inline]
    fn read<T, All: Iterator<Item: Display>>(
        &self,
        cursor: &mut Cursor,
        what: &str,
        find: impl FnOnce(&str) -> Option<T>,
        all: impl FnOnce() -> All,
    ) -> Result<T> {
        let start = cursor.at;
        let name = cursor.name();
        if name.is_empty() {
            return Err(cursor.expected(&format!("the {what}'s name")));
        }
        find(name).ok_or_else(|| {
            let all: Vec<_> = all().map(|name| name.to_string()).collect();
            Diagnostic::error(
                "unknown-name",
                format!("{} has no {what} `{name}`", self.info.name()),
            )
            .at(cursor.since(start))
            .suggest(name, all.iter().map(String::as_str))
        })
    }
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.sigil)?;
        self.name.chars().try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))
    }
}
