//! The keys of copy rules.

use tdreg_source::Result;
use tdreg_tables::{Copies, CopyMethod, CopyRule, PointerClass, RegisterFile, Tables};

use crate::Value;
use crate::codec::{Json, record};
use crate::reader::{Ids, Node};
use crate::validate::{Checked, ensure};

record!(Copies { rules, files, pointer_classes });
record!(CopyRule { from, to, method });
record!(RegisterFile { name, classes });
record!(PointerClass { kind, class, when });

/// A method is an object with one key.
impl Json for CopyMethod {
    fn value(&self) -> Value<'_> {
        Value::Object(vec![match self {
            Self::Instruction(name) => ("instruction", name.value()),
            Self::InParts(name) => ("in_parts", name.value()),
            Self::Through(class) => ("through", class.value()),
            Self::Impossible(reason) => ("impossible", reason.value()),
        }])
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        let object = node.object()?;
        match ["instruction", "in_parts", "through", "impossible"].map(|key| object.get(key)) {
            [Some(name), None, None, None] => Json::read(name, ids).map(Self::Instruction),
            [None, Some(name), None, None] => Json::read(name, ids).map(Self::InParts),
            [None, None, Some(class), None] => Json::read(class, ids).map(Self::Through),
            [None, None, None, Some(reason)] => Json::read(reason, ids).map(Self::Impossible),
            _ => {
                Err(node
                    .error("expected one of `instruction`, `in_parts`, `through` and `impossible`"))
            }
        }
    }
}

/// Checks what the types alone do not promise.
pub(crate) fn validate(tables: &Tables) -> Checked {
    ensure(
        tables.copies.files.len() <= usize::from(u16::MAX),
        "copies",
        "there are too many register files",
    )
}
