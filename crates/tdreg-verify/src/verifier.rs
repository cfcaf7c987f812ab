//! Runs the checks.

use std::collections::BTreeMap;

use tdreg_runtime::{ClassId, ModeId, RegId, RegInfo};

use crate::checks::Check;
use crate::{Function, Place, Problem, Pseudos};

/// Checks functions against one target's tables, which must include its instructions.
pub struct Verifier<'a> {
    info: &'a RegInfo<'a>,
    pseudos: Pseudos,
}

/// What is known about the subtarget and the frame of one function. By default, nothing.
///
/// What is not known leads to no error: a register counts as reserved if it may be, and an operand
/// may have its class of any hardware mode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// The hardware mode.
    pub mode: Option<ModeId>,
    /// Whether each condition holds, by its name in the description.
    pub conditions: BTreeMap<String, bool>,
    /// Registers that are set aside, with all that overlap them.
    pub reserved: Vec<RegId>,
    /// Classes of which only so many members, the lowest-numbered, are sure to be unreserved.
    pub budgets: Vec<(ClassId, usize)>,
    /// Callee-saved registers that the prologue leaves alone, and so are live throughout.
    pub pristine: Vec<RegId>,
    /// Whether a fault that LLVM's verifier overlooks, such as a broken early clobber, is only a
    /// warning. LLVM's own tests have many.
    pub lenient: bool,
}

impl<'a> Verifier<'a> {
    /// A verifier for the target that `info` describes.
    pub fn new(info: &'a RegInfo<'a>) -> Self {
        Self { info, pseudos: Pseudos::new(info) }
    }

    /// Every problem in `function`, in the order of its instructions.
    ///
    /// # Panics
    ///
    /// If the function holds a number that names nothing in itself or in the target.
    pub fn verify(&self, function: &impl Function, assumptions: &Assumptions) -> Vec<Problem> {
        let mut problems = Check::new(self.info, &self.pseudos, function, assumptions).run();
        problems.sort_by_key(|problem| match problem.place {
            Place::LiveIn(block, _) => (function.insts(block).0.start, None),
            Place::Inst(inst) => (inst.0, Some(0)),
            Place::Operand(inst, position) => (inst.0, Some(position)),
        });
        problems
    }
}

impl Assumptions {
    /// Whether the condition of this name holds, if that is known.
    pub fn holds(&self, condition: &str) -> Option<bool> {
        self.conditions.get(condition).copied()
    }

    /// These assumptions together with `stated`, which wins where the two disagree.
    #[must_use]
    pub fn overruled_by(mut self, stated: &Self) -> Self {
        self.mode = stated.mode.or(self.mode);
        self.conditions.extend(stated.conditions.clone());
        self.reserved.extend(&stated.reserved);
        self.budgets.extend(&stated.budgets);
        self.pristine.extend(&stated.pristine);
        self.lenient = stated.lenient;
        self
    }
}
