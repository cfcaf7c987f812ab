//! `tdreg gen`.

use std::path::PathBuf;

use tdreg_build::steps::{self, Replace, RuntimePath};
use tdreg_model::Instructions;
use tdreg_source::Result;

use crate::args::Reading;
use crate::context::{Context, Exit};

const EXAMPLES: &str = "\
Examples:
  tdreg gen llvm/lib/Target/AMDGPU/AMDGPU.td -o amdgpu.rs
  tdreg gen Toy.td --with Reserved.td -o toy.rs -d toy.d --write-if-changed
  tdreg gen Toy.td --emit json --instructions | jq .classes";

/// Compile a description to a Rust module or to JSON
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// What to write
    #[arg(long, value_enum, default_value_t)]
    emit: Emit,

    /// Add what each instruction requires of its registers
    #[arg(long)]
    instructions: bool,

    /// List the files that were read in this file, for Make or Ninja
    #[arg(short, long, requires = "output")]
    depfile: Option<PathBuf>,

    /// Leave OUT untouched if it would stay the same
    #[arg(long)]
    write_if_changed: bool,

    /// The path by which the module refers to tdreg-runtime [default: ::tdreg_runtime]
    #[arg(long, value_name = "PATH")]
    runtime_path: Option<RuntimePath>,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Emit {
    /// A module of enums and tables
    #[default]
    Rust,
    /// The tables as one JSON object
    Json,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let mut options = args.reading.options(&args.file);
    if args.instructions {
        options.instructions = Instructions::All;
    }
    let model = &*Box::leak(Box::new(steps::load(&options, &mut cx.sources)?));
    cx.report(&model.warnings)?;
    let mut bytes = Vec::new();
    match args.emit {
        Emit::Rust => bytes = steps::generate(model, args.runtime_path.as_ref()).into_bytes(),
        Emit::Json => tdreg_json::write(&model.tables, &mut bytes).expect("a vector grows"),
    }
    let Some(output) = &args.output else {
        return cx.output(None, &bytes).map(|()| Exit::Fine);
    };
    // The depfile comes first: a new output beside an old depfile would look up to date for ever.
    if let Some(depfile) = &args.depfile {
        cx.save(depfile, &steps::depfile(output, &cx.sources)?, Replace::Always)?;
    }
    let replace = if args.write_if_changed { Replace::IfChanged } else { Replace::Always };
    cx.save(output, &bytes, replace)?;
    Ok(Exit::Fine)
}
