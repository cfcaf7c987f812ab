//! Prints one function's reserved registers, for any description.
//!
//! ```sh
//! cargo run -p reserved -- td/riscv/RISCV.td frame_pointer
//! cargo run -p reserved -- td/amdgpu/AMDGPU.td SGPR32 VGPR_32=64
//! ```

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Prints one function's reserved registers.
#[derive(Parser)]
struct Cli {
    /// The description's top-level file
    file: PathBuf,
    /// Conditions, single registers, and budgets such as VGPR_32=64
    layers: Vec<String>,
}

fn main() -> ExitCode {
    match run(&Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: &Cli) -> Result<(), String> {
    let tables = reserved::compile(&cli.file)?;
    let layers: Vec<_> = cli.layers.iter().map(String::as_str).collect();
    let names = reserved::reserved_names(&tables, &layers)?;
    writeln!(io::stdout(), "{}", names.join("\n")).map_err(|error| error.to_string())
}
