//! What an allocator needs beyond the registers.

pub use tdreg_runtime::spills::TemplateOperand;

use crate::{ClassId, RegId};

/// How the registers of one class are stored and loaded.
pub type SpillRule = tdreg_runtime::spills::SpillRule<String, Template>;

/// What follows for a function that passes a [`Case`]'s probes.
pub type Effect = tdreg_runtime::spills::Effect<String>;

/// Spill rules, block prologues and subtarget cases.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spills {
    /// The first rule that can move every register that a value may get applies to it.
    pub rules: Vec<SpillRule>,
    /// For an instruction's name, what gives the same result and destroys nothing.
    pub substitutes: Vec<(String, Template)>,
    /// The registers that a block's prologue restores, ascending.
    pub prologue_regs: Vec<RegId>,
    /// The registers that an instruction may read implicitly and still be repeated, ascending.
    pub steady_regs: Vec<RegId>,
    /// The classes that are allocated in an alternative order, and its number.
    pub orders: Vec<(ClassId, u8)>,
    /// Whether a value holds all of its register for as long as any part of it is live.
    pub whole_registers: bool,
    /// What follows from a function's subtarget and frame.
    pub cases: Vec<Case>,
}

/// An instruction with holes for a register and a stack slot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    /// The instruction's name.
    pub opcode: String,
    /// Its operands, results first.
    pub operands: Vec<TemplateOperand>,
}

/// An effect, and when it follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What a function must all pass.
    pub probes: Vec<Probe>,
    /// What follows.
    pub effect: Effect,
    /// Whether it is a fact, which a verifier may rely on, and not an allocator's cautious choice.
    pub certain: bool,
}

/// A question about a function, such as whether its triple starts with `x86_64`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// What is asked about. A function has any number of values at a key.
    pub key: String,
    /// It passes if a value fits one of these.
    pub patterns: Vec<String>,
    /// Whether it passes if none does instead.
    pub negated: bool,
}
