//! Why a function has no allocation.

use std::fmt;

use tdreg_runtime::{ClassId, RegInfo};
use tdreg_verify::{Function, Inst, VirtReg};

/// A function that cannot be allocated. It displays with the names of the instruction and class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The instruction at which allocation fails.
    pub inst: Inst,
    /// The virtual register that gets no register there.
    pub reg: VirtReg,
    /// What is wrong.
    pub kind: ErrorKind,
    message: String,
}

/// What is wrong with a virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The instruction needs more registers of this class at once than are free.
    OutOfRegisters(ClassId),
    /// The registers of this class ran out, and it has no spill rule.
    CannotSpill(ClassId),
    /// Every register of this class is reserved, or it is not allocatable.
    NoRegisters(ClassId),
    /// Not every register of this class has the part that the operand names.
    BadSubReg(ClassId),
    /// It has no class.
    NoClass,
    /// It is tied to another register, and no copy can make the two one.
    BadTie,
    /// A `PHI` defines it.
    Phi,
}

impl Error {
    pub(crate) fn new(
        info: &RegInfo<'_>,
        function: &impl Function,
        inst: Inst,
        reg: VirtReg,
        kind: ErrorKind,
    ) -> Self {
        let opcode = info.instr_name(function.opcode(inst));
        let name = |class| info.class_name(class);
        let message = match kind {
            ErrorKind::OutOfRegisters(class) => {
                format!("no register of class {} is left for {opcode}", name(class))
            }
            ErrorKind::CannotSpill(class) => format!(
                "no register of class {} is left for {opcode}, and the class has no spill rule",
                name(class)
            ),
            ErrorKind::NoRegisters(class) => {
                format!("{opcode} needs class {}, which has no register to allocate", name(class))
            }
            ErrorKind::BadSubReg(class) => {
                format!("{opcode} names a part that some registers of class {} lack", name(class))
            }
            ErrorKind::NoClass => format!("a virtual register of {opcode} has no class"),
            ErrorKind::BadTie => format!("{opcode} ties registers that cannot be made one"),
            ErrorKind::Phi => format!("{opcode} must be turned into copies before allocation"),
        };
        Self { inst, reg, kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
