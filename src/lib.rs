//! Register tables for the descriptions in `td/`, with their instructions.
//!
//! ```
//! use tdreg_targets::amdgpu::{RESERVED, Reg, RegClass, SubRegIndex};
//!
//! const _: () = assert!(RegClass::SReg_32.contains(Reg::EXEC_LO));
//! assert_eq!(Reg::EXEC.sub_reg(SubRegIndex::sub0), Some(Reg::EXEC_LO));
//! assert!(Reg::VCC.overlaps(Reg::VCC_HI) && RESERVED.contains(Reg::EXEC_HI));
//! ```
#![no_std]

/// AMD's GCN graphics processors.
pub mod amdgpu {
    tdreg_runtime::include_target!("amdgpu");
}

/// NVIDIA's PTX.
pub mod nvptx {
    tdreg_runtime::include_target!("nvptx");
}

/// RISC-V, with 32 or 64 bits and the F, D and V extensions.
pub mod riscv {
    tdreg_runtime::include_target!("riscv");
}

#[cfg(doctest)]
#[doc = include_str!("../docs/generated-api.md")]
struct Manual;
