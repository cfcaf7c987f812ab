//! A target's names as MIR spells them.

use std::fmt::{self, Display, Write};

use tdreg_runtime::{CalleeSavedId, ClassId, IndexId, InstrId, RegId, RegInfo};
use tdreg_source::{Diagnostic, Result, Sources};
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

    /// Adds likely spellings to the first few errors about unknown names. Each takes a search through
    /// all names of its sort, which a file for another target would otherwise need on every line.
    pub fn suggest(&self, errors: &mut [Diagnostic], sources: &Sources) {
        const MOST_SEARCHES: usize = 20;
        let unknown = errors.iter_mut().filter_map(|error| {
            Some((
                Sort::ALL.into_iter().find(|sort| sort.code() == error.code)?,
                error.span?,
                error,
            ))
        });
        for (sort, span, error) in unknown.take(MOST_SEARCHES) {
            let all = self.all(sort);
            *error = error.clone().suggest(sources.text(span), all.iter().map(String::as_str));
        }
    }

    pub(crate) fn read_reg(&self, cursor: &mut Cursor) -> Result<RegId> {
        if cursor.peek() != Some(b'$') {
            return Err(cursor.expected("a register"));
        }
        self.read(cursor, Sort::Register, |name| self.info.find_reg(&name[1..]))
    }

    pub(crate) fn read_index(&self, cursor: &mut Cursor) -> Result<IndexId> {
        self.read(cursor, Sort::Index, |name| self.info.find_index(name))
    }

    pub(crate) fn read_mask(&self, cursor: &mut Cursor) -> Result<CalleeSavedId> {
        self.read(cursor, Sort::Mask, |name| self.info.find_callee_saved(name))
    }

    pub(crate) fn read_class_or_bank(&self, cursor: &mut Cursor) -> Result<RegKind> {
        self.read(cursor, Sort::Class, |name| match self.info.find_class(name) {
            Some(class) => Some(RegKind::Class(class)),
            None => {
                (name == "_" || self.info.find_bank(name).is_some()).then_some(RegKind::Generic)
            }
        })
    }

    pub(crate) fn read_opcode(&self, cursor: &mut Cursor) -> Result<InstrId> {
        self.read(cursor, Sort::Instruction, |name| self.info.find_instr(name))
    }

    #[inline]
    fn read<T>(
        &self,
        cursor: &mut Cursor,
        sort: Sort,
        find: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let start = cursor.at;
        let name = cursor.name();
        if name.is_empty() {
            return Err(cursor.expected(&format!("the {}'s name", sort.noun())));
        }
        find(name).ok_or_else(|| {
            let message = format!("{} has no {} `{name}`", self.info.name(), sort.noun());
            Diagnostic::error(sort.code(), message).at(cursor.since(start))
        })
    }

    fn all(&self, sort: Sort) -> Vec<String> {
        let info = self.info;
        match sort {
            Sort::Register => info.regs().map(|it| self.reg(it).to_string()).collect(),
            Sort::Index => info.indices().map(|it| self.index(it).to_string()).collect(),
            Sort::Mask => info.callee_saved_sets().map(|it| self.mask(it).to_string()).collect(),
            Sort::Class => info.classes().map(|it| self.class(it).to_string()).collect(),
            Sort::Instruction => info.instrs().map(|it| info.instr_name(it).into()).collect(),
        }
    }
}

/// What a name stands for.
#[derive(Clone, Copy)]
enum Sort {
    Register,
    Index,
    Mask,
    Class,
    Instruction,
}

impl Sort {
    const ALL: [Self; 5] =
        [Self::Register, Self::Index, Self::Mask, Self::Class, Self::Instruction];

    fn noun(self) -> &'static str {
        match self {
            Self::Register => "register",
            Self::Index => "sub-register index",
            Self::Mask => "register mask",
            Self::Class => "class or bank",
            Self::Instruction => "instruction",
        }
    }

    fn code(self) -> &'static str {
        match self {
            Self::Register => "unknown-register",
            Self::Index => "unknown-sub-register",
            Self::Mask => "unknown-mask",
            Self::Class => "unknown-class",
            Self::Instruction => "unknown-instruction",
        }
    }
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.sigil)?;
        self.name.chars().try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))
    }
}
