//! Lowered expressions.

use tdreg_source::Span;

use crate::Value;
use crate::program::{Body, Class, Declared, Hint, Symbol, Variable};
use crate::syntax::Operator;
use crate::types::Type;

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Constant(Value<'a>),
    /// A variable whose frame is this many frames out.
    Variable(u32, &'a Variable<'a>),
    OwnField(&'a Declared<'a>),
    /// `NAME` in a class.
    OwnName(&'a Class<'a>),
    Compound(&'a Compound<'a>),
}

pub(crate) struct Compound<'a> {
    pub operation: Operation<'a>,
    pub operands: &'a [Node<'a>],
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Operation<'a> {
    Convert(Type<'a>),
    /// The operands as strings, joined.
    Paste,
    List,
    /// The operands' bits, given each one's width, with the most significant first.
    Bits(&'a [u32]),
    /// These bits of the operand, with the least significant first.
    BitSlice(&'a [u32]),
    /// The operator and the arguments, with these names.
    Dag(&'a [Option<&'a str>]),
    Field(&'a FieldName<'a>),
    /// `list[index]`
    Element,
    /// `list[indices]`
    Slice,
    /// `first...last`, up or down.
    Span,
    Instance(&'a Instance<'a>),
    /// An operator with its `<type>`. The variables of `!foreach`, `!filter` and `!foldl` are not
    /// operands, but the first slots of a frame that the last operand is computed in.
    Bang(Operator, Type<'a>),
}

pub(crate) struct FieldName<'a> {
    pub text: &'a str,
    pub symbol: Symbol,
    pub hint: Hint,
}

/// `Class<...>` in a value.
pub(crate) struct Instance<'a> {
    pub class: &'a Class<'a>,
    pub body: &'a Body<'a>,
    /// The parameter that each operand is for, in rising order.
    pub slots: &'a [u32],
}

/// A node with what is known about it before it is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Typed<'a> {
    pub node: Node<'a>,
    pub ty: Type<'a>,
    /// The depth of the outermost frame that it reads.
    pub reach: u32,
    /// Whether it reads the `NAME` of a multiclass.
    pub uses_name: bool,
}

impl<'a> Typed<'a> {
    /// The reach of what depends on the record that it is computed for.
    pub const RECORD: u32 = 0;
    /// The reach of what depends on nothing.
    pub const NOWHERE: u32 = u32::MAX;

    /// A constant has its value's own type, but for a list, which does not know its type.
    #[inline]
    pub fn constant(value: Value<'a>, list_type: Type<'a>) -> Self {
        let ty =
            if matches!(value, Value::Unset) { Type::Any } else { value.ty().unwrap_or(list_type) };
        Self::new(Node::Constant(value), ty, Self::NOWHERE)
    }

    #[inline]
    pub fn new(node: Node<'a>, ty: Type<'a>, reach: u32) -> Self {
        Self { node, ty, reach, uses_name: false }
    }

    #[inline]
    pub fn value(&self) -> Option<Value<'a>> {
        if let Node::Constant(value) = self.node { Some(value) } else { None }
    }

    pub fn is_unset(&self) -> bool {
        matches!(self.node, Node::Constant(Value::Unset))
    }

    pub fn element_type(&self) -> Option<Type<'a>> {
        match self.ty {
            Type::List(element) => Some(*element),
            Type::Any if !self.is_unset() => Some(Type::Any),
            _ => None,
        }
    }
}
