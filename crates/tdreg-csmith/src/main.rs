//! Tests `tdreg alloc` on csmith's random C programs.
//!
//! Every allocation must pass the symbolic checker, `tdreg verify` and LLVM's verifier, and llc must
//! be able to finish it. For x86-64 the program is then run, and must print what clang's own build does.

mod counts;
mod target;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::counts::Traffic;
use crate::target::Target;
use crate::trial::Trial;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Test tdreg's allocator on csmith's programs, and compare its spills with llc's
#[derive(Parser)]
struct Args {
    /// The folder with LLVM's `include` and `lib/Target`
    #[arg(long, value_name = "DIR")]
    llvm: PathBuf,

    /// The llc of the same release
    #[arg(long, default_value = "llc")]
    llc: PathBuf,

    /// The command to test
    #[arg(long, default_value = "target/release/tdreg")]
    tdreg: PathBuf,

    /// The C compiler
    #[arg(long, default_value = "clang-19")]
    clang: PathBuf,

    /// Where csmith.h is
    #[arg(long, value_name = "DIR", default_value = "/usr/include/csmith")]
    csmith_include: PathBuf,

    /// What to compile for
    #[arg(long, value_enum, default_value_t = Target::X86)]
    target: Target,

    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// How many programs to test; one that clang's build does not finish is replaced by the next
    #[arg(long, default_value_t = 10)]
    count: usize,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let (mut passed, mut failed, mut endless, mut functions) = (0, 0, 0, 0);
    let (mut ours, mut theirs) = (Traffic::default(), Traffic::default());
    for seed in args.seed.. {
        if passed + failed == args.count {
            break;
        }
        match Trial::run(&args, seed) {
            Ok(None) => endless += 1,
            Ok(Some(outcome)) => {
                passed += 1;
                functions += outcome.functions;
                ours += outcome.ours;
                theirs += outcome.theirs;
            }
            Err(error) => {
                failed += 1;
                eprintln!("seed {seed}: {error}");
            }
        }
    }
    println!("{passed} programs with {functions} functions pass, {failed} fail, {endless} skipped");
    println!("tdreg: {ours}\nllc: {theirs}");
    if theirs.total() > 0 {
        println!("ratio: {:.3}", ours.total() as f64 / theirs.total() as f64);
    }
    ExitCode::from(u8::from(failed > 0))
}
