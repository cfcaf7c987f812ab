//! `tdreg diff`.

use std::path::PathBuf;

use tdreg_source::{Diagnostic, Result};

use crate::args::Reading;
use crate::context::{Context, Exit, USAGE};

/// Show what a change does to the register tables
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
    Err(Diagnostic::error(USAGE, "`diff` is not written yet"))
}
