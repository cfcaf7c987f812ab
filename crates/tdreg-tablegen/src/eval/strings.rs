//! Operators on strings.

use std::collections::hash_map::Entry;
use std::fmt::Write;
use std::rc::Rc;

use tdreg_source::Result;

use super::operators::{Outcome, failure};
use super::{Evaluator, Pattern};
use crate::syntax::Operator;
use crate::value::State;
use crate::{Value, limits};

impl<'a> Evaluator<'a> {
    pub(super) fn string(&mut self, operator: Operator, operands: &[Value<'a>]) -> Outcome<'a> {
        let heap = self.heap;
        heap.spend(operands[0].size())?;
        let made = |text: &str, is_code| heap.string(text, is_code).map(Some);
        match (operator, operands) {
            (Operator::StrConcat, _)
                if operands.iter().all(|part| matches!(part, Value::String(_))) =>
            {
                self.paste(operands)
            }
            (Operator::Interleave, [Value::List(list), Value::String(separator)]) => {
                self.join(list, separator)
            }
            (Operator::ToLower, [Value::String(text)]) => made(&text.to_ascii_lowercase(), false),
            (Operator::ToUpper, [Value::String(text)]) => made(&text.to_ascii_uppercase(), false),
            (Operator::Repr, [Value::Record(record)]) => made(&record.definition()?, false),
            (Operator::Repr, [value]) if value.state() == State::Resolved => {
                made(&value.to_string(), false)
            }
            (Operator::Match, [Value::String(text), Value::String(pattern)]) => {
                Ok(Some(Value::Bit(self.pattern(pattern.text)?.matches(heap, text)?)))
            }
            (
                Operator::Subst,
                &[old @ Value::Record(_), new @ Value::Record(_), value @ Value::Record(_)],
            ) => Ok(Some(if value == old { new } else { value })),
            (Operator::Subst, [Value::String(old), Value::String(new), Value::String(text)]) => {
                if old.is_empty() {
                    return Err(failure("`!subst` cannot replace the empty string"));
                }
                heap.spend(text.len() / limits::BYTES_PER_STEP)?;
                limits::check_string_size(text.matches(old.text).count() * new.len())?;
                made(&text.replace(old.text, new), false)
            }
            (Operator::Substr, [Value::String(text), start, rest @ ..]) => {
                let (Some(start), Some(length)) =
                    (start.int(), rest.first().map_or(Some(i64::MAX), |length| length.int()))
                else {
                    return Ok(None);
                };
                let length = usize::try_from(length)
                    .map_err(|_| failure("the length of a `!substr` cannot be negative"))?;
                let rest = bytes_from(text, start)?;
                made(&String::from_utf8_lossy(&rest[..length.min(rest.len())]), text.is_code)
            }
            (Operator::Find, [Value::String(text), Value::String(wanted), rest @ ..]) => {
                let Some(start) = rest.first().map_or(Some(0), |start| start.int()) else {
                    return Ok(None);
                };
                let found = memchr::memmem::find(bytes_from(text, start)?, wanted.as_bytes());
                Ok(Some(Value::Int(found.map_or(-1, |offset| start + offset as i64))))
            }
            _ => Ok(None),
        }
    }

    /// Strings, numbers and the names of records, one after another.
    pub(super) fn paste(&self, parts: &[Value<'a>]) -> Outcome<'a> {
        self.join(parts, "")
    }

    fn join(&self, parts: &[Value<'a>], separator: &str) -> Outcome<'a> {
        if let [only @ Value::String(_)] = parts {
            return Ok(Some(*only));
        }
        let (mut joined, mut is_code) = (String::with_capacity(64), false);
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                joined.push_str(separator);
            }
            match part {
                Value::String(text) => {
                    joined.push_str(text);
                    is_code |= text.is_code;
                }
                Value::Record(record) => joined.push_str(record.name()),
                _ if let Some(number) = part.int() => _ = write!(joined, "{number}"),
                _ => return Ok(None),
            }
            limits::check_string_size(joined.len())?;
        }
        self.heap.string(&joined, is_code).map(Some)
    }

    pub(super) fn pattern(&self, source: &'a str) -> Result<Rc<Pattern<'a>>> {
        Ok(match self.records.patterns.borrow_mut().entry(source) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Rc::new(Pattern::new(self.heap, source)?)).clone(),
        })
    }
}

fn bytes_from(text: &str, start: i64) -> Result<&[u8]> {
    let rest = usize::try_from(start).ok().and_then(|start| text.as_bytes().get(start..));
    rest.ok_or_else(|| {
        failure(format!("the position {start} is outside a string of length {}", text.len()))
    })
}
