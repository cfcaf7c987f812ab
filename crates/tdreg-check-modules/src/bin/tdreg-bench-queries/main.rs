//! Builds both sides of the query benchmark, and runs it.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::Parser;
use tdreg_check_modules::scratch::{Package, Result, run};

/// Time queries beside libLLVM. Each line is a target, a query, and nanoseconds a call for tdreg
/// and for LLVM
#[derive(Parser)]
struct Args {
    /// An LLVM checkout: the folder that holds lib/Target
    #[arg(long)]
    llvm: PathBuf,

    /// The llvm-config of the same release
    #[arg(long, default_value = "llvm-config")]
    llvm_config: PathBuf,

    /// The tdreg command
    #[arg(long, default_value = "target/release/tdreg")]
    tdreg: PathBuf,

    /// Where to build both sides
    #[arg(long, default_value = "target/bench-queries")]
    scratch: PathBuf,

    /// Draw operands that have to do with each other, so that most queries find something
    #[arg(long)]
    related: bool,
}

/// Each target's name, and a triple and a processor for it.
const TARGETS: [[&str; 3]; 2] =
    [["X86", "x86_64-linux-gnu", "x86-64"], ["AMDGPU", "amdgcn-amd-amdhsa", "gfx942"]];

fn main() -> ExitCode {
    if let Err(error) = bench(&Args::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn bench(args: &Args) -> Result {
    let crates = ["tdreg-runtime", "tdreg-check-modules"];
    let package = Package::create(&args.scratch, "queries", &crates)?;
    let peer = build_peer(args, &package)?;
    let (mut modules, mut calls) = (String::new(), String::new());
    for [name, triple, cpu] in TARGETS {
        let module = name.to_lowercase();
        let description = args.llvm.join(format!("lib/Target/{name}/{name}.td"));
        run(&mut package.generate(&args.tdreg, &description, &format!("src/{module}.rs")))?;
        modules += &format!("mod {module};\n");
        calls += &format!(
            "tdreg_check_modules::timing::compare::<{module}::Target>(&[{peer:?}, {triple:?}, {cpu:?}], {});\n",
            args.related,
        );
    }
    package.write("src/main.rs", &format!("{modules}fn main() {{\n{calls}}}\n"))?;
    print!("{}", run(package.cargo("run").arg("--release"))?);
    Ok(())
}

/// Compiles LLVM's side with `$CXX`.
fn build_peer(args: &Args, package: &Package) -> Result<PathBuf> {
    let config = |options: &[&str]| run(Command::new(&args.llvm_config).args(options));
    let (source, program) = (package.path("peer.cpp"), package.path("peer"));
    package.write("peer.cpp", include_str!("peer.cpp"))?;
    run(Command::new(std::env::var_os("CXX").unwrap_or("c++".into()))
        .args(config(&["--cxxflags"])?.split_whitespace())
        .args(["-O2", "-DNDEBUG", "-o"])
        .args([&program, &source])
        .args(config(&["--ldflags", "--libs"])?.split_whitespace())
        .arg(format!("-Wl,-rpath,{}", config(&["--libdir"])?.trim_end())))?;
    Ok(program)
}
