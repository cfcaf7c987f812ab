//! Compiles the modules that `tdreg gen` writes, and tests their queries.

use std::path::{self, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tdreg_check_modules::scratch::{Package, Result, run};

/// Check that generated modules are clean in a `no_std` crate, and answer as their tables say
#[derive(Parser)]
struct Args {
    /// The descriptions
    #[arg(value_name = "FILE.td", required = true)]
    files: Vec<PathBuf>,

    /// The tdreg command
    #[arg(long, default_value = "target/release/tdreg")]
    tdreg: PathBuf,

    /// Where to build the modules
    #[arg(long, default_value = "target/check-modules")]
    scratch: PathBuf,

    /// Take the tables for `FILE.td` from `DIR/FILE.json`, and not from `tdreg gen`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// Generate the instructions too
    #[arg(long)]
    instructions: bool,

    /// Stop once the modules pass Clippy
    #[arg(long)]
    no_queries: bool,
}

const LIBRARY: &str = "\
//! Generated modules.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]
";

fn main() -> ExitCode {
    check(&Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn check(args: &Args) -> Result {
    let crates = ["tdreg-runtime", "tdreg-check-modules"];
    let package = Package::create(&args.scratch, "modules", &crates)?;
    let (mut library, mut calls) = (LIBRARY.to_owned(), String::new());
    for (number, file) in args.files.iter().enumerate() {
        let generate = |output: &str| {
            let mut command = package.generate(&args.tdreg, file, output);
            command.args(args.instructions.then_some("--instructions"));
            command
        };
        let module = format!("target{number}");
        run(&mut generate(&format!("src/{module}.rs")))?;
        library += &format!("/// A target.\npub mod {module};\n");
        if args.no_queries {
            continue;
        }
        let tables = match &args.tables {
            Some(folder) => {
                let name = file.file_name().ok_or("a description is a file")?;
                path::absolute(folder.join(name).with_extension("json"))?
            }
            None => {
                let json = format!("{module}.json");
                run(generate(&json).arg("--emit=json"))?;
                package.path(&json)
            }
        };
        calls +=
            &format!("tdreg_check_modules::report::<modules::{module}::Target>({tables:?});\n");
    }
    package.write("src/lib.rs", &library)?;
    package.write("src/main.rs", &format!("fn main() {{\n{calls}}}\n"))?;

    run(package.cargo("clippy").args(["--lib", "--", "-D", "warnings"]))?;
    println!("{} modules are clean", args.files.len());
    if !args.no_queries {
        print!("{}", run(&mut package.cargo("run"))?);
    }
    Ok(())
}
