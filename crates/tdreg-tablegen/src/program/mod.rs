//! What a description declares, and the shapes that its records will have.
//!
//! One quick pass over the top-level statements registers names and notes who uses which class.
//! A class's [`Body`] and a statement's [`Plan`] are worked out the first time they are needed.

mod body;
mod builder;
mod calls;
mod declare;
mod fields;
mod plan;
mod resolve;
mod scope;
mod templates;

use std::cell::Cell;

pub(crate) use self::body::{Body, Effect, Parent};
pub(crate) use self::declare::Declarations;
pub(crate) use self::fields::{Assignment, Declared, Field, Hint, Mode, Symbol};
pub(crate) use self::plan::{DefSite, DefmSite, Plan};
pub(crate) use self::scope::{Binding, Role, Scope, Variable, redefined};
pub(crate) use self::templates::{Class, Multiclass, Use, User};
use crate::Record;
use crate::heap::Chain;
use crate::lower::Code;
use crate::syntax::ast;

/// A top-level statement's number, in source order. What is inside a top-level `let` or `defset`
/// counts as top-level too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(pub u32);

/// A moment in the order in which records are defined. From it, only earlier ones can be seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub item: ItemId,
    /// Counts from 1 within the item.
    pub serial: u32,
}

impl Place {
    pub const END: Self = Self::before(ItemId(u32::MAX));

    pub const fn before(item: ItemId) -> Self {
        Self { item, serial: 0 }
    }
}

pub(crate) struct Item<'a> {
    pub id: ItemId,
    pub kind: ItemKind<'a>,
    /// A statement has these from the moment that its expansion begins.
    pub plans: Cell<Option<&'a [Plan<'a>]>>,
    pub is_checked: Cell<bool>,
    /// The records that it has defined so far.
    pub records: Cell<Chain<'a, Record<'a>>>,
}

impl Item<'_> {
    pub fn is_started(&self) -> bool {
        self.plans.get().is_some()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ItemKind<'a> {
    /// A statement that is carried out: `def`, `defm`, `foreach`, `if`, `assert` or `dump`.
    Statement(&'a ast::Statement<'a>, Scope<'a>),
    Class(&'a Class<'a>),
    Multiclass(&'a Multiclass<'a>),
    /// The value of a `defvar`, `defset` or `let`.
    Value(&'a Code<'a>),
}
