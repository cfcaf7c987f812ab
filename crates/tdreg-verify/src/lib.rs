//! Verifies machine code against tdreg's register tables.

mod function;
mod operand;
mod pseudo;

pub use function::{Block, Function, Inst, Insts, LiveIn, Properties};
pub use operand::{Flags, Operand, Reg, RegMask, RegOperand, VirtReg};
pub use pseudo::{Pseudo, Pseudos};
