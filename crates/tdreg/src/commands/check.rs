//! `tdreg check`.

use std::path::PathBuf;

use tdreg_model::{Evaluation, Instructions, NO_CLASSES, NOTHING_RESERVED, Options};
use tdreg_source::{Diagnostic, Result, Severity};

use crate::args::{Format, Reading};
use crate::context::{Context, Exit};

const EXAMPLES: &str = "\
Examples:
  tdreg check Toy.td
  tdreg check Toy.td --deny-warnings --format json

To allow a lint, add to the description:
  include \"tdreg/Lints.td\"
  def : AllowLint<\"empty-class\", (add Spare)>;";

/// Evaluate every record of a description, and look for likely mistakes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,

    /// How to print errors and warnings
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    cx.format = args.format;
    let options = args.reading.options(&args.file);
    let options =
        Options { evaluation: Evaluation::Checked, instructions: Instructions::All, ..options };
    let mut diagnostics = match cx.compile(&options) {
        Ok(model) => tdreg_lint::all_warnings(model, &cx.sources),
        // With no register to point at, this is some other TableGen file, and it has evaluated.
        Err(error)
            if error.code == NO_CLASSES && error.span.is_none_or(|it| it.start == it.end) =>
        {
            let message = "every record evaluates, but there is no register to lint";
            vec![Diagnostic::new(Severity::Note, NO_CLASSES, message)]
        }
        Err(error) => return Err(error),
    };
    // That is for whoever takes the tables, and no mistake.
    diagnostics.retain(|it| it.code != NOTHING_RESERVED);
    cx.report(&diagnostics)?;
    let warnings = diagnostics.iter().filter(|it| it.severity == Severity::Warning).count();
    if args.format == Format::Text && warnings > 0 {
        let noun = if warnings == 1 { "warning" } else { "warnings" };
        let verdict = if args.deny_warnings { ", which --deny-warnings refuses" } else { "" };
        cx.remark(&format!("{warnings} {noun}{verdict}"));
    }
    Ok(if args.deny_warnings && warnings > 0 { Exit::Faults } else { Exit::Fine })
}
