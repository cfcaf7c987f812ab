//! The values of a record's fields, and its `assert`s and `dump`s.

use std::ptr;

use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result, Severity};

use super::{Evaluator, Frame, Slot, Stage};
use crate::lower::{Compound, Operation};
use crate::program::{Assignment, Class, Declared, Effect, Field, Mode};
use crate::syntax::Operator;
use crate::types::Type;
use crate::value::{Form, State};
use crate::{Record, Records, Value};

impl<'a> Records<'a> {
    /// The value that `field` has in every record that has it, if there is one.
    #[inline]
    pub(crate) fn settled(&'a self, field: &'a Field<'a>) -> Result<Option<Value<'a>>> {
        let assignment = field.assignment;
        if assignment.amends.is_some() || !ptr::eq(field.declared, assignment.declared) {
            return Ok(None);
        }
        Ok(self.lower(assignment.code)?.value())
    }
}

impl<'a> Record<'a> {
    /// The value of `field`, which may be unresolved.
    #[inline]
    pub(crate) fn compute(self, field: &'a Field<'a>) -> Result<Value<'a>> {
        let value =
            self.records().settled(field).transpose().unwrap_or_else(|| self.compute_once(field));
        value.map_err(|error| self.trace(error.at(field.assignment.code.span()), field.frame))
    }

    fn compute_once(self, field: &'a Field<'a>) -> Result<Value<'a>> {
        let compute = || self.records().heap.nested(|| Evaluator::of(self).field(self, field));
        let Some(slot) = field.assignment.slot else { return compute() };
        let slot = self.frame(field.frame).slot(slot);
        let before = slot.get();
        // One bit of a field may be set from another, so a field can read itself, but only once.
        slot.set(match before {
            Slot::Full(value) => return Ok(value),
            Slot::Empty => Slot::Busy,
            Slot::Busy => Slot::Rereading,
            Slot::Rereading => return self.records().reference(field.declared),
        });
        let value = compute();
        slot.set(if let (Slot::Empty, Ok(value)) = (before, &value) {
            Slot::Full(*value)
        } else {
            before
        });
        value
    }
}

impl<'a> Records<'a> {
    /// The value that stands for a field of the record itself.
    fn reference(&self, declared: &'a Declared<'a>) -> Result<Value<'a>> {
        if let Some(&reference) = declared.reference.get() {
            return Ok(reference);
        }
        let Declared { name, ty, .. } = *declared;
        let whole = self.heap.unresolved(Form::Field(name.text, ty), &[], name.span)?;
        let reference = self.heap.spread(whole, ty, name.span)?;
        Ok(*declared.reference.get_or_init(|| reference))
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn own_field(&mut self, declared: &'a Declared<'a>) -> Result<Value<'a>> {
        if let Some(value) = self.subject.and_then(|record| record.loop_value(declared.symbol)) {
            return Ok(value);
        }
        self.is_volatile = true;
        let Some(record) = self.subject.filter(|_| self.stage != Stage::Early) else {
            return self.records.reference(declared);
        };
        let Some(field) = record.body()?.field_near(declared.symbol, &declared.hint) else {
            return self.records.reference(declared);
        };
        match record.compute(field)? {
            // A field that was never given a value goes on standing for itself.
            Value::Unset if self.early().field(record, field)? == Value::Unset => {
                self.records.reference(declared)
            }
            value => Ok(value),
        }
    }

    pub(super) fn own_name(&self, class: &Class<'a>) -> Result<Value<'a>> {
        match self.subject {
            Some(record) if !record.is_inline() => Ok(self.heap.text(record.name(), false)),
            _ => {
                let name = self.heap.str(&format!("{}:NAME", class.name));
                self.heap.unresolved(Form::Field(name, Type::String), &[], class.span())
            }
        }
    }

    fn early(&self) -> Self {
        Self { stage: Stage::Early, ..*self }
    }

    fn field(&mut self, record: Record<'a>, field: &'a Field<'a>) -> Result<Value<'a>> {
        let (assignment, ty) = (field.assignment, field.declared.ty);
        let mut value = self.assigned(record, assignment, field.frame)?;
        if !ptr::eq(field.declared, assignment.declared) {
            value = self.as_field(value, ty, assignment)?;
        }
        Ok(value)
    }

    fn assigned(
        &mut self,
        record: Record<'a>,
        assignment: &'a Assignment<'a>,
        frame: u32,
    ) -> Result<Value<'a>> {
        let ty = assignment.declared.ty;
        let Some((earlier, distance)) = assignment.amends else {
            return self.part(assignment, record.frame(frame), ty);
        };
        let operator = match ty {
            Type::Bits(width) => return self.assigned_bits(record, assignment, frame, width),
            Type::String => Operator::StrConcat,
            Type::Dag => Operator::Con,
            _ => Operator::ListConcat,
        };
        let old = self.heap.nested(|| self.assigned(record, earlier, frame - distance))?;
        let new = self.part(assignment, record.frame(frame), ty)?;
        let operands = match (old, &assignment.mode) {
            (Value::Unset, _) => return Ok(new),
            (_, Mode::Prepend) => [new, old],
            _ => [old, new],
        };
        let join = Compound {
            operation: Operation::Bang(operator, ty),
            operands: &[],
            span: assignment.code.span(),
        };
        self.apply(&join, &operands)?.map_or_else(|| self.unresolved(&join, &operands), Ok)
    }

    /// Goes from the last assignment back, so that what is overwritten is never computed.
    #[inline(never)]
    fn assigned_bits(
        &mut self,
        record: Record<'a>,
        last: &'a Assignment<'a>,
        frame: u32,
        width: u32,
    ) -> Result<Value<'a>> {
        let mut bits = SmallVec::<[_; 64]>::from_elem(Value::Unset, width as usize);
        let mut is_set = SmallVec::<[_; 64]>::from_elem(false, width as usize);
        let (bits, is_set) = (&mut *bits, &mut *is_set);
        let mut next = Some((last, frame));
        while let Some((assignment, frame)) = next {
            let indices = self.records.assigned_bits(assignment)?;
            let count = indices.map_or(width, |indices| indices.len() as u32);
            let target = |bit: u32| indices.map_or(bit, |indices| indices[bit as usize]) as usize;
            self.heap.spend(1 + count as usize / 8)?;
            if (0..count).any(|bit| is_set.get(target(bit)) == Some(&false))
                && let Value::Bits(part) =
                    self.part(assignment, record.frame(frame), Type::Bits(count))?
            {
                for bit in 0..count {
                    if let Some(is_set @ false) = is_set.get_mut(target(bit)) {
                        (*is_set, bits[target(bit)]) = (true, part.get(bit));
                    }
                }
            }
            next = assignment.amends.map(|(earlier, distance)| (earlier, frame - distance));
        }
        self.heap.bits(bits)
    }

    /// The value on the right of one assignment.
    fn part(
        &mut self,
        assignment: &'a Assignment<'a>,
        frame: &'a Frame<'a>,
        ty: Type<'a>,
    ) -> Result<Value<'a>> {
        self.is_volatile = false;
        let mut value = self.code(assignment.code, frame)?;
        if let Type::Bits(width) = ty
            && !matches!(value, Value::Bits(bits) if bits.width() == width)
        {
            value = self.as_field(value, ty, assignment)?;
        }
        match value {
            // A bit that comes out unset goes on saying where it is from, as in `Inst{0} = rd{0}`.
            Value::Bits(bits)
                if self.is_volatile && self.stage != Stage::Early && bits.has_unset() =>
            {
                let Value::Bits(origins) = self.early().part(assignment, frame, ty)? else {
                    return Ok(value);
                };
                if bits.iter().all(|bit| matches!(bit, Value::Unset)) {
                    return Ok(Value::Bits(origins));
                }
                let merged = bits
                    .iter()
                    .zip(origins.iter())
                    .map(|(bit, origin)| if matches!(bit, Value::Unset) { origin } else { bit });
                self.heap.bits(&merged.collect::<SmallVec<[_; 64]>>())
            }
            _ if value.state() == State::Undefined && self.stage != Stage::Early => {
                Err(self.records.explain(value))
            }
            _ => Ok(value),
        }
    }

    #[inline]
    fn as_field(
        &self,
        value: Value<'a>,
        ty: Type<'a>,
        assignment: &Assignment<'a>,
    ) -> Result<Value<'a>> {
        let span = assignment.code.span();
        self.heap.spread(self.heap.convert(value, ty, span)?, ty, span)
    }

    pub fn effect(&mut self, effect: &Effect<'a>, frame: &'a Frame<'a>) -> Result<()> {
        let Some(condition) = effect.condition else {
            let note = Diagnostic::new(Severity::Note, "dump", self.message(effect, frame)?);
            self.records.notes.borrow_mut().push(note.at(effect.message.span()));
            return Ok(());
        };
        let value = self.code(condition, frame)?;
        match value.int() {
            Some(0) => Err(Diagnostic::error(
                "assertion",
                format!("assertion failed: {}", self.message(effect, frame)?),
            )),
            Some(_) => Ok(()),
            None => Err(self.records.unexpected(value, "a condition")),
        }
        .map_err(|error| error.at(condition.span()))
    }

    fn message(&mut self, effect: &Effect<'a>, frame: &'a Frame<'a>) -> Result<String> {
        match self.code(effect.message, frame)? {
            Value::String(text) => Ok(text.text.to_owned()),
            Value::Record(record) if effect.condition.is_none() => record.definition(),
            value if effect.condition.is_some() => Ok(value.brief()),
            value => Err(self.records.unexpected(value, "a string").at(effect.message.span())),
        }
    }
}
