//! What the function trait does not say about a function.

use tdreg_runtime::{CalleeSavedId, ModeId, RegInfo, Reserved, Word};
use tdreg_verify::Inst;

/// The circumstances in which one function is allocated.
#[derive(Clone)]
pub struct Options<'a> {
    /// The target.
    pub info: &'a RegInfo<'a>,
    /// The registers to leave alone, beside those that the function reserves itself.
    pub reserved: Reserved<'a, Vec<Word>>,
    /// The hardware mode, which decides the sizes of spill slots.
    pub mode: ModeId,
    /// The registers that the function must save if it uses them. They are used last.
    pub callee_saved: Option<CalleeSavedId>,
    /// The most that a spill slot may be aligned to, in bytes.
    pub stack_alignment: Option<u32>,
    /// Whether values that are never live together may share a spill slot. They must not in a
    /// function that calls `setjmp`.
    pub share_slots: bool,
    /// What is known of the memory that an instruction touches.
    pub memory: &'a dyn Fn(Inst) -> Memory,
    conditions: Vec<&'a str>,
}

/// What memory an instruction touches, which decides whether it can be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Any, if its description says that it loads or stores or takes a pointer.
    AsDescribed,
    /// Only memory that never changes.
    Invariant,
    /// Memory that may change.
    Varying,
}

impl<'a> Options<'a> {
    /// The default mode, in which no condition holds.
    pub fn new(info: &'a RegInfo<'a>) -> Self {
        Self {
            info,
            reserved: Reserved::new(info),
            mode: ModeId::DEFAULT,
            callee_saved: None,
            stack_alignment: None,
            share_slots: true,
            memory: &|_| Memory::AsDescribed,
            conditions: Vec::new(),
        }
    }

    /// Makes the condition of this name hold, for both reservations and spill rules.
    pub fn assume(&mut self, condition: &'a str) {
        self.conditions.push(condition);
        if let Some(condition) = self.info.find_condition(condition) {
            self.reserved.assume(condition);
        }
    }

    /// Whether a spill rule's condition holds. The empty one always does.
    pub(crate) fn holds(&self, condition: &str) -> bool {
        condition.is_empty() || self.conditions.contains(&condition)
    }
}
