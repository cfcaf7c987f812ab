//! Static types, and how they relate.

use std::fmt;

use crate::heap::Heap;
use crate::program::Class;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type<'a> {
    /// The type of `?` and of the elements of `[]`. It goes with every other.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(&'a Type<'a>),
    /// A record that derives from all of these.
    Record(&'a [&'a Class<'a>]),
}

impl<'a> Type<'a> {
    pub const ANY_LIST: Self = Self::List(&Self::Any);
    pub const INTS: Self = Self::List(&Self::Int);
    pub const STRINGS: Self = Self::List(&Self::String);
    pub const ANY_RECORD: Self = Self::Record(&[]);

    pub fn list(self, heap: &Heap<'a>) -> Self {
        Self::List(heap.alloc(self))
    }

    /// Whether some values of this type convert to `target`.
    pub fn converts_to(self, target: Self) -> bool {
        match (self, target) {
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::Int, Self::Bit | Self::Bits(_)) | (Self::Bit | Self::Bits(_), Self::Int) => true,
            (Self::Bit, Self::Bits(1)) | (Self::Bits(1), Self::Bit) => true,
            (Self::List(element), Self::List(target)) => element.converts_to(*target),
            (Self::Record(have), Self::Record(want)) => {
                want.iter().all(|class| class.covers_any(have))
            }
            _ => self == target,
        }
    }

    /// Whether a value of this type is known to be a `target` as it stands. Numbers never are:
    /// `!if` and lists mix `int`, `bit` and `bits` under one type.
    pub fn is_always(self, target: Self) -> bool {
        match (self, target) {
            (_, Self::Any) | (Self::String, Self::String) | (Self::Dag, Self::Dag) => true,
            (Self::List(element), Self::List(target)) => element.is_always(*target),
            (Self::Record(_), Self::Record(_)) => self.converts_to(target),
            _ => false,
        }
    }

    /// The type of a value that may be of either.
    pub fn join(self, other: Self, heap: &Heap<'a>) -> Option<Self> {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => Some(known),
            (Self::List(a), Self::List(b)) if a == b => Some(self),
            (Self::List(a), Self::List(b)) => Some(a.join(*b, heap)?.list(heap)),
            _ if self.converts_to(other) => Some(other),
            _ if other.converts_to(self) => Some(self),
            (Self::Record(a), Self::Record(b)) => {
                Some(Self::Record(heap.slice(&shared_classes(a, b))))
            }
            _ => None,
        }
    }

    /// Whether it is `Any`, or a list of that at some depth.
    pub fn is_vague(self) -> bool {
        match self {
            Self::List(element) => element.is_vague(),
            _ => self == Self::Any,
        }
    }
}

/// The most derived classes that both `a` and `b` derive from.
fn shared_classes<'a>(a: &[&'a Class<'a>], b: &[&'a Class<'a>]) -> Vec<&'a Class<'a>> {
    let mut shared: Vec<&Class<'_>> = Vec::new();
    for class in a.iter().flat_map(|class| class.lineage().iter().rev()) {
        if class.covers_any(b) && !class.covers_any(&shared) {
            shared.retain(|earlier| !earlier.covers(class));
            shared.push(class);
        }
    }
    shared
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("?"),
            Self::Bit => f.write_str("bit"),
            Self::Bits(width) => write!(f, "bits<{width}>"),
            Self::Int => f.write_str("int"),
            Self::String => f.write_str("string"),
            Self::Dag => f.write_str("dag"),
            Self::List(element) => write!(f, "list<{element}>"),
            Self::Record([class]) => f.write_str(class.name),
            Self::Record(classes) => {
                write!(
                    f,
                    "{{{}}}",
                    Vec::from_iter(classes.iter().map(|class| class.name)).join(", ")
                )
            }
        }
    }
}
