//! Implicit conversions.

use smallvec::SmallVec;
use tdreg_source::{Result, Span};

use super::{Form, Value};
use crate::heap::Heap;
use crate::lower::Operation;
use crate::types::Type;

impl<'a> Heap<'a> {
    /// `value` as a `target`, or else the conversion, unresolved.
    #[inline]
    pub fn convert(&self, value: Value<'a>, target: Type<'a>, span: Span) -> Result<Value<'a>> {
        match self.try_convert(value, target)? {
            Some(converted) => Ok(converted),
            None => self.unresolved(Form::Operation(Operation::Convert(target)), &[value], span),
        }
    }

    #[inline]
    pub fn try_convert(&self, value: Value<'a>, target: Type<'a>) -> Result<Option<Value<'a>>> {
        Ok(match (value, target) {
            (Value::Unset, _) | (_, Type::Any) => Some(value),
            (Value::String(_), Type::String) | (Value::Dag(_), Type::Dag) => Some(value),
            (Value::Bit(_), Type::Bit) => Some(value),
            (Value::Int(number @ (0 | 1)), Type::Bit) => Some(Value::Bit(number == 1)),
            (Value::Bits(bits), Type::Bit) if bits.width() == 1 => Some(bits.get(0)),
            (Value::Int(_) | Value::Bit(_) | Value::Bits(_), Type::Int) => {
                value.int().map(Value::Int)
            }
            (Value::Bits(bits), Type::Bits(width)) => (bits.width() == width).then_some(value),
            (Value::Bit(bit), Type::Bits(1)) => Some(self.word(1, bit.into())?),
            (Value::Int(number), Type::Bits(width)) if fits(number, width) => {
                Some(self.word(width, number.cast_unsigned())?)
            }
            (Value::Record(record), Type::Record(_)) => {
                record.ty().converts_to(target).then_some(value)
            }
            (Value::List(list), Type::List(&element)) => {
                self.convert_elements(value, list, element)?
            }
            (Value::Unresolved(unresolved), _) => match (unresolved.ty(), target) {
                (Some(Type::Bit), Type::Bits(1)) => Some(self.bits(&[value])?),
                (Some(ty), _) if ty == target || ty.is_always(target) => Some(value),
                _ => None,
            },
            _ => None,
        })
    }

    fn convert_elements(
        &self,
        list: Value<'a>,
        items: &[Value<'a>],
        element: Type<'a>,
    ) -> Result<Option<Value<'a>>> {
        self.spend(items.len())?;
        let mut converted = SmallVec::<[_; 16]>::with_capacity(items.len());
        for &item in items {
            match self.try_convert(item, element)? {
                Some(item) => converted.push(item),
                None if matches!(item, Value::Unresolved(_)) => converted.push(item),
                None => return Ok(None),
            }
        }
        if *converted == *items {
            Ok(Some(list))
        } else {
            self.list(self.slice(&converted)).map(Some)
        }
    }

    /// Bit `index` of what stands for a `bits` value.
    #[inline]
    pub fn bit(&self, value: Value<'a>, index: u32, span: Span) -> Result<Value<'a>> {
        match value {
            Value::Bits(bits) => Ok(bits.get(index)),
            Value::Unset | Value::Bit(_) => Ok(value),
            Value::Int(number) => Ok(Value::Bit(number.unbounded_shr(index) & 1 == 1)),
            _ => self.unresolved(Form::Bit(index), &[value], span),
        }
    }

    /// A field of type `bits` always holds separate bits, even where it is unset or unresolved.
    #[inline]
    pub fn spread(&self, value: Value<'a>, ty: Type<'a>, span: Span) -> Result<Value<'a>> {
        match ty {
            Type::Bits(width) if !matches!(value, Value::Bits(_)) => {
                let bits = (0..width).map(|index| self.bit(value, index, span));
                self.bits(&bits.collect::<Result<Vec<_>>>()?)
            }
            _ => Ok(value),
        }
    }
}

/// Whether `number` fits `width` bits, as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1
}
