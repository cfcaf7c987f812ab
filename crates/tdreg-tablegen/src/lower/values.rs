//! Lowers literals and suffixes, and folds what is constant.

use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result, Span};

use super::names::Unbound;
use super::{Compound, FieldName, Instance, Node, Operation, Typed};
use crate::eval::Evaluator;
use crate::program::{Hint, Place, Scope};
use crate::syntax::Operator;
use crate::syntax::ast::{self, Expr, ExprKind, Name};
use crate::types::Type;
use crate::value::State;
use crate::{Records, Value, limits};

pub(super) type Operands<'a> = SmallVec<[Typed<'a>; 4]>;

#[derive(Clone, Copy)]
pub(super) struct Lowerer<'a> {
    pub records: &'a Records<'a>,
    pub scope: Scope<'a>,
}

impl<'a> Lowerer<'a> {
    #[inline]
    pub fn value(&self, expr: &'a Expr<'a>) -> Result<Typed<'a>> {
        self.expr(expr, Unbound::Global)
    }

    pub fn values(&self, exprs: impl IntoIterator<Item = &'a Expr<'a>>) -> Result<Operands<'a>> {
        let mut values = Operands::new();
        for expr in exprs {
            values.push(self.value(expr)?);
        }
        Ok(values)
    }

    pub fn record_name(&self, name: Option<&'a Expr<'a>>, span: Span) -> Result<Typed<'a>> {
        let name = name.map_or(Ok(self.text("")), |name| self.expr(name, Unbound::Text))?;
        if name.ty != Type::String {
            return Err(Diagnostic::error(
                "type",
                format!("a record's name is a string, not a `{}`", name.ty),
            ));
        }
        if name.uses_name || !self.scope.in_multiclass {
            return Ok(name);
        }
        self.compound(
            Operation::Paste,
            &[self.name("NAME", Unbound::Text)?, name],
            Type::String,
            span,
        )
    }

    fn expr(&self, expr: &'a Expr<'a>, unbound: Unbound) -> Result<Typed<'a>> {
        let (heap, span) = (&self.records.heap, expr.span);
        let literal = |value| Ok(Typed::constant(value, Type::Any));
        let lowered = heap.nested(|| match expr.kind {
            ExprKind::Unset => literal(Value::Unset),
            ExprKind::Int(number) => literal(Value::Int(number)),
            ExprKind::Binary { width, value } => literal(heap.word(width, value)?),
            ExprKind::String(text) => Ok(self.text(text)),
            ExprKind::Code(text) => literal(heap.text(text, true)),
            ExprKind::Name(name) => self.name(name, unbound),
            ExprKind::Bits(bits) => self.bits(bits, span),
            ExprKind::List(items) => self.list(items, None, span),
            ExprKind::TypedList(&(items, ty)) => self.list(items, Some(ty), span),
            ExprKind::Dag((operator, arguments)) => self.dag(operator, arguments, span),
            ExprKind::Instance(call) => self.instance(call, span),
            ExprKind::Bang(bang) => self.bang(bang, span),
            ExprKind::Field((record, name)) => self.field(self.expr(record, unbound)?, *name),
            ExprKind::BitSlice((bits, ranges)) => {
                self.bit_slice(self.expr(bits, unbound)?, ranges, span)
            }
            ExprKind::ListSlice(slice) => {
                self.list_slice(self.expr(&slice.list, unbound)?, slice, span)
            }
            ExprKind::Paste((left, right)) => {
                self.paste(self.expr(left, unbound)?, right.as_ref(), span)
            }
            ExprKind::Ranges(ranges) => self.loop_values(ranges, span),
        });
        lowered.map_err(|error| error.at(span))
    }

    pub fn text(&self, text: &'a str) -> Typed<'a> {
        Typed::constant(self.records.heap.text(text, false), Type::String)
    }

    fn bits(&self, exprs: &'a [Expr<'a>], span: Span) -> Result<Typed<'a>> {
        let mut parts = self.values(exprs)?;
        let widths =
            self.records.heap.try_collect(parts.iter_mut().zip(exprs).map(|(part, expr)| {
                match part.ty {
                    Type::Bits(width) => Ok(width),
                    _ => {
                        self.coerce(*part, Type::Bit, expr.span).map(|bit| *part = bit).map(|()| 1)
                    }
                }
            }))?;
        let width = widths.iter().map(|&width| width as usize).sum();
        limits::check_bits_width(width)?;
        self.compound(Operation::Bits(widths), &parts, Type::Bits(width as u32), span)
    }

    fn list(
        &self,
        exprs: &'a [Expr<'a>],
        written: Option<ast::Type<'a>>,
        span: Span,
    ) -> Result<Typed<'a>> {
        let items = self.values(exprs)?;
        let mut element = self.common_type(items.iter().zip(exprs))?;
        if let Some(written) = written {
            let written = self.records.resolve_type(written, self.scope.item)?;
            if !element.converts_to(written) {
                return Err(mismatch(written, element));
            }
            element = written;
        }
        self.compound(Operation::List, &items, element.list(&self.records.heap), span)
    }

    pub fn common_type<'v>(
        &self,
        values: impl Iterator<Item = (&'v Typed<'a>, &'v Expr<'a>)>,
    ) -> Result<Type<'a>>
    where
        'a: 'v,
    {
        let mut common = Type::Any;
        for (value, expr) in values {
            common = common
                .join(value.ty, &self.records.heap)
                .ok_or_else(|| mismatch(common, value.ty).at(expr.span))?;
        }
        Ok(common)
    }

    fn dag(
        &self,
        operator: &'a ast::DagItem<'a>,
        arguments: &'a [ast::DagItem<'a>],
        span: Span,
    ) -> Result<Typed<'a>> {
        let items = || std::iter::once(operator).chain(arguments);
        let names = self.records.heap.filled(1 + arguments.len(), None);
        names.iter_mut().zip(items()).for_each(|(name, item)| *name = item.label);
        self.compound(
            Operation::Dag(names),
            &self.values(items().map(|item| &item.value))?,
            Type::Dag,
            span,
        )
    }

    fn instance(&self, call: &'a ast::Call<'a>, span: Span) -> Result<Typed<'a>> {
        let (records, heap) = (self.records, &self.records.heap);
        let class = records.required_class(call.name, self.scope.item)?;
        let body = records.class_body(class, Place::END.item)?;
        let (mut slots, mut arguments) = (SmallVec::<[u32; 8]>::new(), Operands::new());
        for (slot, code) in (0..).zip(records.arguments(call, body.parameters, self.scope)?) {
            if let Some(code) = code {
                slots.push(slot);
                arguments.push(*records.lower(code)?);
            }
        }
        let instance = heap.alloc(Instance { class, body, slots: heap.slice(&slots) });
        self.compound(Operation::Instance(instance), &arguments, class.ty(), span)
    }

    fn field(&self, record: Typed<'a>, name: Name<'a>) -> Result<Typed<'a>> {
        let records = self.records;
        let bodies: SmallVec<[_; 2]> = match (record.value(), record.ty) {
            (Some(Value::Record(record)), _) => SmallVec::from_elem(record.body()?, 1),
            (_, Type::Record(classes)) => classes
                .iter()
                .map(|class| records.class_body(class, Place::END.item))
                .collect::<Result<_>>()?,
            (_, ty) => {
                return Err(
                    Diagnostic::error("type", format!("a `{ty}` has no fields")).at(name.span)
                );
            }
        };
        let symbol = records.symbol(name.text);
        let Some(field) = bodies.iter().find_map(|body| body.field(symbol)) else {
            let owner = record.value().map_or_else(|| record.ty.to_string(), Value::brief);
            return Err(Diagnostic::error(
                "undefined-field",
                format!("`{owner}` has no field `{}`", name.text),
            )
            .at(name.span)
            .suggest(name.text, bodies.iter().flat_map(|body| body.field_names())));
        };
        let operation = Operation::Field(records.heap.alloc(FieldName {
            text: name.text,
            symbol,
            hint: Hint::default(),
        }));
        self.compound(operation, &[record], field.declared.ty, name.span)
    }

    fn paste(&self, left: Typed<'a>, right: Option<&'a Expr<'a>>, span: Span) -> Result<Typed<'a>> {
        if let Type::List(_) = left.ty {
            let Some(expr) = right else { return Ok(left) };
            let right = self.value(expr)?;
            let ty = left
                .ty
                .join(right.ty, &self.records.heap)
                .ok_or_else(|| mismatch(left.ty, right.ty).at(expr.span))?;
            return self.compound(
                Operation::Bang(Operator::ListConcat, ty),
                &[left, right],
                ty,
                span,
            );
        }
        let right = right.map(|right| self.expr(right, Unbound::Text)).transpose()?;
        if left.is_unset() || right.is_some_and(|right| right.is_unset()) {
            return Err(Diagnostic::error("type", "`?` cannot be pasted"));
        }
        let mut parts = Operands::from_elem(left, 1);
        match right {
            // `a # b # c` makes one string rather than two.
            Some(
                right @ Typed {
                    node: Node::Compound(Compound { operation: Operation::Paste, operands, .. }),
                    ..
                },
            ) => {
                parts.extend(operands.iter().map(|&node| Typed { node, ..right }));
            }
            _ => parts.extend(right),
        }
        self.compound(Operation::Paste, &parts, Type::String, span)
    }

    /// `value` as a `target`.
    pub fn coerce(&self, value: Typed<'a>, target: Type<'a>, span: Span) -> Result<Typed<'a>> {
        if target == Type::Any || value.ty.is_always(target) {
            return Ok(value);
        }
        match self.check_coercion(&value, target, span)? {
            Some(converted) => Ok(Typed::constant(converted, target)),
            None => self.compound(Operation::Convert(target), &[value], target, span),
        }
    }

    /// Checks that `value` may be a `target`, and converts it if it is a constant that is one.
    pub fn check_coercion(
        &self,
        value: &Typed<'a>,
        target: Type<'a>,
        span: Span,
    ) -> Result<Option<Value<'a>>> {
        let converted =
            value.value().map_or(Ok(None), |value| self.records.heap.try_convert(value, target))?;
        match value.value() {
            _ if converted.is_some() => Ok(converted),
            None if value.ty.converts_to(target) => Ok(None),
            Some(constant)
                if value.ty.converts_to(target) && !matches!(constant, Value::Record(_)) =>
            {
                Ok(None)
            }
            None => Err(mismatch(target, value.ty).at(span)),
            Some(constant) => Err(mismatch(target, value.ty)
                .at(span)
                .help(format!("the value is `{}`", constant.brief()))),
        }
    }

    /// `operation` on `operands`, computed here and now if it depends on nothing.
    pub fn compound(
        &self,
        operation: Operation<'a>,
        operands: &[Typed<'a>],
        ty: Type<'a>,
        span: Span,
    ) -> Result<Typed<'a>> {
        let heap = &self.records.heap;
        let reach = operands.iter().map(|operand| operand.reach).min().unwrap_or(Typed::NOWHERE);
        let uses_name = operands.iter().any(|operand| operand.uses_name);
        let compound = Compound {
            operation,
            operands: heap.collect(operands.iter().map(|operand| operand.node)),
            span,
        };
        if reach <= self.scope.depth {
            return Ok(Typed { node: Node::Compound(heap.alloc(compound)), ty, reach, uses_name });
        }
        let mut evaluator = Evaluator::new(self.records, Place::before(self.scope.item));
        let value = evaluator.compound(&compound, self.records.top_frame)?;
        // Outside a record, `!instances` means those at this statement.
        let is_final = !evaluator.is_volatile
            || !self.scope.in_record
                && matches!(operation, Operation::Bang(Operator::Instances, _));
        Ok(if is_final && value.state() == State::Resolved {
            Typed::constant(value, ty)
        } else {
            Typed::new(Node::Compound(heap.alloc(compound)), ty, Typed::RECORD)
        })
    }
}

#[cold]
pub(super) fn mismatch(expected: impl std::fmt::Display, found: Type<'_>) -> Diagnostic {
    Diagnostic::error("type", format!("expected `{expected}`, found `{found}`"))
}
