//! Replays a change to AMDGPU's classes, and names the instructions that it affects.
//!
//! Moving `EXEC_LO` and `EXEC_HI` from one class to another looks harmless. But code that stores
//! `EXEC_LO` with a scalar store is no longer valid, and no line of the patch says so. The bundled
//! description has the change already. This prints the same as
//!
//! ```text
//! tdreg diff td/amdgpu/AMDGPU.td --applied --patch examples/replay-exec-move/change.patch
//! ```

use std::error::Error;

use tdreg_diff::{Both, Detail, Patches, Report, Scope, Side};
use tdreg_model::{Instructions, Options};
use tdreg_source::{Color, Disk};

const AMDGPU: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../td/amdgpu/AMDGPU.td");

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", replay()?);
    Ok(())
}

fn replay() -> Result<String, Box<dyn Error>> {
    let mut patches = Patches::default();
    patches.add("change.patch", include_str!("../change.patch"))?;
    // With the instructions, the report can name operands.
    let options = &Options { instructions: Instructions::Operands, ..Options::new(AMDGPU) };
    let both = Both { old: options, new: options };
    let (sides, _) = Side::read_patched(both, &Disk, &patches.already_applied())?;
    Ok(Report::new(&sides, Scope::Registers).text(Detail::Folded, Color::Never))
}

#[test]
fn the_scalar_store_is_named() {
    let report = replay().unwrap();
    let line = |start| report.lines().find(|line| line.contains(start)).expect(&report);
    assert!(line("classes.td:").ends_with("class SReg_32_XM0 loses EXEC_LO, EXEC_HI"), "{report}");
    assert!(line("class SReg_32 ").ends_with("moves EXEC_LO, EXEC_HI after TBA_HI"), "{report}");
    let store = line("operand 0 of S_BUFFER_STORE_DWORD_SGPR ");
    assert!(store.ends_with("no longer accepts EXEC_HI, EXEC_LO"), "{report}");
    assert!(report.contains("old module can break"), "{report}");
}
