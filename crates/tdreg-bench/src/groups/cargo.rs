//! A crate whose build script compiles LLVM's AMDGPU, in Cargo's default dev profile.

use std::path::{self, Path};

use tdreg_check_modules::scratch::{Package, run};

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
    let package = create(&bench.scratch("backend"), &path::absolute(&bench.args.llvm)?)?;
    let build = Job::new(env!("CARGO"))
        .args(["build", "--offline"])
        .option("--manifest-path", package.path("Cargo.toml"))
        .option("--target-dir", package.path("target"));
    let cold = build.run()?;

    let rebuild = |text: &str| {
        package.write("backend.td", text)?;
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

fn create(folder: &Path, llvm: &Path) -> Result<Package> {
    let (include, targets) = (llvm.join("include"), llvm.join("lib/Target"));
    let script = format!(
        "fn main() -> Result<(), tdreg_build::Error> {{
            let config = tdreg_build::Config::new().include({include:?}).include({targets:?});
            config.compile(\"backend.td\")
        }}"
    );
    let package = Package::create(folder, "backend", &["tdreg-runtime"])?;
    package.write("build.rs", &script)?;
    package.write("backend.td", DESCRIPTION)?;
    package.write("src/lib.rs", LIBRARY)?;
    let tdreg_build = Path::new(WORKSPACE).join("crates/tdreg-build");
    run(package.cargo("add").args(["--build", "--path"]).arg(tdreg_build))?;
    run(&mut package.cargo("fetch"))?;
    Ok(package)
}
