//! Lowers the ranges of bit slices, list slices and loops.

use tdreg_source::{Diagnostic, Result, Span};

use super::values::{Lowerer, Operands, mismatch};
use super::{Operation, Typed};
use crate::syntax::Operator;
use crate::syntax::ast::{Expr, ListSlice, Range};
use crate::types::Type;
use crate::{Value, limits};

impl<'a> Lowerer<'a> {
    pub fn bit_slice(
        &self,
        bits: Typed<'a>,
        ranges: &'a [Range<'a>],
        span: Span,
    ) -> Result<Typed<'a>> {
        let width = match (bits.ty, bits.value()) {
            (Type::Bits(width), _) => width,
            (Type::Int, Some(_)) => i64::BITS,
            (ty, _) => {
                return Err(Diagnostic::error(
                    "type",
                    format!("bits cannot be selected from this `{ty}`"),
                ));
            }
        };
        let indices = self.bit_indices(ranges, width)?;
        self.compound(Operation::BitSlice(indices), &[bits], Type::Bits(indices.len() as u32), span)
    }

    /// The bits that `ranges` select of `width`, starting with the last one written.
    pub fn bit_indices(&self, ranges: &'a [Range<'a>], width: u32) -> Result<&'a [u32]> {
        let mut indices = smallvec::SmallVec::<[u32; 32]>::new();
        for range in ranges.iter().rev() {
            let (first, last) = self.bounds(range)?;
            if first.max(last) >= width.into() {
                let message = format!("bit {} is outside `bits<{width}>`", first.max(last));
                return Err(Diagnostic::error("type", message).at(range.first.span));
            }
            let (first, last) = (first as u32, last as u32);
            indices.extend(
                (0..=first.abs_diff(last))
                    .map(|step| if last < first { last + step } else { last - step }),
            );
            limits::check_bits_width(indices.len())?;
        }
        self.records.heap.spend(indices.len())?;
        Ok(self.records.heap.slice(&indices))
    }

    pub fn list_slice(
        &self,
        list: Typed<'a>,
        slice: &'a ListSlice<'a>,
        span: Span,
    ) -> Result<Typed<'a>> {
        let element =
            list.element_type().ok_or_else(|| mismatch("list", list.ty).at(slice.list.span))?;
        let mut pieces = Operands::new();
        for range in slice.ranges {
            let first = self.value(&range.first)?;
            let index = |index: Typed<'a>, expr: &Expr<'a>| match index.ty {
                Type::Int | Type::Bit | Type::Bits(_) => Ok(index),
                ty => Err(mismatch(Type::Int, ty).at(expr.span)),
            };
            pieces.push(match range.last {
                Some(last) => {
                    let bounds = [index(first, &range.first)?, index(self.value(last)?, last)?];
                    self.compound(Operation::Span, &bounds, Type::INTS, span)?
                }
                None if first.ty == Type::INTS => first,
                None if slice.ranges.len() == 1 && !slice.trailing_comma => {
                    return self.compound(
                        Operation::Element,
                        &[list, index(first, &range.first)?],
                        element,
                        span,
                    );
                }
                None => self.compound(
                    Operation::List,
                    &[index(first, &range.first)?],
                    Type::INTS,
                    span,
                )?,
            });
        }
        self.compound(Operation::Slice, &[list, self.joined(&pieces, span)?], list.ty, span)
    }

    /// A list, or ranges of numbers.
    pub fn loop_values(&self, ranges: &'a [Range<'a>], span: Span) -> Result<Typed<'a>> {
        if let [Range { first, last: None }] = ranges
            && let list @ Typed { ty: Type::List(_), .. } = self.value(first)?
        {
            return Ok(list);
        }
        let pieces = ranges.iter().map(|range| {
            let bounds = <[i64; 2]>::from(self.bounds(range)?)
                .map(|bound| Typed::constant(Value::Int(bound), Type::Int));
            self.compound(Operation::Span, &bounds, Type::INTS, span)
        });
        self.joined(&pieces.collect::<Result<Operands<'a>>>()?, span)
    }

    fn joined(&self, lists: &[Typed<'a>], span: Span) -> Result<Typed<'a>> {
        match lists {
            [only] => Ok(*only),
            _ => self.compound(
                Operation::Bang(Operator::ListConcat, Type::INTS),
                lists,
                Type::INTS,
                span,
            ),
        }
    }

    fn bounds(&self, range: &'a Range<'a>) -> Result<(i64, i64)> {
        let bound = |expr: &'a Expr<'a>| match self.value(expr)?.value() {
            Some(Value::Int(bound @ 0..)) => Ok(bound),
            Some(Value::Int(_)) => {
                Err(Diagnostic::error("type", "a range cannot be negative").at(expr.span))
            }
            _ => Err(Diagnostic::error("type", "expected a constant `int`").at(expr.span)),
        };
        let first = bound(&range.first)?;
        Ok((first, range.last.map_or(Ok(first), bound)?))
    }
}
