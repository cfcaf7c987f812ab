//! Expressions that have no value. They are errors only once they reach a plain field of a `def`.

use std::hash::{Hash, Hasher};
use std::ptr;

use tdreg_source::{Diagnostic, Result, Span};

use super::{State, Summary, Value};
use crate::heap::Heap;
use crate::lower::Operation;
use crate::syntax::Operator;
use crate::types::Type;

/// An expression that lacks what it needs to have a value, such as a bit of an unset field.
pub struct Unresolved<'a> {
    pub(crate) form: Form<'a>,
    pub(crate) operands: &'a [Value<'a>],
    span: Span,
    pub(super) summary: Summary,
}

#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    /// A field of the record itself.
    Field(&'a str, Type<'a>),
    /// One bit of the operand.
    Bit(u32),
    Operation(Operation<'a>),
}

impl<'a> Heap<'a> {
    pub fn unresolved(
        &self,
        form: Form<'a>,
        operands: &[Value<'a>],
        span: Span,
    ) -> Result<Value<'a>> {
        let summary = Summary::of(operands.iter().copied())?;
        let mut unresolved = Unresolved { form, operands: self.slice(operands), span, summary };
        unresolved.summary.state = summary.state.max(match form {
            Form::Field(..) => State::Open,
            _ if unresolved.missing_record().is_some() => State::Undefined,
            _ => State::Stuck,
        });
        self.spend(1)?;
        Ok(Value::Unresolved(self.alloc(unresolved)))
    }
}

impl<'a> Value<'a> {
    /// The field, and the bit of it, that this value merely refers to.
    pub(crate) fn reference(self) -> Option<(&'a str, Option<u32>)> {
        let Self::Unresolved(unresolved) = self else { return None };
        match (unresolved.form, unresolved.operands) {
            (Form::Field(name, _), _) => Some((name, None)),
            (Form::Bit(index), [whole]) => whole.reference().map(|(name, _)| (name, Some(index))),
            _ => None,
        }
    }

    /// The innermost expression that puts this value in its state.
    pub(crate) fn culprit(self) -> Option<&'a Unresolved<'a>> {
        let state = Some(self.state()).filter(|&state| state != State::Resolved)?;
        match (self.parts().into_iter().find(|part| part.state() == state), self) {
            (Some(part), _) => part.culprit(),
            (None, Self::Unresolved(unresolved)) => Some(unresolved),
            (None, _) => None,
        }
    }
}

impl<'a> Unresolved<'a> {
    pub(super) fn ty(&self) -> Option<Type<'a>> {
        match self.form {
            Form::Field(_, ty) | Form::Operation(Operation::Convert(ty)) => Some(ty),
            Form::Bit(_) => Some(Type::Bit),
            Form::Operation(_) => None,
        }
    }

    /// The name that it casts to a record.
    pub(crate) fn missing_record(&self) -> Option<&'a str> {
        match (self.form, self.operands) {
            (
                Form::Operation(Operation::Bang(Operator::Cast, Type::Record(_))),
                [Value::String(name)],
            ) => Some(name.text),
            _ => None,
        }
    }

    /// Why it has no value, given that its operands are not to blame.
    pub(crate) fn explain(&'a self) -> Diagnostic {
        let whole = Value::Unresolved(self).brief();
        let message = match (self.form, self.operands) {
            _ if let Some(name) = self.missing_record() => {
                let message = format!("`{name}` is not defined at this point");
                return Diagnostic::error("undefined-record", message).at(self.span);
            }
            (Form::Field(name, _), _) => format!("`{name}` is unset, or depends on itself"),
            (
                Form::Operation(Operation::Convert(ty) | Operation::Bang(Operator::Cast, ty)),
                [value],
            ) => match (value, ty) {
                (Value::Int(_), Type::Bit | Type::Bits(_)) => {
                    format!("{value} does not fit in `{ty}`")
                }
                _ => format!("`{}` cannot be converted to `{ty}`", value.brief()),
            },
            (
                Form::Operation(Operation::Element | Operation::Slice),
                [Value::List(list), index],
            ) => {
                format!("the index {} is outside a list of length {}", index.brief(), list.len())
            }
            (_, operands) if operands.contains(&Value::Unset) => {
                format!("`{whole}` has no value, because an operand is unset")
            }
            _ => format!("`{whole}` has no value"),
        };
        Diagnostic::error("unresolved", message).at(self.span)
    }
}

impl PartialEq for Unresolved<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Unresolved<'_> {}

impl Hash for Unresolved<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self, state);
    }
}
