//! Operations that find, make or read other records.

use tdreg_source::{Diagnostic, Result, Span};

use super::operators::{Outcome, failure};
use super::{Evaluator, Stage};
use crate::lower::{FieldName, Instance};
use crate::syntax::Operator;
use crate::types::Type;
use crate::value::State;
use crate::{Record, Value, natural_order};

impl<'a> Evaluator<'a> {
    pub(super) fn lookup(
        &mut self,
        operator: Operator,
        ty: Type<'a>,
        operands: &[Value<'a>],
    ) -> Outcome<'a> {
        let truth = |holds: bool| Ok(Some(Value::Int(holds.into())));
        match (operator, ty, operands) {
            (Operator::Cast, Type::Record(_), [Value::String(name)]) => {
                match self.find(name, ty)? {
                    Some(record) if !record.ty().converts_to(ty) => {
                        let message = format!("`{record}` is a `{}`, not a `{ty}`", record.ty());
                        Err(Diagnostic::error("type", message)
                            .label(record.span(), "it is defined here"))
                    }
                    found => Ok(found.map(Value::Record)),
                }
            }
            (Operator::Cast, Type::String, [value]) if *value != Value::Unset => {
                self.paste(operands)
            }
            (Operator::Cast, _, &[value]) => self.heap.try_convert(value, ty),
            (Operator::Exists, _, [Value::String(name)]) => {
                self.is_volatile = true;
                truth(self.find(name, ty)?.is_some_and(|record| record.ty().converts_to(ty)))
            }
            (Operator::IsA, Type::Record(_), [Value::List(_)]) => truth(false),
            (Operator::IsA, _, [value]) if value.state() == State::Resolved => {
                value.ty().map_or(Ok(None), |own| truth(own.converts_to(ty)))
            }
            (Operator::Instances, Type::Record([class]), [] | [Value::String(_)]) => {
                self.is_volatile = true;
                let source = operands.first().and_then(|source| source.to());
                let pattern = source.map(|source| self.pattern(source)).transpose()?;
                let mut records = Vec::new();
                for record in self.records.instances_before(class, self.place)? {
                    if pattern
                        .as_ref()
                        .map_or(Ok(true), |it| it.matches(self.heap, record.name()))?
                    {
                        records.push(record);
                    }
                }
                records.sort_by(|a, b| natural_order(a.name(), b.name()));
                self.heap.list(self.heap.collect(records.into_iter().map(Value::Record))).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn find(&mut self, name: &str, ty: Type<'a>) -> Result<Option<Record<'a>>> {
        let found = self.records.find(name, self.place, ty)?;
        // Seen from a later place, or once the subject is finished, the answer may differ.
        self.is_volatile |= found.is_none();
        Ok(found.or_else(|| {
            self.subject.filter(|subject| self.stage == Stage::Final && subject.is_named(name))
        }))
    }

    #[inline]
    pub(super) fn field_of(&self, record: Value<'a>, name: &FieldName<'a>) -> Outcome<'a> {
        let Value::Record(record) = record else { return Ok(None) };
        if Some(record) == self.subject {
            return Err(failure(format!(
                "`{record}` cannot read its own `{}` through its name",
                name.text
            )));
        }
        let value = record
            .body()?
            .field_near(name.symbol, &name.hint)
            .map(|field| record.read(field))
            .transpose()?;
        Ok(value.filter(|value| value.state() == State::Resolved))
    }

    pub(super) fn instance(
        &self,
        instance: &'a Instance<'a>,
        arguments: &[Value<'a>],
        span: Span,
    ) -> Outcome<'a> {
        if arguments.iter().any(|argument| argument.state() == State::Open) {
            return Ok(None);
        }
        self.heap.spend(arguments.iter().map(|argument| argument.size()).sum())?;
        Ok(Some(Value::Record(self.records.instantiate(instance, arguments, self.place, span)?)))
    }
}
