//! Classes and multiclasses.

use std::cell::{Cell, OnceCell};
use std::ptr;

use tdreg_source::Span;

use super::{Body, Item, ItemId, Place, Plan, Scope, Variable};
use crate::heap::Chain;
use crate::syntax::ast;
use crate::types::Type;

pub(crate) struct Class<'a> {
    pub name: &'a str,
    /// Its place among all classes.
    pub index: usize,
    pub declared: ItemId,
    /// The latest first. There are several only where the class was declared ahead.
    pub definitions: Cell<Chain<'a, Definition<'a>>>,
    /// Each of its superclasses once, and then itself.
    pub lineage: Cell<&'a [&'a Class<'a>]>,
    pub uses: Cell<Chain<'a, Use<'a>>>,
}

pub(crate) struct Definition<'a> {
    pub ast: &'a ast::Class<'a>,
    pub scope: Scope<'a>,
    pub body: OnceCell<&'a Body<'a>>,
}

pub(crate) struct Multiclass<'a> {
    pub ast: &'a ast::Multiclass<'a>,
    pub scope: Scope<'a>,
    pub parameters: OnceCell<(&'a [&'a Variable<'a>], Scope<'a>)>,
    /// What a `defm` carries out, and how many slots that needs.
    pub plans: OnceCell<(&'a [Plan<'a>], u32)>,
    pub uses: Cell<Chain<'a, Use<'a>>>,
}

/// A mention of a class or multiclass that can lead to records of it.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    pub user: User<'a>,
    /// Whether it is `Class<1>` in a value, rather than a parent.
    pub inline: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum User<'a> {
    Class(&'a Class<'a>),
    Multiclass(&'a Multiclass<'a>),
    Item(&'a Item<'a>),
}

impl<'a> Class<'a> {
    #[inline]
    pub fn lineage(&self) -> &'a [&'a Class<'a>] {
        self.lineage.get()
    }

    /// The type of its records.
    pub fn ty(&self) -> Type<'a> {
        Type::Record(self.alone())
    }

    pub fn alone(&self) -> &'a [&'a Class<'a>] {
        &self.lineage()[self.lineage().len() - 1..]
    }

    pub fn span(&self) -> Span {
        self.definition(Place::END.item).ast.name.span
    }

    /// Whether `class` is this one or derives from it.
    #[inline]
    pub fn covers(&self, class: &Self) -> bool {
        class.lineage().iter().any(|&ancestor| ptr::eq(ancestor, self))
    }

    #[inline]
    pub fn covers_any(&self, classes: &[&Self]) -> bool {
        classes.iter().any(|class| self.covers(class))
    }

    /// The definition that is in force at `item`.
    pub fn definition(&self, item: ItemId) -> &'a Definition<'a> {
        let mut definitions = self.definitions.get();
        definitions.find(|definition| definition.scope.item <= item).expect("the class is visible")
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl<'a> User<'a> {
    /// The item that declares it, which no other user has.
    pub fn item(self) -> ItemId {
        match self {
            Self::Class(class) => class.declared,
            Self::Multiclass(multiclass) => multiclass.scope.item,
            Self::Item(item) => item.id,
        }
    }

    pub fn uses(self) -> Chain<'a, Use<'a>> {
        match self {
            Self::Class(class) => class.uses.get(),
            Self::Multiclass(multiclass) => multiclass.uses.get(),
            Self::Item(_) => Chain::EMPTY,
        }
    }
}
