//! From expressions to typed [`Node`]s, with names resolved and constants folded.
//!
//! Each expression is lowered by itself, the first time that its value is needed.

mod names;
mod node;
mod operators;
mod ranges;
mod values;

use std::cell::OnceCell;

use tdreg_source::{Diagnostic, Result, Span};

pub(crate) use self::node::{Compound, FieldName, Instance, Node, Operation, Typed};
use self::values::Lowerer;
use crate::heap::Heap;
use crate::program::{Assignment, ItemId, Mode, Role, Scope, Symbol, Variable};
use crate::syntax::ast::{self, Expr, ExprKind};
use crate::types::Type;
use crate::{Records, Value};

/// An expression in its scope.
pub(crate) struct Code<'a> {
    source: Source<'a>,
    pub scope: Scope<'a>,
    /// What its value is converted to.
    target: Type<'a>,
    lowered: OnceCell<Typed<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Value(&'a Expr<'a>),
    /// The value of a `defvar`, whose type must follow from it.
    Variable(&'a Expr<'a>),
    /// The whole value of a field, which must not be that field itself.
    Field(&'a Expr<'a>, Symbol),
    /// The value of a `let ... in`, which the variable holds.
    Shared(&'a Variable<'a>, &'a Expr<'a>),
    /// The name of a `def` or `defm`. In a multiclass, it starts with `NAME` unless it uses that.
    Name(Option<&'a Expr<'a>>, Span),
    /// The records of the items from this one up to the scope's.
    Defset(&'a ast::Defset<'a>, ItemId),
}

impl<'a> Code<'a> {
    #[inline]
    pub fn new(
        heap: &Heap<'a>,
        source: Source<'a>,
        scope: Scope<'a>,
        target: Type<'a>,
    ) -> &'a Self {
        heap.alloc(Self { source, scope, target, lowered: OnceCell::new() })
    }

    pub fn unconverted(&self, heap: &Heap<'a>) -> &'a Self {
        Self::new(heap, self.source, self.scope, Type::Any)
    }

    pub fn span(&self) -> Span {
        match self.source {
            Source::Value(value)
            | Source::Variable(value)
            | Source::Field(value, _)
            | Source::Shared(_, value) => value.span,
            Source::Name(_, span) => span,
            Source::Defset(defset, _) => defset.name.span,
        }
    }

    /// Whether it plainly depends on nothing.
    pub fn is_literal(&self) -> bool {
        use ExprKind::{Binary, Code, Int, List, String, Unset};
        let (Source::Field(value, _) | Source::Shared(_, value)) = self.source else {
            return false;
        };
        matches!(value.kind, Unset | Int(_) | Binary { .. } | String(_) | Code(_) | List([]))
    }

    /// Whether it can serve as a default, which one with a written `?` cannot.
    pub fn is_complete(&self) -> bool {
        fn is_complete(value: &Expr<'_>) -> bool {
            match value.kind {
                ExprKind::Bits(items)
                | ExprKind::List(items)
                | ExprKind::TypedList(&(items, _)) => items.iter().all(is_complete),
                kind => !matches!(kind, ExprKind::Unset),
            }
        }
        matches!(self.source, Source::Value(value) if is_complete(value))
    }
}

impl<'a> Records<'a> {
    #[inline]
    pub(crate) fn lower(&'a self, code: &'a Code<'a>) -> Result<&'a Typed<'a>> {
        match code.lowered.get() {
            Some(lowered) => Ok(lowered),
            None => self.lower_afresh(code),
        }
    }

    #[inline(never)]
    fn lower_afresh(&'a self, code: &'a Code<'a>) -> Result<&'a Typed<'a>> {
        let (lowerer, span) = (Lowerer { records: self, scope: code.scope }, code.span());
        let lowered = self.heap.nested(|| {
            let value = match code.source {
                Source::Value(value) => lowerer.value(value)?,
                Source::Variable(value) => match lowerer.value(value)? {
                    Typed { ty: ty @ Type::List(_), .. }
                        if ty.is_vague() && matches!(value.kind, ExprKind::List(_)) =>
                    {
                        let error =
                            Diagnostic::error("type", "nothing says what this is a list of");
                        return Err(error.help("write the type after it, as in `[]<int>`"));
                    }
                    value => value,
                },
                Source::Field(value, symbol) => match lowerer.value(value)? {
                    Typed { node: Node::OwnField(field), .. } if field.symbol == symbol => {
                        return Err(Diagnostic::error(
                            "unresolved",
                            format!("`{}` cannot be set to itself", field.name.text),
                        ));
                    }
                    value => value,
                },
                Source::Shared(variable, _) => lowerer.variable(variable)?,
                Source::Name(name, _) => lowerer.record_name(name, span)?,
                Source::Defset(_, first) => {
                    Typed::constant(self.defset(first..code.scope.item, code.target)?, code.target)
                }
            };
            let value = lowerer.coerce(value, code.target, span)?;
            Ok(match (value.value(), code.source) {
                (Some(constant), Source::Field(..) | Source::Shared(..)) => {
                    Typed::constant(self.heap.spread(constant, code.target, span)?, value.ty)
                }
                _ => value,
            })
        });
        let lowered = lowered.map_err(|error| error.at(span))?;
        Ok(code.lowered.get_or_init(|| lowered))
    }

    pub(crate) fn type_of(&'a self, variable: &Variable<'a>) -> Result<Type<'a>> {
        Ok(match variable.role {
            Role::Parameter { ty, .. } | Role::Bound(ty) => ty,
            Role::DefmName => Type::String,
            Role::Defined(code) => self.lower(code)?.ty,
            Role::Element(list) => self.lower(list)?.element_type().unwrap_or(Type::Any),
        })
    }

    /// The bits that `assignment` sets, if it sets only some. Checks that its value fits them.
    #[inline]
    pub(crate) fn assigned_bits(
        &'a self,
        assignment: &'a Assignment<'a>,
    ) -> Result<Option<&'a [u32]>> {
        let (Mode::Bits(ranges, indices), Type::Bits(width)) =
            (&assignment.mode, assignment.declared.ty)
        else {
            return Ok(None);
        };
        if let Some(indices) = indices.get() {
            return Ok(Some(indices));
        }
        let (code, name) = (assignment.code, assignment.name);
        let lowerer = Lowerer { records: self, scope: code.scope };
        let bits = lowerer.bit_indices(ranges, width)?;
        let mut sorted = bits.to_vec();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Diagnostic::error(
                "type",
                format!("bit {} of `{}` is set twice", pair[0], name.text),
            )
            .at(name.span));
        }
        lowerer.check_coercion(self.lower(code)?, Type::Bits(bits.len() as u32), code.span())?;
        Ok(Some(indices.get_or_init(|| bits)))
    }

    fn defset(&'a self, items: std::ops::Range<ItemId>, ty: Type<'a>) -> Result<Value<'a>> {
        let Type::List(&element) = ty else {
            return Err(Diagnostic::error("type", format!("a `defset` is a list, not a `{ty}`")));
        };
        let members = self.records_of(items)?;
        if let Some(stray) = members.iter().find(|member| !member.ty().converts_to(element)) {
            return Err(stray.error(
                "type",
                format!("`{stray}` is in a `defset` of `{element}`, but is not one"),
            ));
        }
        self.heap.list(self.heap.collect(members.into_iter().map(Value::Record)))
    }
}
