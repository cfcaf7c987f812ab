//! Computes the values of lowered expressions.
//!
//! Arguments and variables are computed when first read, and kept in their [`Frame`].

mod dags;
mod expand;
mod fields;
mod frame;
mod iterate;
mod lookups;
mod operators;
mod pattern;
mod strings;

use smallvec::SmallVec;
use tdreg_source::Result;

pub(crate) use self::expand::Expansion;
pub(crate) use self::frame::Frame;
use self::frame::Slot;
pub(crate) use self::pattern::Pattern;
use crate::heap::Heap;
use crate::lower::{Code, Compound, Node, Operation};
use crate::program::{Place, Variable};
use crate::syntax::Operator;
use crate::value::Form;
use crate::{Record, Records, Value};

type Values<'a> = SmallVec<[Value<'a>; 8]>;

/// One computation, on behalf of a record or of a statement.
pub(crate) struct Evaluator<'a> {
    records: &'a Records<'a>,
    heap: &'a Heap<'a>,
    subject: Option<Record<'a>>,
    /// Only records before this place can be found.
    place: Place,
    stage: Stage,
    /// Whether what was computed depends on the subject or the place, and so cannot be kept in a
    /// frame that other records share.
    pub is_volatile: bool,
}

/// How far along the subject is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It has its arguments, but its fields stand for themselves.
    Early,
    /// Its fields have values, but it cannot yet be found by name. This is how the arguments of an
    /// inline instance see it.
    Unnamed,
    Final,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(records: &'a Records<'a>, place: Place) -> Self {
        Self {
            records,
            heap: &records.heap,
            subject: None,
            place,
            stage: Stage::Final,
            is_volatile: false,
        }
    }

    #[inline]
    pub fn of(record: Record<'a>) -> Self {
        Self { subject: Some(record), ..Self::new(record.records(), record.place()) }
    }

    #[inline]
    fn code(&mut self, code: &'a Code<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        self.node(&self.records.lower(code)?.node, frame)
    }

    #[inline]
    fn node(&mut self, node: &Node<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        match *node {
            Node::Constant(value) => Ok(value),
            Node::Variable(hops, variable) => self.variable(variable, frame.out(hops)),
            Node::OwnField(declared) => self.own_field(declared),
            Node::OwnName(class) => self.own_name(class),
            Node::Compound(compound) => self.compound(compound, frame),
        }
    }

    #[inline]
    fn variable(&mut self, variable: &'a Variable<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        match frame.get(variable.slot) {
            Some(value) => Ok(value),
            None => self.fill(variable, frame),
        }
    }

    fn fill(&mut self, variable: &'a Variable<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        let own =
            || (variable.code().expect("a variable with no code is set with its frame"), frame);
        let (code, home) = frame.argument(variable.slot).unwrap_or_else(own);
        let was_volatile = std::mem::take(&mut self.is_volatile);
        let value =
            self.heap.nested(|| self.code(code, home)).map_err(|error| error.at(code.span()))?;
        if !self.is_volatile {
            frame.set(variable.slot, value);
        }
        self.is_volatile |= was_volatile;
        Ok(value)
    }

    pub fn compound(&mut self, compound: &Compound<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        let result = self.heap.nested(|| match compound.operation {
            Operation::Bang(Operator::If | Operator::Cond, _) => self.choose(compound, frame),
            Operation::Bang(
                operator @ (Operator::Foreach | Operator::Filter | Operator::Foldl),
                _,
            ) => self.iterate(operator, compound, frame),
            Operation::Convert(ty) => {
                self.heap.convert(self.node(&compound.operands[0], frame)?, ty, compound.span)
            }
            Operation::Field(name) => {
                let record = self.node(&compound.operands[0], frame)?;
                self.field_of(record, name)?
                    .map_or_else(|| self.unresolved(compound, &[record]), Ok)
            }
            _ => self.strict(compound, frame),
        });
        result.map_err(|error| error.at(compound.span))
    }

    /// An operation that starts by computing its operands.
    #[inline(never)]
    fn strict(&mut self, compound: &Compound<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        let mut operands = Values::new();
        self.operands(compound, frame, &mut operands)?;
        self.apply(compound, &operands)?.map_or_else(|| self.unresolved(compound, &operands), Ok)
    }

    #[inline]
    fn operands(
        &mut self,
        compound: &Compound<'a>,
        frame: &'a Frame<'a>,
        values: &mut Values<'a>,
    ) -> Result<()> {
        let stage = self.stage;
        // No later operand can change the result once one is this.
        let decisive = match compound.operation {
            Operation::Bang(Operator::And, _) => Some(0),
            Operation::Bang(Operator::Or, _) => Some(-1),
            Operation::Instance(_) if stage == Stage::Final => {
                self.stage = Stage::Unnamed;
                None
            }
            _ => None,
        };
        for operand in compound.operands {
            let value = self.node(operand, frame)?;
            values.push(value);
            if decisive.is_some() && value.int() == decisive {
                break;
            }
        }
        self.stage = stage;
        self.heap.spend(values.len())
    }

    /// `!if` and `!cond`, which compute only the result that they choose.
    fn choose(&mut self, compound: &Compound<'a>, frame: &'a Frame<'a>) -> Result<Value<'a>> {
        for case in compound.operands.chunks(2) {
            let [condition, result] = case else { return self.node(&case[0], frame) };
            let condition = self.node(condition, frame)?;
            match (condition.int(), compound.operation) {
                (None, _) => return self.unresolved(compound, &[condition]),
                (Some(0), _) => self.heap.spend(1)?,
                (_, Operation::Bang(Operator::Cond, ty)) => {
                    let result = self.node(result, frame)?;
                    return Ok(self.heap.try_convert(result, ty)?.unwrap_or(result));
                }
                _ => return self.node(result, frame),
            }
        }
        Err(operators::failure("no condition of this `!cond` is true"))
    }

    #[cold]
    fn unresolved(&self, compound: &Compound<'a>, operands: &[Value<'a>]) -> Result<Value<'a>> {
        self.heap.unresolved(Form::Operation(compound.operation), operands, compound.span)
    }
}
