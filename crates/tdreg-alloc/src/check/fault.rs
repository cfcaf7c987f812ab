//! What is wrong with an allocation.

use std::fmt;

use tdreg_verify::{Block, Reg};

/// A place at which an allocation changes the function's meaning, or breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The block.
    pub block: Block,
    /// The position among the block's steps.
    pub step: usize,
    /// What is wrong.
    pub kind: FaultKind,
}

/// What is wrong at a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It overwrites the place from which this register's value is read later.
    Destroyed(Reg),
    /// It defines this register, but a later read looks for the new value elsewhere.
    Stale(Reg),
    /// This register's value passes into the block in a place that is not among its live-ins.
    NotLiveIn(Reg),
    /// This register gets a reserved register, one outside its class, or none.
    WrongRegister(Reg),
    /// This input and the result that it is tied to get different registers.
    BrokenTie(Reg),
    /// It writes a reserved register.
    Reserved,
    /// The spill slot or its rule does not fit the register.
    WrongSlot,
    /// It is inserted before the block's prologue, inside a bundle or among the terminators.
    Misplaced,
    /// An instruction is missing, out of order, or dropped although it does something.
    Missing,
    /// It repeats an instruction that may give another result here.
    NotRepeatable,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {} of block {} ", self.step, self.block.0)?;
        let (before, reg, after) = match self.kind {
            FaultKind::Destroyed(reg) => ("destroys", reg, ""),
            FaultKind::Stale(reg) => ("defines", reg, " in one place, and it is read from another"),
            FaultKind::NotLiveIn(reg) => ("needs", reg, ", which is not live in"),
            FaultKind::WrongRegister(reg) => ("gives", reg, " a register that it may not have"),
            FaultKind::BrokenTie(reg) => ("parts", reg, " from the result that it is tied to"),
            FaultKind::Reserved => return f.write_str("writes a reserved register"),
            FaultKind::WrongSlot => return f.write_str("uses a slot that does not fit"),
            FaultKind::Misplaced => return f.write_str("stands where no code may be inserted"),
            FaultKind::Missing => return f.write_str("loses an instruction"),
            FaultKind::NotRepeatable => return f.write_str("repeats what may not be repeated"),
        };
        match reg {
            Reg::Virt(reg) => write!(f, "{before} virtual register {}{after}", reg.0),
            Reg::Phys(reg) => write!(f, "{before} physical register {}{after}", reg.0),
        }
    }
}

impl std::error::Error for Fault {}
