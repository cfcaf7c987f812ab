//! Operators on dags.

use smallvec::SmallVec;
use tdreg_source::{Result, Span};

use super::operators::{Outcome, failure};
use crate::heap::Heap;
use crate::syntax::Operator;
use crate::types::Type;
use crate::{Dag, DagArg, Value, limits};

pub(super) fn apply<'a>(
    heap: &Heap<'a>,
    (operator, ty): (Operator, Type<'a>),
    operands: &[Value<'a>],
    span: Span,
) -> Outcome<'a> {
    let text =
        |name: Option<&'a str>| Some(name.map_or(Value::Unset, |name| heap.text(name, false)));
    let (dag, rest) = match (operator, operands) {
        (Operator::Con, _) => return concatenate(heap, operands, span),
        (Operator::Dag, &[head, values, names]) => {
            return assemble(heap, head, values, names, span);
        }
        (_, [Value::Dag(dag), rest @ ..]) => (*dag, rest),
        _ => return Ok(None),
    };
    let with_head = |value, name| heap.dag(DagArg { value, name }, dag.args, span).map(Some);
    match (operator, rest) {
        (Operator::GetDagOp, _) => match dag.operator {
            Value::Record(record) if !record.ty().converts_to(ty) => {
                Err(failure(format!("the operator `{record}` is not a `{ty}`")))
            }
            value => {
                Ok(Some(value).filter(|value| matches!(value, Value::Record(_) | Value::Unset)))
            }
        },
        (Operator::GetDagOpName, _) => Ok(text(dag.name)),
        (Operator::SetDagOp, &[record @ Value::Record(_)]) => with_head(record, None),
        (Operator::SetDagOpName, &[Value::String(name)]) => {
            with_head(dag.operator, Some(name.text))
        }
        (_, &[key, ref new @ ..]) if let Some(index) = position(heap, dag, key)? => {
            let arg = dag.args[index];
            let changed = match (operator, new) {
                (Operator::GetDagName, _) => return Ok(text(arg.name)),
                (Operator::GetDagArg, _) => {
                    return Ok(Some(if is_like(arg.value, ty) { arg.value } else { Value::Unset }));
                }
                (Operator::SetDagArg, &[value]) => DagArg { value, ..arg },
                (Operator::SetDagName, &[name]) if let Some(name) = as_name(name) => {
                    DagArg { name, ..arg }
                }
                _ => return Ok(None),
            };
            let args = dag
                .args
                .iter()
                .enumerate()
                .map(|(at, &arg)| if at == index { changed } else { arg });
            heap.dag(dag.head(), heap.collect(args), span).map(Some)
        }
        _ => Ok(None),
    }
}

fn concatenate<'a>(heap: &Heap<'a>, dags: &[Value<'a>], span: Span) -> Outcome<'a> {
    let (mut head, mut args) =
        (DagArg { value: Value::Unset, name: None }, SmallVec::<[_; 8]>::new());
    for dag in dags {
        let Value::Dag(dag) = dag else { return Ok(None) };
        match (head.value, dag.operator) {
            (Value::Record(ours), Value::Record(theirs)) if ours != theirs => {
                return Err(failure(format!(
                    "`!con` needs dags with one operator, but has `{ours}` and `{theirs}`"
                )));
            }
            (_, Value::Record(_)) => head.value = dag.operator,
            (_, Value::Unset) => {}
            _ => return Ok(None),
        }
        head.name = head.name.or(dag.name);
        limits::check_list_size(args.len() + dag.args.len())?;
        args.extend_from_slice(dag.args);
    }
    heap.dag(head, heap.slice(&args), span).map(Some)
}

fn assemble<'a>(
    heap: &Heap<'a>,
    operator: Value<'a>,
    values: Value<'a>,
    names: Value<'a>,
    span: Span,
) -> Outcome<'a> {
    let (values, names): (&[_], &[_]) = match (values, names) {
        (Value::List(values), Value::List(names)) if values.len() == names.len() => (values, names),
        (Value::List(values), Value::Unset) => (values, &[]),
        (Value::Unset, Value::List(names)) => (&[], names),
        _ => return Ok(None),
    };
    let at = |list: &[Value<'a>], index| list.get(index).copied().unwrap_or(Value::Unset);
    let arg =
        |index: usize| Some(DagArg { value: at(values, index), name: as_name(at(names, index))? });
    let args: Option<SmallVec<[_; 8]>> = (0..values.len().max(names.len())).map(arg).collect();
    args.map(|args| heap.dag(DagArg { value: operator, name: None }, heap.slice(&args), span))
        .transpose()
}

/// The argument that an index or a name stands for.
fn position(heap: &Heap<'_>, dag: &Dag<'_>, key: Value<'_>) -> Result<Option<usize>> {
    let found = match key {
        Value::String(name) => {
            heap.spend(dag.args.len())?;
            dag.args.iter().position(|arg| arg.name == Some(name.text))
        }
        _ if let Some(index) = key.int() => {
            usize::try_from(index).ok().filter(|&index| index < dag.args.len())
        }
        _ => return Ok(None),
    };
    found.map(Some).ok_or_else(|| {
        failure(format!("there is no argument {} among the dag's {}", key.brief(), dag.args.len()))
    })
}

/// The name that `value` gives, if it is a string or unset.
fn as_name(value: Value<'_>) -> Option<Option<&str>> {
    if matches!(value, Value::Unset) { Some(None) } else { value.to().map(Some) }
}

/// Whether `value`'s own type converts to `ty`.
fn is_like<'a>(value: Value<'a>, ty: Type<'a>) -> bool {
    match (value, ty) {
        (Value::List(list), Type::List(&element)) => {
            list.iter().all(|&item| is_like(item, element))
        }
        (Value::List(_), _) => false,
        _ => value.ty().unwrap_or(Type::Any).converts_to(ty),
    }
}
