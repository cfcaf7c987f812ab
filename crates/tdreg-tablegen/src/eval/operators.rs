//! Operations whose operands are all computed first: numbers, bits and lists here, the rest beside.
//!
//! Each gives `None` where it cannot work on its operands, and the expression stays unresolved.

use std::cmp::Ordering;

use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result};

use super::{Evaluator, Values};
use crate::lower::{Compound, Operation};
use crate::syntax::Operator;
use crate::value::State;
use crate::{DagArg, Value, limits};

pub(super) type Outcome<'a> = Result<Option<Value<'a>>>;

impl<'a> Evaluator<'a> {
    pub(super) fn apply(&mut self, compound: &Compound<'a>, operands: &[Value<'a>]) -> Outcome<'a> {
        let (heap, span) = (self.heap, compound.span);
        match (compound.operation, operands) {
            (Operation::Bang(operator, ty), _) => {
                use Operator::*;
                match operator {
                    Add | And | Div | LogTwo | Mul | Not | Or | Shl | Sra | Srl | Sub | Xor => {
                        arithmetic(operator, operands)
                    }
                    Eq | Ge | Gt | Le | Lt | Ne => {
                        Ok(compare(operator, operands[0], operands[1]).map(Value::Bit))
                    }
                    Cast | Exists | Instances | IsA => self.lookup(operator, ty, operands),
                    Con | Dag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg
                    | SetDagName | SetDagOp | SetDagOpName => {
                        super::dags::apply(heap, (operator, ty), operands, span)
                    }
                    Find | Interleave | Match | Repr | StrConcat | Subst | Substr | ToLower
                    | ToUpper => self.string(operator, operands),
                    _ => self.list(operator, operands),
                }
            }
            (Operation::Paste, _) => self.paste(operands),
            (Operation::List, _) => heap.list(heap.slice(operands)).map(Some),
            (Operation::Dag(names), _) => {
                let mut parts =
                    operands.iter().zip(names).map(|(&value, &name)| DagArg { value, name });
                parts.next().map(|head| heap.dag(head, heap.collect(parts), span)).transpose()
            }
            (Operation::Bits(widths), _) => {
                let mut bits = SmallVec::<[_; 64]>::new();
                for (&part, &width) in operands.iter().zip(widths).rev() {
                    for index in 0..width {
                        let is_lone_bit = width == 1 && matches!(part, Value::Unresolved(_));
                        bits.push(if is_lone_bit { part } else { heap.bit(part, index, span)? });
                    }
                }
                heap.bits(&bits).map(Some)
            }
            (Operation::BitSlice(indices), &[whole]) => {
                let mut bits = SmallVec::<[_; 64]>::new();
                for &index in indices {
                    bits.push(heap.bit(whole, index, span)?);
                }
                heap.bits(&bits).map(Some)
            }
            (Operation::Instance(instance), _) => self.instance(instance, operands, span),
            (Operation::Element, &[Value::List(list), index]) => Ok(element(list, index)),
            (Operation::Slice, [Value::List(list), Value::List(indices)]) => {
                let items: Option<Values<'a>> =
                    indices.iter().map(|&index| element(list, index)).collect();
                items.map(|items| heap.list(heap.slice(&items))).transpose()
            }
            (Operation::Span, [first, last])
                if let (Some(first), Some(last)) = (first.int(), last.int()) =>
            {
                let step = if first <= last { 1 } else { -1 };
                self.numbers(first, i128::from(last) + i128::from(step), step)
            }
            _ => Ok(None),
        }
    }

    fn list(&self, operator: Operator, operands: &[Value<'a>]) -> Outcome<'a> {
        let heap = self.heap;
        let truth = |holds: bool| Ok(Some(Value::Int(holds.into())));
        match (operator, operands) {
            (Operator::Initialized, &[value]) if value.state() == State::Resolved => {
                truth(value != Value::Unset)
            }
            (Operator::Size, &[value]) => Ok(length(value).map(|length| Value::Int(length as i64))),
            (Operator::Empty, &[value]) if let Some(length) = length(value) => truth(length == 0),
            (Operator::Head | Operator::Tail, [Value::List(list)]) => match list.items {
                [] => Err(failure(format!("`{operator}` needs a list that is not empty"))),
                [head, ..] if operator == Operator::Head => Ok(Some(*head)),
                [_, tail @ ..] => heap.list(tail).map(Some),
            },
            (Operator::ListConcat, _) => self.concatenate(operands),
            (Operator::ListFlatten, [Value::List(lists)]) => self.concatenate(lists),
            (Operator::ListRemove, [Value::List(list), Value::List(unwanted)]) => {
                heap.spend(list.len() * unwanted.len())?;
                let is_wanted = |&item: &Value<'a>| {
                    unwanted.iter().all(|&other| compare(Operator::Eq, item, other) != Some(true))
                };
                heap.list(
                    heap.slice(&list.iter().copied().filter(is_wanted).collect::<Values<'a>>()),
                )
                .map(Some)
            }
            (Operator::ListSplat, &[item, Value::Int(count)]) => {
                let count = usize::try_from(count)
                    .map_err(|_| failure(format!("`!listsplat` cannot make {count} copies")))?;
                limits::check_list_size(count)?;
                heap.list(heap.filled(count, item)).map(Some)
            }
            (Operator::Range, [Value::List(list)]) => self.numbers(0, list.len() as i128, 1),
            (Operator::Range, _) => {
                match *operands.iter().map_while(|bound| bound.int()).collect::<SmallVec<[_; 3]>>()
                {
                    ref bounds if bounds.len() < operands.len() => Ok(None),
                    [end] => self.numbers(0, end.into(), 1),
                    [start, end] => self.numbers(start, end.into(), 1),
                    [start, end, step] if step != 0 => self.numbers(start, end.into(), step),
                    _ => Err(failure("the step of a `!range` cannot be 0")),
                }
            }
            _ => Ok(None),
        }
    }

    fn concatenate(&self, lists: &[Value<'a>]) -> Outcome<'a> {
        let mut items = Values::new();
        self.heap.spend(lists.len())?;
        for list in lists {
            let Value::List(list) = list else { return Ok(None) };
            limits::check_list_size(items.len() + list.len())?;
            items.extend_from_slice(list);
        }
        self.heap.list(self.heap.slice(&items)).map(Some)
    }

    /// From `start`, by `step`, short of `end`.
    fn numbers(&self, start: i64, end: i128, step: i64) -> Outcome<'a> {
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let count = distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into());
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        limits::check_list_size(count)?;
        let number = |index: usize| Value::Int(start.wrapping_add(step.wrapping_mul(index as i64)));
        self.heap.list(self.heap.collect((0..count).map(number))).map(Some)
    }
}

fn arithmetic<'a>(operator: Operator, operands: &[Value<'a>]) -> Outcome<'a> {
    let Some(mut result) = operands[0].int() else { return Ok(None) };
    match operator {
        Operator::Not => result = i64::from(result == 0),
        Operator::LogTwo => {
            result = result
                .checked_ilog2()
                .ok_or_else(|| failure(format!("{result} has no logarithm")))?
                .into();
        }
        _ => {}
    }
    for operand in &operands[1..] {
        let Some(operand) = operand.int() else { return Ok(None) };
        result = match operator {
            Operator::Add => result.wrapping_add(operand),
            Operator::Sub => result.wrapping_sub(operand),
            Operator::Mul => result.wrapping_mul(operand),
            Operator::Div => result
                .checked_div(operand)
                .ok_or_else(|| failure(format!("cannot divide {result} by {operand}")))?,
            Operator::And => result & operand,
            Operator::Or => result | operand,
            Operator::Xor => result ^ operand,
            _ if !(0..64).contains(&operand) => {
                return Err(failure(format!("cannot shift by {operand} bits")));
            }
            Operator::Shl => result << operand,
            Operator::Sra => result >> operand,
            _ => (result.cast_unsigned() >> operand).cast_signed(),
        };
    }
    Ok(Some(Value::Int(result)))
}

fn compare<'a>(operator: Operator, left: Value<'a>, right: Value<'a>) -> Option<bool> {
    let order = match (left, right) {
        (Value::String(left), Value::String(right)) => left.text.cmp(right.text),
        (Value::Record(left), Value::Record(right)) if left == right => Ordering::Equal,
        (Value::Record(_), Value::Record(_)) => Ordering::Less,
        _ => left.int()?.cmp(&right.int()?),
    };
    Some(match operator {
        Operator::Eq => order.is_eq(),
        Operator::Ne => order.is_ne(),
        Operator::Lt => order.is_lt(),
        Operator::Le => order.is_le(),
        Operator::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}

fn length(value: Value<'_>) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.len()),
        Value::List(list) => Some(list.len()),
        Value::Dag(dag) => Some(dag.args.len()),
        _ => None,
    }
}

fn element<'a>(list: &[Value<'a>], index: Value<'a>) -> Option<Value<'a>> {
    list.get(index.to::<u32>()? as usize).copied()
}

#[cold]
pub(super) fn failure(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("operator", message)
}
