//! A field, as a class or record has it before anything is computed.

use std::cell::{Cell, OnceCell};

use crate::lower::Code;
use crate::syntax::ast::{self, Name};
use crate::types::Type;
use crate::{Records, Value};

/// A field's name, as a number that is quick to search for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol(pub u32);

impl Symbol {
    #[inline]
    pub(super) fn filter_bit(self) -> u64 {
        1 << (self.0 % u64::BITS)
    }
}

/// Where a field was found last time. Related classes mostly have it at the same index.
#[derive(Default)]
pub(crate) struct Hint(pub(super) Cell<usize>);

#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub symbol: Symbol,
    /// Orders fields as they were declared.
    pub position: u32,
    /// The frame, among its body's, that the assignment is computed in.
    pub frame: u32,
    /// The first declaration, which settles the type.
    pub declared: &'a Declared<'a>,
    /// The last assignment, which settles the value.
    pub assignment: &'a Assignment<'a>,
}

pub(crate) struct Declared<'a> {
    pub symbol: Symbol,
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub may_be_unresolved: bool,
    pub hint: Hint,
    /// The value that stands for the field itself.
    pub reference: OnceCell<Value<'a>>,
}

pub(crate) struct Assignment<'a> {
    pub name: Name<'a>,
    /// The declaration that was in force. Of two parents that declare a field, the later gives the
    /// assignment and the earlier the declaration.
    pub declared: &'a Declared<'a>,
    pub code: &'a Code<'a>,
    pub mode: Mode<'a>,
    /// The assignment that this one amends, and how many frames earlier that is computed.
    pub amends: Option<(&'a Assignment<'a>, u32)>,
    /// Where its frame keeps the result. A literal needs no slot.
    pub slot: Option<u32>,
}

pub(crate) enum Mode<'a> {
    Replace,
    Append,
    Prepend,
    /// The bits as written, and as indices that start with the least significant.
    Bits(&'a [ast::Range<'a>], OnceCell<&'a [u32]>),
}

impl<'a> Records<'a> {
    pub(crate) fn symbol(&self, name: &'a str) -> Symbol {
        let mut symbols = self.symbols.borrow_mut();
        let next = Symbol(symbols.len() as u32);
        *symbols.entry(name).or_insert(next)
    }

    /// The symbol for `name`, if any body built so far has such a field.
    #[inline]
    pub(crate) fn known_symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.borrow().get(name).copied()
    }
}

/// Where `symbol` is, or belongs, in `fields`, which are sorted by it.
#[inline]
pub(super) fn search(fields: &[Field<'_>], symbol: Symbol) -> Result<usize, usize> {
    fields.binary_search_by(|field| field.symbol.0.cmp(&symbol.0))
}
