//! A crate whose build script compiles LLVM's AMDGPU, in Cargo's default dev profile.

use std::fs;
use std::path::{self, Path};

use super::generate::llvm_on_amdgpu;
use crate::Result;
use crate::bench::{Bench, WORKSPACE};
use crate::job::Job;
use crate::row::{Goal, Row, Unit};

/// The crate's own top-level file, which can change while LLVM's tree stays as it is.
const DESCRIPTION: &str = r#"include "AMDGPU/AMDGPU.td"
include "tdreg/Reserved.td"
"#;

const LIBRARY: &str = r#"tdreg_runtime::include_target!("backend");

const _: () = assert!(RegClass::SReg_32.contains(Reg::EXEC_LO));
"#;

pub fn builds(bench: &Bench) -> Result<Vec<Row>> {
    let root = bench.scratch("backend");
    write_crate(&root, &path::absolute(&bench.args.llvm)?)?;
    let cargo = |command| {
        Job::new(env!("CARGO")).arg(command).option("--manifest-path", root.join("Cargo.toml"))
    };
    cargo("fetch").run()?;
    let build = cargo("build").arg("--offline").option("--target-dir", root.join("target"));
    let cold = build.run()?;

    let rebuild = |text: &str| {
        fs::write(root.join("backend.td"), text)?;
        build.run()
    };
    let touched = bench.timer.repeat(|| rebuild(DESCRIPTION))?;
    let mut edits = 0;
    let edited = bench.timer.repeat(|| {
        edits += 1;
        rebuild(&format!("{DESCRIPTION}def : Reserved<(add VGPR{edits})>;\n"))
    })?;

    let theirs = llvm_on_amdgpu(bench)?;
    Ok(vec![
        Row::time("`cargo build`, AMDGPU, after a touch", touched, &theirs).goal(Goal::Gain(2.0)),
        Row::time("`cargo build`, AMDGPU, after reserving a register", edited, &theirs),
        Row::new("`cargo build`, AMDGPU, cold, with all dependencies", Unit::Seconds, cold.seconds),
    ])
}

fn write_crate(root: &Path, llvm: &Path) -> Result<()> {
    let manifest = format!(
        "package = {{ name = 'backend', edition = '2024' }}
        dependencies.tdreg-runtime.path = '{WORKSPACE}/crates/tdreg-runtime'
        build-dependencies.tdreg-build.path = '{WORKSPACE}/crates/tdreg-build'
        [workspace]"
    );
    let (include, targets) = (llvm.join("include"), llvm.join("lib/Target"));
    let script = format!(
        "fn main() -> Result<(), tdreg_build::Error> {{
            let config = tdreg_build::Config::new().include({include:?}).include({targets:?});
            config.compile(\"backend.td\")
        }}"
    );
    fs::create_dir_all(root.join("src"))?;
    fs::copy(Path::new(WORKSPACE).join("Cargo.lock"), root.join("Cargo.lock"))?;
    fs::write(root.join("Cargo.toml"), manifest)?;
    fs::write(root.join("build.rs"), script)?;
    fs::write(root.join("backend.td"), DESCRIPTION)?;
    Ok(fs::write(root.join("src/lib.rs"), LIBRARY)?)
}
