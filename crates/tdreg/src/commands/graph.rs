//! `tdreg graph`.

use std::path::PathBuf;

use tdreg_explain::{Detail, Subject};
use tdreg_source::{Diagnostic, Result};

use crate::args::Reading;
use crate::context::{Context, Exit, USAGE};
use crate::question::Question;

const EXAMPLES: &str = "\
Examples:
  tdreg graph X86.td | dot -Tsvg > classes.svg   The lattice of classes
  tdreg graph X86.td GR32 --inferred             The classes above and below one
  tdreg graph X86.td EAX                         The registers that overlap one";

/// Write the lattice of classes, or one register's overlaps, in Graphviz's DOT
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// A register or a class to draw the neighbours of
    name: Option<String>,

    /// Draw inferred classes too, and give every register a node of its own
    #[arg(long, visible_alias = "inferred")]
    all: bool,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let detail = if args.all { Detail::Full } else { Detail::Brief };
    let (explainer, subjects) = args.question.ask(&args.reading, &args.name, detail, cx)?;
    let dot = match subjects.first().copied() {
        None => explainer.class_graph(None),
        Some(Subject::Class(class)) => explainer.class_graph(Some(class)),
        Some(Subject::Register(register)) => explainer.overlap_graph(register),
        Some(other) => {
            let message = format!("`{}` is neither a register nor a class", explainer.name(other));
            return Err(Diagnostic::error(USAGE, message).help("`tdreg show` describes it"));
        }
    };
    cx.output(args.output.as_deref(), dot.as_bytes())?;
    Ok(Exit::Fine)
}
