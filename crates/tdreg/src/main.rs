//! The `tdreg` command.
//!
//! Each file in `commands` turns arguments into calls of the library crates. All reading and
//! printing goes through [`Context`].

mod args;
mod commands;
mod context;
mod diagnostic_json;
mod memory;
mod question;
mod stdout;
mod subtarget;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use crate::commands::Command;
use crate::context::Context;

const EXAMPLES: &str = "\
Examples:
  tdreg gen llvm/lib/Target/X86/X86.td -o x86.rs   Compile one of LLVM's targets to Rust
  tdreg check Toy.td                               Look for mistakes
  tdreg show Toy.td R0                             Ask about a register
  tdreg diff Toy.td --git HEAD                     See what an edit does to the tables

Exit status: 0 fine, 1 the input has errors, 2 bad usage or an unreadable file.";

/// Compiles TableGen register descriptions to Rust, and explains, checks and compares them.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` uses it on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    color: ColorChoice,
}

fn main() -> ExitCode {
    memory::allow_huge_pages(false);
    let cli = Cli::parse();
    memory::allow_huge_pages(matches!(cli.command, Command::Check(_) | Command::Records(_)));
    // The system takes the memory back faster than destructors would.
    let mut cx = ManuallyDrop::new(Context::new(cli.color));
    ExitCode::from(cli.command.run(&mut cx) as u8)
}
