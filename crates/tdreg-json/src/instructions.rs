//! The keys of instructions.

use tdreg_source::Result;
use tdreg_tables::{Instruction, Operand, OperandClass};

use crate::Value;
use crate::codec::{Json, Plain, record};
use crate::reader::{Ids, Node};

record!(Instruction {
    name, defs, operands, implicit_uses, implicit_defs, variadic, call, terminator,
} extra { returns, barrier, variadic_defs, rematerializable, touches_memory });

/// An operand has only the keys that say something.
impl Json for Operand {
    fn value(&self) -> Value<'_> {
        let class = match &self.class {
            OperandClass::Any => None,
            OperandClass::Class(class) => Some(("class", class.value())),
            OperandClass::Pointer(kind) => Some(("pointer_class", kind.value())),
            OperandClass::ByMode(classes) => Some(("class_by_mode", classes.value())),
        };
        let tie = self.tied_to.as_ref().map(|operand| ("tied_to", operand.value()));
        let clobber = self.early_clobber.then_some(("early_clobber", Value::Bool(true)));
        Value::Object([class, tie, clobber].into_iter().flatten().collect())
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        let object = node.object()?;
        let class = match ["class", "pointer_class", "class_by_mode"].map(|key| object.get(key)) {
            [None, None, None] => OperandClass::Any,
            [Some(class), None, None] => OperandClass::Class(Json::read(class, ids)?),
            [None, Some(kind), None] => OperandClass::Pointer(Json::read(kind, ids)?),
            [None, None, Some(classes)] => OperandClass::ByMode(Json::read(classes, ids)?),
            _ => return Err(node.error("this operand's class is given in more than one way")),
        };
        Ok(Self {
            class,
            tied_to: object.optional::<Plain, _>("tied_to", ids)?,
            early_clobber: object.optional::<Plain, _>("early_clobber", ids)?,
        })
    }
}
