//! `tdreg gen`.

use std::path::PathBuf;

use tdreg_model::Instructions;
use tdreg_source::Result;

use crate::args::Reading;
use crate::context::{Context, Exit};

/// Compile a description to Rust or JSON
#[derive(clap::Args)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// What to write
    #[arg(long, value_enum)]
    emit: Emit,

    /// Add what each instruction requires of its registers
    #[arg(long)]
    instructions: bool,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    /// The tables as JSON
    Json,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let mut options = args.reading.options(&args.file);
    if args.instructions {
        options.instructions = Instructions::All;
    }
    let model = cx.compile(&options)?;
    cx.report(&model.warnings)?;
    match args.emit {
        Emit::Json => cx.print(|out| tdreg_json::write(&model.tables, out))?,
    }
    Ok(Exit::Fine)
}
