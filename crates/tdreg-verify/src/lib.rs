//! Verifies machine code against tdreg's register tables.

mod checks;
mod function;
mod operand;
mod problem;
mod pseudo;
mod verifier;

pub use function::{Block, Function, Inst, Insts, LiveIn, Properties};
pub use operand::{Flags, Operand, Reg, RegMask, RegOperand, VirtReg};
pub use problem::{Kind, Place, Problem};
pub use pseudo::{Pseudo, Pseudos};
pub use verifier::{Assumptions, Verifier};
