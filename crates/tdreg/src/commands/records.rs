//! `tdreg records`.

use std::path::PathBuf;

use tdreg_build::steps::Replace;
use tdreg_source::{Disk, Result};

use crate::args::Reading;
use crate::context::{Context, Exit};
use crate::stdout::Stdout;

const EXAMPLES: &str = "\
Examples:
  tdreg records X86.td | jq .EAX
  tdreg records X86.td | jq '.\"!instanceof\".RegisterClass'";

/// Print every record of any TableGen file, as `llvm-tblgen --dump-json` does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let input = args.reading.options(&args.file).input();
    let (mut json, mut notes) = (Vec::new(), Vec::new());
    let result = tdreg_tablegen::evaluate(&input, &Disk, &mut cx.sources, |records| {
        // A large target's records run to hundreds of megabytes, so they are not held back without need.
        let written = match args.output {
            Some(_) => records.write_json(&mut json),
            None => records.write_json(&mut Stdout),
        };
        notes = records.take_notes();
        written
    });
    // What was dumped before an error is most often there to explain it.
    cx.report(&notes)?;
    result?;
    if let Some(output) = &args.output {
        cx.save(output, &json, Replace::Always)?;
    }
    Ok(Exit::Fine)
}
