//! The description files that are embedded in the crate.

use tdreg_source::Result;

use crate::context::Context;

macro_rules! embed {
    ($($folder:literal: $($stem:literal)*;)*) => {
        &[$($((
            concat!($folder, "/", $stem, ".td"),
            include_str!(concat!("../td/", $folder, "/", $stem, ".td")),
        ),)*)*]
    };
}

/// Each file's include name and text.
pub const FILES: &[(&str, &str)] = embed! {
    "tdreg": "Target" "Reserved" "Copies" "Spills" "Lints";
    "tdreg/core": "assembly" "classes" "instructions" "modes" "operands" "registers" "subtargets"
        "types";
    "tdreg/base": "reserved" "copies" "cases" "spills";
    "tdreg/llvm/AArch64": "reserved" "copies" "cases" "spills";
    "tdreg/llvm/AMDGPU": "reserved" "copies" "cases" "spills";
    "tdreg/llvm/ARM": "reserved" "copies" "cases";
    "tdreg/llvm/AVR": "reserved";
    "tdreg/llvm/BPF": "reserved";
    "tdreg/llvm/Hexagon": "reserved";
    "tdreg/llvm/Lanai": "reserved";
    "tdreg/llvm/LoongArch": "reserved";
    "tdreg/llvm/Mips": "reserved";
    "tdreg/llvm/MSP430": "reserved";
    "tdreg/llvm/NVPTX": "reserved" "copies";
    "tdreg/llvm/PPC": "reserved";
    "tdreg/llvm/RISCV": "reserved" "copies" "cases" "spills";
    "tdreg/llvm/Sparc": "reserved";
    "tdreg/llvm/SystemZ": "reserved";
    "tdreg/llvm/VE": "reserved";
    "tdreg/llvm/WebAssembly": "reserved";
    "tdreg/llvm/X86": "reserved" "copies" "cases" "spills";
    "tdreg/llvm/XCore": "reserved";
};

/// Reads `tdreg/llvm/TARGET/STEM.td`, if the description is one of LLVM's targets and tdreg has that
/// file for it.
pub(crate) fn include_for_target(cx: &Context<'_, '_>, stem: &str) -> Result<()> {
    let name = format!("tdreg/llvm/{}/{stem}.td", cx.tables.target);
    if cx.builds_on_llvm() && FILES.iter().any(|&(file, _)| file == name) {
        cx.records.include(&name)?;
    }
    Ok(())
}
