//! The keys of copy rules.

use tdreg_source::Result;
use tdreg_tables::{Copies, Tables};

use crate::Value;
use crate::codec::Json;
use crate::reader::{Ids, Node};
use crate::validate::Checked;

impl Json for Copies {
    fn value(&self) -> Value<'_> {
        Value::Object(Vec::new())
    }

    fn read(node: Node, _: &Ids) -> Result<Self> {
        node.object().map(|_| Self::default())
    }
}

/// Checks what the types alone do not promise.
pub(crate) fn validate(_: &Tables) -> Checked {
    Ok(())
}
