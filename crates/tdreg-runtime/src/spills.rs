//! What an allocator needs beyond the registers: how values move to and from the stack, where no
//! code may be inserted, and what follows from a function's subtarget.

use crate::flat::{Cell, Column, Items, Lists, Sets, cell_struct, tables};
use crate::{ClassId, IndexId, ModeId, RegId, RegInfo, SetRef};

tables! {
    /// Read in the order in which `flat/spills.rs` in tdreg-tables writes them.
    pub(crate) struct Spills<'a> {
        /// The strings that the cells below refer to by row.
        texts: Lists<'a, u8>,
        /// Each template's opcode.
        opcodes: Column<'a, u32>,
        templates: Lists<'a, TemplateOperand>,
        rules: Column<'a, SpillRule<u32, u32>>,
        /// An opcode, and the template that stands in for it.
        substitutes: Column<'a, (u32, u32)>,
        prologue_regs: Sets<'a, RegId>,
        steady_regs: Sets<'a, RegId>,
        orders: Column<'a, (ClassId, u8)>,
        whole_registers: Column<'a, bool>,
        effects: Column<'a, Effect<u32>>,
        certain: Column<'a, bool>,
        /// For each case, its rows of `probes`.
        case_probes: Lists<'a, u32>,
        /// A key, and whether the probe is negated.
        probes: Column<'a, (u32, bool)>,
        patterns: Lists<'a, u32>,
    }
}

/// How the registers of one class are stored and loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpillRule<Text, Code> {
    /// The registers that it can move.
    pub class: ClassId,
    /// How many bits it moves, where that is not the class's spill size in every mode.
    pub size: Option<u32>,
    /// The condition under which it applies, or nothing.
    pub when: Text,
    /// The instruction that stores.
    pub store: Code,
    /// The instruction that loads.
    pub load: Code,
    /// The kind of stack that holds the slot, by its name in MIR.
    pub stack: Text,
    /// The key of MIR's `machineFunctionInfo` that its use sets to `true`, or nothing.
    pub flag: Text,
}

type RuleCell = SpillRule<u32, u32>;

cell_struct!(RuleCell {
    class: ClassId,
    size: Option<u32>,
    when: u32,
    store: u32,
    load: u32,
    stack: u32,
    flag: u32,
});

/// An instruction with holes for a register and a stack slot.
#[derive(Clone, Debug)]
pub struct Template<'a> {
    /// The instruction's name.
    pub opcode: &'a str,
    /// Its operands, results first.
    pub operands: Items<'a, TemplateOperand>,
}

/// One operand of a [`Template`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateOperand {
    /// The register that is stored or loaded.
    Value,
    /// A part of that register.
    Part(IndexId),
    /// The stack slot.
    Slot,
    /// A place for a register that is left empty.
    NoReg,
    /// An integer.
    Imm(i32),
    /// A fixed register that is read.
    Reg(RegId),
    /// A register that is read implicitly.
    Implicit(RegId),
    /// A register that is destroyed implicitly.
    Clobbered(RegId),
}

impl Cell for TemplateOperand {
    const SIZE: usize = <(u8, i32)>::SIZE;

    fn read(bytes: &[u8]) -> Self {
        let (tag, number) = <(u8, i32)>::read(bytes);
        match tag {
            0 => Self::Value,
            1 => Self::Part(IndexId(number as u16)),
            2 => Self::Slot,
            3 => Self::NoReg,
            4 => Self::Imm(number),
            5 => Self::Reg(RegId(number as u16)),
            6 => Self::Implicit(RegId(number as u16)),
            _ => Self::Clobbered(RegId(number as u16)),
        }
    }

    fn write(self, bytes: &mut [u8]) {
        let tagged: (u8, i32) = match self {
            Self::Value => (0, 0),
            Self::Part(index) => (1, index.0.into()),
            Self::Slot => (2, 0),
            Self::NoReg => (3, 0),
            Self::Imm(number) => (4, number),
            Self::Reg(reg) => (5, reg.0.into()),
            Self::Implicit(reg) => (6, reg.0.into()),
            Self::Clobbered(reg) => (7, reg.0.into()),
        };
        tagged.write(bytes);
    }
}

/// What follows for a function that passes a [`Case`]'s probes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<Text> {
    /// The condition of this name holds, or does not. The first such case decides.
    Condition(Text, bool),
    /// This is the hardware mode. The first such case decides.
    Mode(ModeId),
    /// The function must preserve the callee-saved set of this name. The first such case decides.
    CalleeSaved(Text),
    /// Only so many members of the class are available. Every such case applies.
    Budget(ClassId, u16),
    /// The register, and all that overlap it, may not be allocated. Every such case applies.
    SetAside(RegId),
    /// A spill slot may be aligned to at most so many bytes. The first such case decides.
    StackAlignment(u16),
    /// In templates, the register stands for the one that `machineFunctionInfo` has at this key.
    StandIn(RegId, Text),
    /// The function cannot be allocated, for this reason.
    Refusal(Text),
}

impl<Text> Effect<Text> {
    /// The same effect with its text in another form.
    pub fn map<'a, Other>(&'a self, convert: impl FnOnce(&'a Text) -> Other) -> Effect<Other> {
        match self {
            Self::Condition(name, holds) => Effect::Condition(convert(name), *holds),
            Self::Mode(mode) => Effect::Mode(*mode),
            Self::CalleeSaved(name) => Effect::CalleeSaved(convert(name)),
            Self::Budget(class, count) => Effect::Budget(*class, *count),
            Self::SetAside(reg) => Effect::SetAside(*reg),
            Self::StackAlignment(bytes) => Effect::StackAlignment(*bytes),
            Self::StandIn(reg, key) => Effect::StandIn(*reg, convert(key)),
            Self::Refusal(reason) => Effect::Refusal(convert(reason)),
        }
    }
}

impl Cell for Effect<u32> {
    const SIZE: usize = <(u8, (u16, u32))>::SIZE;

    fn read(bytes: &[u8]) -> Self {
        match <(u8, (u16, u32))>::read(bytes) {
            (0, (holds, name)) => Self::Condition(name, holds != 0),
            (1, (mode, _)) => Self::Mode(ModeId(mode)),
            (2, (_, name)) => Self::CalleeSaved(name),
            (3, (class, count)) => Self::Budget(ClassId(class), count as u16),
            (4, (bytes, _)) => Self::StackAlignment(bytes),
            (5, (reg, key)) => Self::StandIn(RegId(reg), key),
            (6, (reg, _)) => Self::SetAside(RegId(reg)),
            (_, (_, reason)) => Self::Refusal(reason),
        }
    }

    fn write(self, bytes: &mut [u8]) {
        let tagged: (u8, (u16, u32)) = match self {
            Self::Condition(name, holds) => (0, (holds.into(), name)),
            Self::Mode(mode) => (1, (mode.0, 0)),
            Self::CalleeSaved(name) => (2, (0, name)),
            Self::Budget(class, count) => (3, (class.0, count.into())),
            Self::StackAlignment(bytes) => (4, (bytes, 0)),
            Self::StandIn(reg, key) => (5, (reg.0, key)),
            Self::SetAside(reg) => (6, (reg.0, 0)),
            Self::Refusal(reason) => (7, (0, reason)),
        };
        tagged.write(bytes);
    }
}

/// An effect, and the probes that a function must all pass for it to follow.
#[derive(Clone)]
pub struct Case<'a> {
    /// What follows.
    pub effect: Effect<&'a str>,
    /// Whether it is a fact, which a verifier may rely on, and not an allocator's cautious choice.
    pub certain: bool,
    probes: Items<'a, u32>,
    spills: &'a Spills<'a>,
}

impl<'a> Case<'a> {
    /// Whether every probe passes. `matches` tells whether a function has a value at a key that
    /// fits a pattern.
    pub fn applies(&self, mut matches: impl FnMut(&'a str, &'a str) -> bool) -> bool {
        let spills = self.spills;
        self.probes.clone().all(|probe| {
            let (key, negated) = spills.probes.get(probe as usize);
            let mut patterns = spills.patterns.get(probe as usize);
            patterns.any(|pattern| matches(spills.text(key), spills.text(pattern))) != negated
        })
    }
}

/// # Allocation
///
/// The tables have these for LLVM's targets only if instructions were asked for.
impl<'a> RegInfo<'a> {
    /// The spill rules. The first that can move every register that a value may get applies to it.
    pub fn spill_rules(&self) -> impl Iterator<Item = SpillRule<&'a str, Template<'a>>> {
        let spills = &self.spills;
        (0..spills.rules.len()).map(|row| spills.rules.get(row)).map(|rule| SpillRule {
            class: rule.class,
            size: rule.size,
            when: spills.text(rule.when),
            store: spills.template(rule.store),
            load: spills.template(rule.load),
            stack: spills.text(rule.stack),
            flag: spills.text(rule.flag),
        })
    }

    /// What gives the same result as the instruction named `opcode`, and destroys nothing.
    pub fn substitute(&self, opcode: &str) -> Option<Template<'a>> {
        let spills = &self.spills;
        let mut substitutes = (0..spills.substitutes.len()).map(|row| spills.substitutes.get(row));
        substitutes.find(|&(of, _)| spills.text(of) == opcode).map(|(_, by)| spills.template(by))
    }

    /// The registers that a block's prologue restores. Nothing may be inserted before the
    /// instructions at the start of a block that write one.
    pub const fn prologue_regs(&self) -> SetRef<'a, RegId> {
        self.spills.prologue_regs.get(0)
    }

    /// The registers that an instruction may read implicitly and still be repeated elsewhere.
    pub const fn steady_regs(&self) -> SetRef<'a, RegId> {
        self.spills.steady_regs.get(0)
    }

    /// The [number](Self::alt_order) of the order in which to allocate `class`.
    pub fn chosen_order(&self, class: ClassId) -> usize {
        let mut orders = (0..self.spills.orders.len()).map(|row| self.spills.orders.get(row));
        orders.find(|&(of, _)| of == class).map_or(0, |(_, number)| number.into())
    }

    /// Whether a value holds all of its register for as long as any part of it is live.
    pub fn allocates_whole_registers(&self) -> bool {
        self.spills.whole_registers.get(0)
    }

    /// The subtarget cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let spills = &self.spills;
        (0..spills.effects.len()).map(move |row| Case {
            effect: spills.effects.get(row).map(|&text| spills.text(text)),
            certain: spills.certain.get(row),
            probes: spills.case_probes.get(row),
            spills,
        })
    }
}

impl<'a> Spills<'a> {
    fn text(&self, row: u32) -> &'a str {
        self.texts.text(row as usize)
    }

    fn template(&self, row: u32) -> Template<'a> {
        let opcode = self.text(self.opcodes.get(row as usize));
        Template { opcode, operands: self.templates.get(row as usize) }
    }
}
