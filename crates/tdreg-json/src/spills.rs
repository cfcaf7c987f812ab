//! The keys of spill rules and subtarget cases.

use tdreg_source::Result;
use tdreg_tables::{
    Case, Effect, ModeId, Probe, SpillRule, Spills, Tables, Template, TemplateOperand,
};

use crate::Value;
use crate::codec::{Json, Set, record};
use crate::reader::{Ids, Node};
use crate::validate::{Checked, each, ensure};

record!(Spills {
    rules, substitutes, prologue_regs as Set, steady_regs as Set, orders, whole_registers, cases,
});
record!(SpillRule { class, size, when, store, load, stack, flag });
record!(Template { opcode, operands });
record!(Case { probes, effect, certain });
record!(Probe { key, patterns, negated });

/// Implements [`Json`] for an enum, as a list: a tag, then the variant's fields.
macro_rules! tagged {
    ($type:ident { $($tag:literal: $variant:ident $(($($field:ident),*))?,)* }) => {
        impl Json for $type {
            fn value(&self) -> Value<'_> {
                Value::List(match self {$(
                    Self::$variant $(($($field),*))? => {
                        vec![Value::Text($tag) $($(, $field.value())*)?]
                    }
                )*})
            }

            fn read(node: Node, ids: &Ids) -> Result<Self> {
                let items = Vec::from_iter(node.list()?);
                match items[..] {
                    $([tag $($(, $field)*)?] if tag.string()? == $tag => {
                        Ok(Self::$variant $(($(Json::read($field, ids)?),*))?)
                    })*
                    _ => Err(node.error(concat!("expected one of", $(" `", $tag, "`",)* " and its fields"))),
                }
            }
        }
    };
}

tagged!(TemplateOperand {
    "value": Value,
    "part": Part(index),
    "slot": Slot,
    "no_reg": NoReg,
    "imm": Imm(number),
    "reg": Reg(reg),
    "implicit": Implicit(reg),
    "clobbered": Clobbered(reg),
});

tagged!(Effect {
    "condition": Condition(name, holds),
    "mode": Mode(mode),
    "callee_saved": CalleeSaved(name),
    "budget": Budget(class, count),
    "set_aside": SetAside(reg),
    "stack_alignment": StackAlignment(bytes),
    "stand_in": StandIn(reg, key),
    "refusal": Refusal(reason),
});

/// A mode is its position in `hw_modes`.
impl Json for ModeId {
    fn value(&self) -> Value<'_> {
        self.0.value()
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        let number = u16::read(node, ids)?;
        if usize::from(number) >= ids.modes {
            return Err(node.error(format!("there is no mode {number}")));
        }
        Ok(Self(number))
    }
}

/// Checks what the types alone do not promise.
pub(crate) fn validate(tables: &Tables) -> Checked {
    let checked = each("orders", &tables.spills.orders, |&(class, number)| {
        let exists = usize::from(number) <= tables.classes[class].alt_orders.len();
        ensure(exists, "order", "the class has no order of this number")
    });
    checked.map_err(|fault| fault.within("spills"))
}
