//! `tdreg show`.

use tdreg_explain::Detail;
use tdreg_source::Result;

use crate::args::Reading;
use crate::context::{Context, Exit};
use crate::question::Question;

const EXAMPLES: &str = "\
Examples:
  tdreg show AMDGPU.td                       A summary
  tdreg show AMDGPU.td '$exec_lo'            A register, named as MIR does
  tdreg show AMDGPU.td sreg_32               A class
  tdreg show AMDGPU.td EXEC_LO SReg_32_XM0   Why the register is in the class, or is not
  tdreg show X86.td AH RAX                   Where one register lies in another";

/// Print a summary, one register, class or index, or how two of them relate
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// A register, class, sub-register index or callee-saved set, in any letter case
    name: Option<String>,

    /// A second name, to relate the first to
    #[arg(value_name = "NAME")]
    other: Option<String>,

    /// Cut no list or name short, and list inferred classes too
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let detail = if args.all { Detail::Full } else { Detail::Brief };
    let names = args.name.iter().chain(&args.other);
    let (explainer, subjects) = args.question.ask(&args.reading, names, detail, cx)?;
    let page = match subjects[..] {
        [] => explainer.summary(),
        [subject] => explainer.describe(subject),
        [first, second, ..] => explainer.relate(first, second),
    };
    let text = page.render(cx.color());
    cx.output(None, text.as_bytes())?;
    Ok(Exit::Fine)
}
