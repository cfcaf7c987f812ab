//! The types that the bang operators take and give.

use tdreg_source::{Diagnostic, Result, Span};

use super::values::{Lowerer, mismatch};
use super::{Node, Operation, Typed};
use crate::Value;
use crate::program::Role;
use crate::syntax::Operator;
use crate::syntax::ast::{Bang, Expr, ExprKind, Name};
use crate::types::Type;

/// An operator's operands, as written and as lowered.
#[derive(Clone, Copy)]
struct Call<'c, 'a> {
    exprs: &'a [Expr<'a>],
    operands: &'c [Typed<'a>],
}

impl<'a> Lowerer<'a> {
    pub fn bang(&self, bang: &'a Bang<'a>, span: Span) -> Result<Typed<'a>> {
        let operator = bang.operator;
        if matches!(operator, Operator::Foreach | Operator::Filter | Operator::Foldl) {
            return self.iteration(operator, bang.operands, span);
        }
        let written =
            bang.ty.map(|ty| self.records.resolve_type(ty, self.scope.item)).transpose()?;
        let operands = self.values(bang.operands)?;
        let ty = self.result_type(
            operator,
            written,
            Call { exprs: bang.operands, operands: &operands },
        )?;
        let truth = |holds: bool| Ok(Typed::constant(Value::Int(holds.into()), Type::Int));
        match (operator, operands.as_slice(), written) {
            (Operator::If, &[condition, then, otherwise], _)
                if let Some(condition) = condition.value().and_then(Value::int) =>
            {
                Ok(if condition != 0 { then } else { otherwise })
            }
            (Operator::IsA, [value], Some(wanted))
                if value.ty != Type::Any && value.ty.converts_to(wanted) =>
            {
                truth(true)
            }
            (Operator::IsA, [value], Some(wanted))
                if value.ty != Type::Any && !matches!(wanted, Type::Record(_)) =>
            {
                truth(false)
            }
            (Operator::ListFlatten, &[list], _) if ty == list.ty => Ok(list),
            // Given three variables, `!subst` compares them by name rather than by value.
            (Operator::Subst, &[old, new, value], _)
                if operands.iter().all(|operand| variable_name(operand).is_some()) =>
            {
                Ok(if variable_name(&old) == variable_name(&value) { new } else { value })
            }
            _ => {
                self.compound(Operation::Bang(operator, written.unwrap_or(ty)), &operands, ty, span)
            }
        }
    }

    fn result_type(
        &self,
        operator: Operator,
        written: Option<Type<'a>>,
        call: Call<'_, 'a>,
    ) -> Result<Type<'a>> {
        use Operator::*;
        let (int, string, dag) = (&[Type::Int], &[Type::String], &[Type::Dag]);
        let (list, record) = (&[Type::ANY_LIST], &[Type::ANY_RECORD]);
        let (key, anything) = (&[Type::Int, Type::String], &[]);

        let common = |first, step| {
            self.common_type(call.operands.iter().zip(call.exprs).skip(first).step_by(step))
        };
        let (first, named) = (call.operands.first(), written.unwrap_or(Type::ANY_RECORD));
        let element = first.and_then(Typed::element_type).unwrap_or(Type::Any);
        let accepted: &[&[Type<'a>]] = match operator {
            Add | And | Div | Mul | Or | Shl | Sra | Srl | Sub | Xor => &[int],
            Eq | Ne => &[&[Type::Int, Type::String, Type::ANY_RECORD]],
            Ge | Gt | Le | Lt => &[key],
            Exists | Instances | Match | StrConcat => &[string],
            Substr => &[string, int],
            Find => &[string, string, int],
            Interleave => &[&[Type::STRINGS, Type::INTS], string],
            Head | ListConcat | ListFlatten | ListRemove | Tail => &[list],
            ListSplat => &[&[Type::Any], int],
            Range if call.operands.len() == 1 => &[&[Type::Int, Type::ANY_LIST]],
            Range => &[int],
            Empty | Size => &[&[Type::String, Type::ANY_LIST, Type::Dag]],
            Con => &[dag],
            GetDagArg => &[dag, key],
            GetDagName => &[dag, int],
            SetDagOp => &[dag, record],
            SetDagOpName => &[dag, string],
            SetDagArg | SetDagName => &[dag, key, anything],
            Subst => &[anything, anything, &[Type::Any]],
            _ => &[anything],
        };
        call.check(accepted)?;
        Ok(match operator {
            Add | And | Div | Empty | Exists | Find | Initialized | IsA | LogTwo | Mul | Not
            | Or | Shl | Size | Sra | Srl | Sub | Xor => Type::Int,
            Eq | Ge | Gt | Le | Lt | Ne => common(0, 1).map(|_| Type::Bit)?,
            Match => Type::Bit,
            GetDagName | GetDagOpName | Interleave | Repr | StrConcat | Substr | ToLower
            | ToUpper => Type::String,
            Con | SetDagArg | SetDagName | SetDagOp | SetDagOpName => Type::Dag,
            Dag => call.check_dag_parts().map(|()| Type::Dag)?,
            Cast | GetDagArg => named,
            GetDagOp | Instances if !matches!(named, Type::Record(_)) => {
                return Err(mismatch("a class", named));
            }
            GetDagOp => named,
            Instances => named.list(&self.records.heap),
            Head | ListFlatten | Tail
                if let Some(Value::List(list)) = call.operands[0].value()
                    && list.is_empty() =>
            {
                return Err(Diagnostic::error(
                    "operator",
                    format!("`{operator}` needs a list that is not empty"),
                ));
            }
            Head => element,
            ListFlatten if matches!(element, Type::List(_)) => element,
            ListFlatten | Tail => call.operands[0].ty,
            ListConcat | ListRemove => common(0, 1)?,
            ListSplat => call.operands[0].ty.list(&self.records.heap),
            Range
                if call
                    .operands
                    .iter()
                    .any(|bound| matches!(bound.ty, Type::Bit | Type::Bits(_))) =>
            {
                return Err(Diagnostic::error("type", "`!range` takes `int`s, not bits"));
            }
            Range => Type::INTS,
            Subst => call.operands[2].ty,
            If | Cond => {
                let step = if operator == If { 1 } else { 2 };
                if call.operands.iter().skip(1).step_by(step).all(Typed::is_unset) {
                    return Err(Diagnostic::error(
                        "type",
                        format!("this `{operator}` has no type, as every result is `?`"),
                    ));
                }
                common(1, step)?
            }
            Filter | Foldl | Foreach => unreachable!("these bind variables"),
        })
    }

    /// `!foreach(x, list, body)`, `!filter(x, list, body)` or `!foldl(start, list, sum, x, body)`.
    fn iteration(
        &self,
        operator: Operator,
        exprs: &'a [Expr<'a>],
        span: Span,
    ) -> Result<Typed<'a>> {
        let (heap, sequence) = (&self.records.heap, self.value(&exprs[1])?);
        let element = match sequence.element_type() {
            Some(element) => element,
            None if sequence.ty == Type::Dag && operator == Operator::Foreach => Type::Dag,
            None => return Err(mismatch("list", sequence.ty).at(exprs[1].span)),
        };
        let mut inner = Self { scope: self.scope.deeper(), ..*self };
        let mut bind = |expr: &Expr<'a>, slot, ty| match expr.kind {
            ExprKind::Name(text) if self.has_own_field(text) => {
                Err(Diagnostic::error("redefined", format!("`{text}` is a field already"))
                    .at(expr.span))
            }
            ExprKind::Name(text) => {
                Ok(inner.scope.declare(heap, Name { text, span: expr.span }, slot, Role::Bound(ty)))
            }
            _ => Err(Diagnostic::error("syntax", "expected the name of a variable").at(expr.span)),
        };
        let body_expr = &exprs[exprs.len() - 1];
        if operator == Operator::Foldl {
            let start = self.value(&exprs[0])?;
            bind(&exprs[3], 0, element)?;
            bind(&exprs[2], 1, start.ty)?;
            let body = inner.value(body_expr)?;
            if start.is_unset() || !body.ty.converts_to(start.ty) {
                return Err(mismatch(start.ty, body.ty).at(body_expr.span));
            }
            let ty = if start.ty.is_vague() { body.ty } else { start.ty };
            return self.compound(
                Operation::Bang(operator, ty),
                &[sequence, start, body],
                ty,
                span,
            );
        }
        bind(&exprs[0], 0, element)?;
        let body = inner.value(body_expr)?;
        let ty = match operator {
            Operator::Foreach if sequence.ty == Type::Dag => Type::Dag,
            Operator::Foreach if body.is_unset() => {
                return Err(mismatch("a value", body.ty).at(body_expr.span));
            }
            Operator::Foreach => body.ty.list(heap),
            _ => sequence.ty,
        };
        self.compound(Operation::Bang(operator, ty), &[sequence, body], ty, span)
    }
}

impl<'a> Call<'_, 'a> {
    /// Checks each operand against its entry in `accepted`, whose last entry serves for all that
    /// follow. An empty entry accepts everything, even a written `?`.
    fn check(self, accepted: &[&[Type<'a>]]) -> Result<()> {
        for (index, (operand, expr)) in self.operands.iter().zip(self.exprs).enumerate() {
            let types = accepted[index.min(accepted.len() - 1)];
            if !types.is_empty()
                && (operand.is_unset() || !types.iter().any(|&ty| operand.ty.converts_to(ty)))
            {
                let names = types.iter().map(|ty| match ty {
                    Type::Any => "a value".to_owned(),
                    Type::Record([]) => "a record".to_owned(),
                    Type::List(Type::Any) => "a list".to_owned(),
                    _ => format!("`{ty}`"),
                });
                let message = format!(
                    "expected {}, found `{}`",
                    Vec::from_iter(names).join(" or "),
                    operand.ty
                );
                return Err(Diagnostic::error("type", message).at(expr.span));
            }
        }
        Ok(())
    }

    /// In `!dag(operator, values, names)`, one of the two lists may be `?`.
    fn check_dag_parts(self) -> Result<()> {
        let (values, names) = (self.operands[1], self.operands[2]);
        if !values.ty.converts_to(Type::ANY_LIST) || values.is_unset() && names.is_unset() {
            Err(mismatch("list", values.ty).at(self.exprs[1].span))
        } else if !names.ty.converts_to(Type::STRINGS) {
            Err(mismatch(Type::STRINGS, names.ty).at(self.exprs[2].span))
        } else {
            Ok(())
        }
    }
}

fn variable_name<'a>(operand: &Typed<'a>) -> Option<&'a str> {
    match operand.node {
        Node::Variable(_, variable) if !matches!(variable.role, Role::Defined(_)) => {
            Some(variable.name.text)
        }
        Node::OwnField(field) => Some(field.name.text),
        Node::OwnName(_) => Some("NAME"),
        _ => None,
    }
}
