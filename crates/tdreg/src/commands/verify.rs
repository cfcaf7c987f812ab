//! `tdreg verify`.

use std::path::PathBuf;

use tdreg_source::{Diagnostic, Result};

use crate::args::Reading;
use crate::context::{Context, Exit, USAGE};

/// Check machine code in MIR files against a description
#[derive(clap::Args)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    // Last, since the options after it would fall under its heading.
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    cx.compile(&args.reading.options(&args.file))?;
    Err(Diagnostic::error(USAGE, "`verify` is not written yet"))
}
