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
    "tdreg/target": "assembly" "classes" "instructions" "modes" "operands" "registers" "subtargets"
        "types";
    "tdreg/base": "reserved" "copies" "spills";
    "tdreg/llvm/AArch64": "copies" "spills";
    "tdreg/llvm/AMDGPU": "copies" "spills";
    "tdreg/llvm/ARM": "copies";
    "tdreg/llvm/NVPTX": "copies";
    "tdreg/llvm/RISCV": "copies" "spills";
    "tdreg/llvm/X86": "copies" "spills";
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
