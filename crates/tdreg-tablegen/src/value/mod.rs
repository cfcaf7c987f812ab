//! What expressions evaluate to.

mod bits;
mod convert;
mod print;
mod read;
mod unresolved;

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use tdreg_source::{Result, Span};

pub use self::bits::Bits;
pub use self::read::FromValue;
pub(crate) use self::unresolved::Form;
pub use self::unresolved::Unresolved;
use crate::heap::Heap;
use crate::types::Type;
use crate::{Record, limits};

/// A TableGen value. It prints as `llvm-tblgen` prints it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// A `string` or `code`.
    String(&'a Text<'a>),
    /// A `list`.
    List(&'a List<'a>),
    /// A `dag`.
    Dag(&'a Dag<'a>),
    /// A record.
    Record(Record<'a>),
    /// An expression that lacks what it needs to have a value.
    Unresolved(&'a Unresolved<'a>),
}

/// The characters of a string.
#[derive(PartialEq, Eq, Hash)]
pub struct Text<'a> {
    pub(crate) text: &'a str,
    /// Whether it prints as `[{ }]`.
    pub(crate) is_code: bool,
}

/// The elements of a list.
#[derive(PartialEq, Eq, Hash)]
pub struct List<'a> {
    pub(crate) items: &'a [Value<'a>],
    summary: Summary,
}

/// `(operator:$name arg, ...)`
pub struct Dag<'a> {
    /// The operator, which is most often a record.
    pub operator: Value<'a>,
    /// The operator's name, without `$`.
    pub name: Option<&'a str>,
    /// The arguments.
    pub args: &'a [DagArg<'a>],
    /// The expression that made it.
    pub span: Span,
    summary: Summary,
}

/// `value:$name`
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DagArg<'a> {
    /// The value, which is unset for a lone name.
    pub value: Value<'a>,
    /// The name, without `$`.
    pub name: Option<&'a str>,
}

/// The worst that can be said of any part of a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum State {
    Resolved,
    /// An operator cannot work on its operands.
    Stuck,
    /// A cast names a record that is not defined yet.
    Undefined,
    /// A field of the record itself stands for its value.
    Open,
}

/// What is kept about a value's parts, so that nothing has to walk them to check a limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Summary {
    size: u32,
    depth: u16,
    state: State,
}

impl Summary {
    const LEAF: Self = Self { size: 1, depth: 0, state: State::Resolved };

    /// Of a value that is made of `parts`.
    #[inline]
    fn of<'a>(parts: impl IntoIterator<Item = Value<'a>>) -> Result<Self> {
        let (mut size, mut depth, mut state) = (1, 0, State::Resolved);
        for part in parts {
            let part = part.summary();
            size += part.size as usize;
            (depth, state) = (depth.max(part.depth), state.max(part.state));
        }
        if usize::from(depth) >= limits::NESTING {
            return Err(limits::exceeded("the depth of a value", limits::NESTING));
        }
        limits::check_list_size(size - 1)?;
        Ok(Self { size: size as u32, depth: depth + 1, state })
    }
}

impl<'a> Value<'a> {
    #[inline]
    fn summary(self) -> Summary {
        match self {
            Self::List(list) => list.summary,
            Self::Dag(dag) => dag.summary,
            Self::Bits(bits) => bits.summary(),
            Self::Unresolved(unresolved) => unresolved.summary,
            Self::String(text) => {
                Summary { size: 1 + (text.len() / limits::BYTES_PER_STEP) as u32, ..Summary::LEAF }
            }
            Self::Unset | Self::Bit(_) | Self::Int(_) | Self::Record(_) => Summary::LEAF,
        }
    }

    #[inline]
    pub(crate) fn state(self) -> State {
        self.summary().state
    }

    /// Its own type. A list does not keep one, and `?` has none.
    #[inline]
    pub(crate) fn ty(self) -> Option<Type<'a>> {
        match self {
            Self::Bit(_) => Some(Type::Bit),
            Self::Int(_) => Some(Type::Int),
            Self::Bits(bits) => Some(Type::Bits(bits.width())),
            Self::String(_) => Some(Type::String),
            Self::Dag(_) => Some(Type::Dag),
            Self::Record(record) => Some(record.ty()),
            Self::Unresolved(unresolved) => unresolved.ty(),
            Self::Unset | Self::List(_) => None,
        }
    }

    /// About how many steps it takes to walk the whole value.
    pub(crate) fn size(self) -> usize {
        self.summary().size as usize
    }

    /// The number that an `int`, a `bit` or fully known `bits` stand for.
    #[inline]
    pub(crate) fn int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Bit(bit) => Some(bit.into()),
            Self::Bits(bits) => bits.number().map(u64::cast_signed),
            _ => None,
        }
    }

    /// The values that it is directly made of.
    pub(crate) fn parts(self) -> Vec<Self> {
        match self {
            Self::List(list) => list.to_vec(),
            Self::Dag(dag) => dag.parts().collect(),
            Self::Bits(bits) => bits.iter().collect(),
            Self::Unresolved(unresolved) => unresolved.operands.to_vec(),
            _ => Vec::new(),
        }
    }
}

impl<'a> Heap<'a> {
    /// A string that outlives the heap already.
    #[inline]
    pub fn text(&self, text: &'a str, is_code: bool) -> Value<'a> {
        Value::String(self.alloc(Text { text, is_code }))
    }

    pub fn string(&self, text: &str, is_code: bool) -> Result<Value<'a>> {
        limits::check_string_size(text.len())?;
        self.spend(text.len() / limits::BYTES_PER_STEP)?;
        Ok(self.text(self.str(text), is_code))
    }

    pub fn list(&self, items: &'a [Value<'a>]) -> Result<Value<'a>> {
        self.elements(items).map(Value::List)
    }

    fn elements(&self, items: &'a [Value<'a>]) -> Result<&'a List<'a>> {
        self.spend(items.len())?;
        Ok(self.alloc(List { items, summary: Summary::of(items.iter().copied())? }))
    }

    pub fn dag(&self, head: DagArg<'a>, args: &'a [DagArg<'a>], span: Span) -> Result<Value<'a>> {
        self.spend(args.len())?;
        let dag = Dag { operator: head.value, name: head.name, args, span, summary: Summary::LEAF };
        Ok(Value::Dag(self.alloc(Dag { summary: Summary::of(dag.parts())?, ..dag })))
    }
}

impl<'a> Dag<'a> {
    /// The operator with its name.
    pub(crate) fn head(&self) -> DagArg<'a> {
        DagArg { value: self.operator, name: self.name }
    }

    fn parts(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        std::iter::once(self.operator).chain(self.args.iter().map(|arg| arg.value))
    }
}

impl PartialEq for Dag<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.head(), self.args) == (other.head(), other.args)
    }
}

impl Eq for Dag<'_> {}

impl Hash for Dag<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.head(), self.args).hash(state);
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.text
    }
}

impl<'a> Deref for List<'a> {
    type Target = [Value<'a>];

    #[inline]
    fn deref(&self) -> &[Value<'a>] {
        self.items
    }
}
