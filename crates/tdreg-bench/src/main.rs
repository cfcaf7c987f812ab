//! Times tdreg beside LLVM's tools, and writes the results as a Markdown table and a chart.

mod bench;
mod chart;
mod groups;
mod job;
mod page;
mod row;
mod timer;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, ValueEnum};

use crate::bench::Bench;
use crate::groups::Group;
use crate::page::Page;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Time tdreg beside LLVM's tools
///
/// The exit status says whether every command succeeded, not whether every goal is met.
#[derive(Parser)]
struct Args {
    /// The groups of rows to measure; all by default
    groups: Vec<Group>,
    /// The folder that holds LLVM's include/ and lib/Target/
    #[arg(long, value_name = "DIR")]
    llvm: PathBuf,
    /// The folder with that release's llvm-tblgen, llc, llvm-stress and llvm-config
    #[arg(long, value_name = "DIR")]
    llvm_bin: PathBuf,
    /// Another llvm-tblgen. Each row is set beside the fastest one that reads its input
    #[arg(long, value_name = "PATH")]
    tblgen: Vec<PathBuf>,
    /// For `releases`: another release's folder, and an llvm-tblgen that reads it
    #[arg(long, num_args = 2, value_names = ["DIR", "TBLGEN"])]
    release: Vec<PathBuf>,
    /// For `diff`: a patch that changes AMDGPU's registers
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// The command to time; by default, a fresh release build of this checkout
    #[arg(long, value_name = "PATH")]
    tdreg: Option<PathBuf>,
    /// How often to run each command at most
    #[arg(long, default_value_t = 9)]
    runs: usize,
    /// A command that has taken this long in all is not run again
    #[arg(long, default_value_t = 1.5, value_name = "SECONDS")]
    budget: f64,
    /// For `spills`: how many csmith programs to allocate
    #[arg(long, default_value_t = 20, value_name = "COUNT")]
    programs: u32,
    /// The page whose results are replaced. The chart goes beside it
    #[arg(long, default_value = "target/performance.md", value_name = "FILE.md")]
    page: PathBuf,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(succeeded) => ExitCode::from(u8::from(!succeeded)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<bool> {
    let bench = Bench::new(args)?;
    let mut page = Page::new(bench.method()?);
    let groups = if args.groups.is_empty() { Group::value_variants() } else { &args.groups };
    let start = Instant::now();
    for group in groups {
        eprintln!("[{:3} s] {group}", start.elapsed().as_secs());
        match group.measure(&bench) {
            Ok(rows) => page.rows.extend(rows),
            Err(error) => {
                eprintln!("error: {error}");
                page.failed.push(*group);
            }
        }
    }
    print!("{page}");
    page.save(&args.page)?;
    eprintln!("[{:3} s] wrote {}", start.elapsed().as_secs(), args.page.display());
    Ok(page.failed.is_empty())
}
