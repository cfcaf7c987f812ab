//! `tdreg alloc`.

use std::path::PathBuf;

use tdreg_alloc::Counts;
use tdreg_alloc::mir::Job;
use tdreg_mir::{Module, Names};
use tdreg_model::{Instructions, Options};
use tdreg_source::Result;
use tdreg_tables::Flat;

use crate::args::Reading;
use crate::context::{Context, Exit};
use crate::subtarget::Subtarget;

const EXAMPLES: &str = "\
Examples:
  llc -stop-before=greedy a.ll -o a.mir
  tdreg alloc llvm/lib/Target/X86/X86.td a.mir -o b.mir --stats
  llc -start-after=virtregrewriter b.mir -o a.s";

/// Allocate registers in a MIR file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// The functions, as `llc -stop-before=greedy` writes them
    #[arg(value_name = "X.mir")]
    input: PathBuf,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT.mir")]
    output: Option<PathBuf>,

    /// Print the numbers of spills, reloads and copies on standard error
    #[arg(long)]
    stats: bool,

    /// Prove each allocation right with the symbolic checker
    #[arg(long)]
    check: bool,

    // Last, since the options after them would fall under their headings.
    #[command(flatten)]
    subtarget: Subtarget,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    let file = cx.read(&args.input)?;
    let text = cx.sources[file].text.clone();
    let module = Module::parse(&text, file)?;
    let opcodes = module.opcodes().into_iter().map(String::from).collect();
    let options = args.reading.options(&args.file);
    let model = cx.compile(&Options { instructions: Instructions::Named(opcodes), ..options })?;
    let flat = Flat::new(&model.tables);
    let info = flat.info();

    let job = Job {
        info: &info,
        names: &Names::new(&info),
        machine: &args.subtarget.machines(&module)[0],
        stated: &args.subtarget.assumptions(&info)?,
        check: args.check,
    };
    let (mut edits, mut counts, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for result in tdreg_threads::map(module.functions(), |function| job.allocate(function)) {
        match result {
            Ok(allocated) => {
                edits.push(allocated.edits);
                counts.push(allocated.counts);
            }
            Err(found) => errors.extend(found),
        }
    }
    if !errors.is_empty() {
        errors.sort_by_key(|error| error.span);
        job.names.suggest(&mut errors, &cx.sources);
        cx.report(&errors)?;
        return Ok(Exit::Faults);
    }
    // The result may take the place of the MIR, though of no other input.
    cx.sources.file_mut(file).path.clear();
    cx.output(args.output.as_deref(), module.write(edits).as_bytes())?;
    if args.stats {
        let Counts { spills, reloads, copies, repeats } = counts.into_iter().sum();
        cx.remark(&format!(
            "{spills} spills, {reloads} reloads, {copies} copies, {repeats} rematerialized"
        ));
    }
    Ok(Exit::Fine)
}
