//! The allocator's result.

use std::iter::Sum;
use std::ops::Range;

use tdreg_runtime::spills::{SpillRule, Template};
use tdreg_runtime::{RegId, RegInfo};
use tdreg_verify::{Block, Flags, Function, Inst, LiveIn, Operand, Reg, RegOperand};

/// A register for every virtual operand of a function, and the code to insert.
#[derive(Clone, Debug)]
pub struct Allocation<'a> {
    /// For each block, what to emit for it.
    pub steps: Vec<Vec<Step>>,
    /// For each block, the physical registers that hold a value when it begins, ascending.
    pub live_ins: Vec<Vec<LiveIn>>,
    /// The spill slots.
    pub slots: Vec<Slot<'a>>,
    /// For each instruction, its entries of `choices`.
    pub(crate) operands: Vec<Range<u32>>,
    pub(crate) choices: Vec<Choice>,
}

/// One thing to emit, or to leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An instruction of the function, with the operands of [`Allocation::rewrite`].
    Keep(Inst),
    /// An instruction that is no longer needed: a copy of a register to itself, or a definition
    /// that is repeated wherever its value is read.
    Drop(Inst),
    /// A copy of a register to itself whose other operands still matter to liveness. It needs no
    /// machine code; LLVM writes it as `KILL`.
    Mark(Inst),
    /// A copy between two registers, which may overlap.
    Copy {
        /// The register that is written.
        to: RegId,
        /// The register that is read.
        from: RegId,
    },
    /// A store to a spill slot.
    Spill(SlotId, RegId),
    /// A load from a spill slot.
    Reload(SlotId, RegId),
    /// A repetition of the instruction that defines a value, with the operands of
    /// [`Allocation::repeat`].
    Repeat {
        /// The instruction.
        inst: Inst,
        /// The register that gets the value.
        to: RegId,
        /// Whether its [substitute](RegInfo::substitute) must be emitted instead, because it would
        /// destroy a live register.
        substitute: bool,
    },
}

/// A position in [`Allocation::slots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlotId(pub u32);

impl SlotId {
    /// Its number, to index a vector with.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Room on the stack for one register.
#[derive(Clone, Debug)]
pub struct Slot<'a> {
    /// Its size in bytes.
    pub size: u32,
    /// Its alignment in bytes.
    pub align: u32,
    /// How it is stored to and loaded from.
    pub rule: SpillRule<&'a str, Template<'a>>,
}

/// How many instructions of each kind an allocated function has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Stores to spill slots.
    pub spills: usize,
    /// Loads from spill slots.
    pub reloads: usize,
    /// Copies between registers, whether left or inserted.
    pub copies: usize,
    /// Repeated definitions.
    pub repeats: usize,
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |a, b| Self {
            spills: a.spills + b.spills,
            reloads: a.reloads + b.reloads,
            copies: a.copies + b.copies,
            repeats: a.repeats + b.repeats,
        })
    }
}

/// What one operand became.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub reg: Option<RegId>,
    /// The operand writes a part, but the whole register counts as written.
    pub widened: bool,
    /// The value is not needed afterwards.
    pub last: bool,
}

impl Allocation<'_> {
    /// The register that holds the whole of the operand's virtual register there.
    ///
    /// A debug operand has none where its value is in no register, and neither has the result of
    /// a dropped definition.
    pub fn reg(&self, inst: Inst, operand: usize) -> Option<RegId> {
        self.choices(inst).get(operand)?.reg
    }

    /// Changes what [`Self::reg`] gives. [`check`](crate::check()) tells whether that is still right.
    pub fn set_reg(&mut self, inst: Inst, operand: usize, reg: RegId) {
        self.choices[self.operands[inst.index()].start as usize + operand].reg = Some(reg);
    }

    /// The instruction's operands with physical registers for virtual ones.
    ///
    /// Where a write to a part keeps or defines the rest, implicit operands that say so follow.
    pub fn rewrite(
        &self,
        info: &RegInfo<'_>,
        function: &impl Function,
        inst: Inst,
    ) -> Vec<Operand> {
        rewrite(info, function.operands(inst), self.choices(inst).iter().copied())
    }

    /// The operands of a [`Step::Repeat`].
    pub fn repeat(
        &self,
        info: &RegInfo<'_>,
        function: &impl Function,
        inst: Inst,
        to: RegId,
    ) -> Vec<Operand> {
        let choice = Choice { reg: Some(to), widened: true, last: false };
        rewrite(info, function.operands(inst), std::iter::repeat(choice))
    }

    /// What to emit for `block`.
    pub fn steps(&self, block: Block) -> &[Step] {
        &self.steps[block.index()]
    }

    /// How much code was inserted or left.
    pub fn counts(&self, info: &RegInfo<'_>, function: &impl Function) -> Counts {
        let (mut counts, copy) = (Counts::default(), info.find_instr("COPY"));
        for &step in self.steps.iter().flatten() {
            *match step {
                Step::Spill(..) => &mut counts.spills,
                Step::Reload(..) => &mut counts.reloads,
                Step::Repeat { .. } => &mut counts.repeats,
                Step::Copy { .. } => &mut counts.copies,
                Step::Keep(inst) if Some(function.opcode(inst)) == copy => &mut counts.copies,
                Step::Keep(_) | Step::Drop(_) | Step::Mark(_) => continue,
            } += 1;
        }
        counts
    }

    fn choices(&self, inst: Inst) -> &[Choice] {
        let Range { start, end } = self.operands[inst.index()];
        &self.choices[start as usize..end as usize]
    }
}

fn rewrite(
    info: &RegInfo<'_>,
    operands: &[Operand],
    choices: impl Iterator<Item = Choice>,
) -> Vec<Operand> {
    let mut rewritten = operands.to_vec();
    for (position, (operand, choice)) in operands.iter().zip(choices).enumerate() {
        let Operand::Reg(old @ RegOperand { reg: Reg::Virt(_), .. }) = *operand else { continue };
        let part = |whole| old.sub_reg.map_or(Some(whole), |index| info.sub_reg(whole, index));
        let Some((whole, reg)) = choice.reg.and_then(|whole| Some((whole, part(whole)?))) else {
            rewritten[position] = Operand::NoReg(old.flags);
            continue;
        };
        let mut flags = old.flags.without(Flags::KILL) | Flags::RENAMABLE;
        if old.is_def() {
            flags = flags.without(Flags::UNDEF | Flags::INTERNAL);
        } else if choice.last && old.reads() {
            flags |= Flags::KILL;
        }
        rewritten[position] =
            Operand::Reg(RegOperand { reg: reg.into(), sub_reg: None, flags, ..old });
        if old.is_def() && choice.widened && reg != whole {
            let kept = old.reads().then(|| Operand::reg(whole, Flags::IMPLICIT));
            let written = Operand::reg(whole, Flags::IMPLICIT | Flags::DEF);
            rewritten.extend(kept.into_iter().chain([written]));
        }
    }
    rewritten
}
