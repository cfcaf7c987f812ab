//! Gets the reserved registers out of `llc`, which has no option to print them.
//!
//! Its verifier objects to a use of a register that nothing defines, unless that is reserved. So a
//! function that uses every register gets an error for each free one.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use tdreg_tables::Tables;

use crate::Result;
use crate::manual::Configuration;

const OBJECTION: &str = "Using an undefined physical register";

/// The keys under which AMDGPU's MIR names a function's single registers, in the manual's order.
const FRAME_KEYS: [&str; 3] = ["stackPtrOffsetReg", "frameOffsetReg", "scratchRSrcReg"];

/// The registers that `llc` takes as reserved in an empty function.
pub fn reserved(
    llc: &Path,
    configuration: &Configuration,
    tables: &Tables,
    layers: &[&str],
) -> Result<BTreeSet<String>> {
    let names: Vec<_> = tables.registers.iter().map(|register| &*register.name).collect();
    let singles: Vec<_> = layers.iter().copied().filter(|layer| names.contains(layer)).collect();
    let file = tempfile::Builder::new().suffix(".mir").tempfile()?;
    fs::write(&file, function(configuration, &names, &singles))?;
    let Configuration { triple, cpu, features, .. } = configuration;
    let output = Command::new(llc)
        .args([format!("-mtriple={triple}"), format!("-mcpu={cpu}"), format!("-mattr={features}")])
        .args(["-run-pass=none", "-filetype=null", "-disable-symbolication"])
        .arg(file.path())
        .output()
        .map_err(|error| format!("cannot run {}: {error}", llc.display()))?;
    let report = String::from_utf8_lossy(&output.stderr);
    let free: HashSet<_> = report.split(OBJECTION).skip(1).filter_map(operand).collect();
    if free.is_empty() {
        return Err(
            format!("llc did not verify the function for {configuration}:\n{report}").into()
        );
    }
    let reserved = names.into_iter().filter(|name| !free.contains(&*name.to_lowercase()));
    Ok(reserved.map(String::from).collect())
}

fn function(configuration: &Configuration, names: &[&str], singles: &[&str]) -> String {
    let frame_pointer = if configuration.frame_pointer { "all" } else { "none" };
    let frame = FRAME_KEYS.iter().zip(singles);
    let frame = frame.map(|(key, name)| format!("{key}: ${}", name.to_lowercase()));
    let frame = frame.collect::<Vec<_>>().join(", ");
    let uses: String =
        names.iter().map(|it| format!("    KILL ${}\n", it.to_lowercase())).collect();
    // While the size of call frames is unknown, AArch64 assumes a frame pointer.
    format!(
        r#"--- |
  define void @f() "frame-pointer"="{frame_pointer}" {{ ret void }}
...
---
name: f
tracksRegLiveness: true
frameInfo: {{ maxCallFrameSize: 0 }}
machineFunctionInfo: {{ {frame} }}
body: |
  bb.0:
{uses}"#
    )
}

/// The register that an error is about.
fn operand(error: &str) -> Option<&str> {
    error.lines().find_map(|line| line.strip_prefix("- operand 0:")?.trim().strip_prefix('$'))
}
