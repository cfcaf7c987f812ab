//! Values as TableGen text.

use std::fmt::{self, Display, Formatter, Write};

use super::{Dag, DagArg, Form, Unresolved, Value};
use crate::lower::Operation;
use crate::syntax::Operator;
use crate::syntax::TypeArgument;
use crate::types::Type;

/// How much of a value an error message shows.
const BRIEF_BYTES: usize = 100;

impl Value<'_> {
    /// The start of its text, for a message.
    pub(crate) fn brief(self) -> String {
        let mut text = self.to_string();
        if text.len() > BRIEF_BYTES {
            text.replace_range(text.floor_char_boundary(BRIEF_BYTES).., "...");
        }
        text
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unset => f.write_char('?'),
            Self::Bit(bit) => f.write_char(if bit { '1' } else { '0' }),
            Self::Int(number) => number.fmt(f),
            Self::Bits(bits) => enclosed(f, "{ ", bits.iter().rev(), " }"),
            Self::String(text) if text.is_code => enclosed(f, "[{", [text.text], "}]"),
            Self::String(text) => enclosed(f, "\"", [text.text], "\""),
            Self::List(list) => enclosed(f, "[", list.items, "]"),
            Self::Dag(dag) => dag.fmt(f),
            Self::Record(record) => f.write_str(record.name()),
            Self::Unresolved(unresolved) => unresolved.fmt(f),
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Dag<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('(')?;
        self.head().fmt(f)?;
        enclosed(f, if self.args.is_empty() { "" } else { " " }, self.args, ")")
    }
}

impl Display for DagArg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        self.name.map_or(Ok(()), |name| f.write_str(":$").and_then(|()| f.write_str(name)))
    }
}

impl Display for Unresolved<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (operator, ty) = match (self.form, self.operands) {
            (Form::Field(name, _), _) => return f.write_str(name),
            (Form::Bit(index), [whole]) => return write!(f, "{whole}{{{index}}}"),
            (Form::Operation(Operation::Field(field)), [record]) => {
                return write!(f, "{record}.{}", field.text);
            }
            (Form::Operation(Operation::Element | Operation::Slice), [list, index]) => {
                return write!(f, "{list}[{index}]");
            }
            (Form::Operation(Operation::Instance(instance)), arguments) => {
                f.write_str(instance.class.name)?;
                return enclosed(f, "<", arguments, ">");
            }
            (Form::Operation(Operation::Bang(operator, ty)), _) => (operator, ty),
            (Form::Operation(Operation::Convert(ty)), _) => (Operator::Cast, ty),
            (Form::Operation(Operation::Paste), _) => (Operator::StrConcat, Type::String),
            (_, operands) => return enclosed(f, "[", operands, "]"),
        };
        operator.fmt(f)?;
        if operator.type_argument() == TypeArgument::Required {
            write!(f, "<{ty}>")?;
        }
        // Operands that were never evaluated cannot be shown.
        let is_partial = self.operands.len() < *operator.arity().start();
        enclosed(f, "(", self.operands, if is_partial { ", ...)" } else { ")" })
    }
}

fn enclosed(
    f: &mut Formatter<'_>,
    open: &str,
    items: impl IntoIterator<Item = impl Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    f.write_str(close)
}
