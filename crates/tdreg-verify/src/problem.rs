//! What the verifier reports.

use std::fmt;

use crate::{Block, Inst};

/// Something that is wrong with a function, or probably not what was meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Which rule it breaks.
    pub kind: Kind,
    /// Whether the code is invalid, and not only suspect.
    pub is_error: bool,
    /// Where it is.
    pub place: Place,
    /// The problem, in one line.
    pub message: String,
    /// Another place that explains it, and what happens there.
    pub cause: Option<(Place, &'static str)>,
    /// What would be right.
    pub help: Option<String>,
}

/// A place in a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An instruction as a whole.
    Inst(Inst),
    /// An instruction's operand, by its position.
    Operand(Inst, usize),
    /// A block's live-in, by its position.
    LiveIn(Block, usize),
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident = $code:literal,)*) => {
        /// A rule that machine code must keep.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $name,)*
        }

        impl Kind {
            /// The stable name by which `tdreg verify` reports it.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

kinds! {
    /// A register is outside its operand's class.
    WrongClass = "wrong-class",
    /// A sub-register index does not fit its register.
    InvalidSubReg = "invalid-sub-register",
    /// An instruction has fewer explicit operands than it declares.
    TooFewOperands = "too-few-operands",
    /// An instruction has more explicit operands than it declares.
    TooManyOperands = "too-many-operands",
    /// An operand is of the wrong sort, such as an input in the place of a result.
    WrongOperand = "wrong-operand",
    /// A flag makes no sense on its operand.
    InvalidFlag = "invalid-flag",
    /// An implicit operand that the instruction declares is not there.
    MissingImplicit = "missing-implicit-operand",
    /// An implicit operand is there twice.
    RepeatedImplicit = "repeated-implicit-operand",
    /// Tied operands differ, or are tied against the description.
    BrokenTie = "broken-tie",
    /// An early-clobber result overlaps an input.
    EarlyClobber = "early-clobber",
    /// A physical register is read where it holds no value.
    UndefinedRegister = "undefined-register",
    /// A register is read after a kill flag ended its value.
    KilledRegister = "killed-register",
    /// A virtual register is read and never written.
    MissingDef = "missing-def",
    /// A virtual register is written twice, or in part, in SSA form.
    NotSsa = "not-ssa",
    /// A virtual register is read on a path that does not pass its definition.
    UnreachedUse = "unreached-use",
    /// A `PHI` does not have one input for each predecessor.
    InvalidPhi = "invalid-phi",
    /// No instruction can make a copy.
    ImpossibleCopy = "impossible-copy",
}

impl Problem {
    #[cold]
    pub(crate) fn error(kind: Kind, place: Place, message: String) -> Self {
        Self { kind, is_error: true, place, message, cause: None, help: None }
    }

    #[cold]
    pub(crate) fn warning(kind: Kind, place: Place, message: String) -> Self {
        Self { is_error: false, ..Self::error(kind, place, message) }
    }

    pub(crate) fn because(self, place: Place, what: &'static str) -> Self {
        Self { cause: Some((place, what)), ..self }
    }

    pub(crate) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error { "error" } else { "warning" };
        write!(f, "{severity}[{}]: {}", self.kind.code(), self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Problem {}
