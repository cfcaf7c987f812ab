//! The instructions that mean the same on every target.

use tdreg_runtime::{InstrId, RegInfo};

/// A target-independent instruction whose operands follow rules of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    /// `PHI` and `G_PHI`: a result, then a register and a block for each predecessor.
    Phi,
    /// `COPY`.
    Copy,
    /// `REG_SEQUENCE`: a result, then a register and a sub-register index for each part.
    RegSequence,
    /// `INSERT_SUBREG`: a result, the old value, the part and its index.
    InsertSubReg,
    /// `INLINEASM` and `INLINEASM_BR`, whose operands come in groups, implicit ones among them.
    InlineAsm,
    /// `PATCHPOINT`, which may leave out its result.
    PatchPoint,
    /// `STATEPOINT`, whose results are the pointers that it relocates.
    StatePoint,
    /// `CFI_INSTRUCTION`.
    Cfi,
    /// `DBG_VALUE` and its kin, which read registers without keeping them alive.
    Debug,
}

impl Pseudo {
    /// What the instruction of this name is.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "PHI" | "G_PHI" => Self::Phi,
            "COPY" => Self::Copy,
            "REG_SEQUENCE" => Self::RegSequence,
            "INSERT_SUBREG" => Self::InsertSubReg,
            "INLINEASM" | "INLINEASM_BR" => Self::InlineAsm,
            "PATCHPOINT" => Self::PatchPoint,
            "STATEPOINT" => Self::StatePoint,
            "CFI_INSTRUCTION" => Self::Cfi,
            "DBG_VALUE" | "DBG_VALUE_LIST" | "DBG_INSTR_REF" | "DBG_PHI" | "DBG_LABEL" => {
                Self::Debug
            }
            _ => return None,
        })
    }
}

/// Which of a target's instructions are [`Pseudo`]s.
#[derive(Clone, Debug)]
pub struct Pseudos(Vec<Option<Pseudo>>);

impl Pseudos {
    /// Finds them by name.
    pub fn new(info: &RegInfo) -> Self {
        Self(info.instrs().map(|instr| Pseudo::named(info.instr_name(instr))).collect())
    }

    /// What `instr` is.
    #[inline]
    pub fn get(&self, instr: InstrId) -> Option<Pseudo> {
        self.0[instr.position()]
    }
}
