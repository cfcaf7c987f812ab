//! What names mean at a point in the source.
//!
//! Variables live in frames: one for each instance of a class or multiclass, each record body, and
//! each turn of a loop. A [`Scope`] says which frame and slot a name stands for.

use std::cell::OnceCell;

use tdreg_source::{Diagnostic, Result, Span};

use super::{Body, Class, ItemId};
use crate::heap::{Chain, Heap};
use crate::lower::{Code, Source};
use crate::syntax::ast::{self, Name};
use crate::types::Type;

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub bindings: Chain<'a, Binding<'a>>,
    /// The `let ... in` assignments in force, with the variables that hold their values.
    pub lets: Chain<'a, (&'a ast::Let<'a>, &'a Variable<'a>)>,
    /// The variables of the `foreach` statements around it.
    pub loops: Chain<'a, &'a Variable<'a>>,
    pub item: ItemId,
    /// How many frames enclose it.
    pub depth: u32,
    /// The fields before this position are declared by now.
    pub fields: u32,
    pub in_multiclass: bool,
    pub in_record: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Binding<'a> {
    Variable(&'a Variable<'a>),
    /// The fields of the class or record being defined.
    Fields(&'a OnceCell<&'a Body<'a>>),
    /// `NAME` in a class.
    RecordName(&'a Class<'a>),
    /// The name of the record being defined, and its parents.
    Itself(Name<'a>, &'a [&'a Class<'a>]),
}

pub(crate) struct Variable<'a> {
    pub name: Name<'a>,
    /// The depth of its frame. At 0 it has none, and its value is the same everywhere.
    pub depth: u32,
    pub slot: u32,
    pub role: Role<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    Parameter {
        ty: Type<'a>,
        default: Option<&'a Code<'a>>,
    },
    Defined(&'a Code<'a>),
    /// It runs over this list.
    Element(&'a Code<'a>),
    /// An operator such as `!foreach` sets it.
    Bound(Type<'a>),
    /// `NAME` in a multiclass.
    DefmName,
}

impl<'a> Scope<'a> {
    pub const TOP: Self = Self {
        bindings: Chain::EMPTY,
        lets: Chain::EMPTY,
        loops: Chain::EMPTY,
        item: ItemId(0),
        depth: 0,
        fields: 0,
        in_multiclass: false,
        in_record: false,
    };

    /// Inside a new frame.
    #[must_use]
    pub fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn bind(&mut self, heap: &Heap<'a>, binding: Binding<'a>) {
        self.bindings = self.bindings.push(heap, binding);
    }

    /// Binds `name` to `slot` of the innermost frame.
    pub fn declare(
        &mut self,
        heap: &Heap<'a>,
        name: Name<'a>,
        slot: u32,
        role: Role<'a>,
    ) -> &'a Variable<'a> {
        let variable = heap.alloc(Variable { name, depth: self.depth, slot, role });
        self.bind(heap, Binding::Variable(variable));
        variable
    }

    /// Declares a `defvar` in the block whose first scope was `block`.
    pub fn define(
        &mut self,
        heap: &Heap<'a>,
        block: Self,
        name: Name<'a>,
        slot: u32,
        code: &'a Code<'a>,
    ) -> Result<()> {
        self.check_unbound(heap, block, name)?;
        self.declare(heap, name, slot, Role::Defined(code));
        Ok(())
    }

    /// Checks that the block whose first scope was `block` has no `defvar` of this name.
    pub fn check_unbound(&self, heap: &Heap<'a>, block: Self, name: Name<'a>) -> Result<()> {
        let is_local = |binding: &&Binding<'a>| {
            !block.bindings.first().is_some_and(|outer| std::ptr::eq(outer, *binding))
        };
        for binding in self.bindings.take_while(is_local) {
            heap.spend(1)?;
            if let Binding::Variable(earlier) = binding
                && earlier.name.text == name.text
            {
                return Err(redefined("variable", name, earlier.name.span));
            }
        }
        Ok(())
    }

    /// Puts a `let ... in` assignment in force. Its value is computed once for all that it covers.
    pub fn assign(
        &mut self,
        heap: &Heap<'a>,
        assignment: &'a ast::Let<'a>,
        slot: u32,
    ) -> &'a Code<'a> {
        let code = Code::new(heap, Source::Value(&assignment.value), *self, Type::Any);
        let role = Role::Defined(code);
        let variable =
            heap.alloc(Variable { name: assignment.name, depth: self.depth, slot, role });
        self.lets = self.lets.push(heap, (assignment, variable));
        code
    }
}

impl<'a> Variable<'a> {
    /// What computes it where no value is given for it.
    #[inline]
    pub fn code(&self) -> Option<&'a Code<'a>> {
        match self.role {
            Role::Parameter { default, .. } => default,
            Role::Defined(code) => Some(code),
            Role::Element(_) | Role::Bound(_) | Role::DefmName => None,
        }
    }
}

pub(crate) fn redefined(what: &str, name: Name<'_>, earlier: Span) -> Diagnostic {
    Diagnostic::error("redefined", format!("the {what} `{}` is already defined", name.text))
        .at(name.span)
        .label(earlier, "the earlier one is here")
}
