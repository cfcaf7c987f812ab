//! `tdreg verify`.

use std::path::PathBuf;

use tdreg_mir::{Module, Names};
use tdreg_model::{Instructions, Options};
use tdreg_source::{Diagnostic, Result, Severity, Span};
use tdreg_tables::Flat;
use tdreg_verify::{Assumptions, Verifier};

use crate::args::{Format, Reading};
use crate::context::{Context, Exit};
use crate::subtarget::Subtarget;

const EXAMPLES: &str = "\
Examples:
  tdreg verify llvm/lib/Target/X86/X86.td before.mir after.mir
  tdreg verify Toy.td loop.mir --unless frame_pointer --format json";

/// Check machine code in MIR files against a description
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// The files to check
    #[arg(value_name = "X.mir", required = true)]
    inputs: Vec<PathBuf>,

    /// Make errors of the faults that LLVM's verifier overlooks
    #[arg(long)]
    strict: bool,

    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,

    /// How to print errors and warnings
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    // Last, since the options after them would fall under their headings.
    #[command(flatten)]
    subtarget: Subtarget,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    cx.format = args.format;
    let files: Vec<_> = args.inputs.iter().map(|path| cx.read(path)).collect::<Result<_>>()?;
    let texts: Vec<_> = files.iter().map(|&file| cx.sources[file].text.clone()).collect();
    let (mut modules, mut diagnostics) = (Vec::new(), Vec::new());
    for (text, &file) in texts.iter().zip(&files) {
        match Module::parse(text, file) {
            Ok(module) if module.functions().is_empty() => diagnostics.push(
                Diagnostic::warning("no-functions", "this file holds no machine function")
                    .at(Span::new(file, 0..0)),
            ),
            Ok(module) => modules.push(module),
            Err(error) => diagnostics.push(error),
        }
    }

    let opcodes = modules.iter().flat_map(Module::opcodes).map(String::from).collect();
    let options = args.reading.options(&args.file);
    let model = cx.compile(&Options { instructions: Instructions::Named(opcodes), ..options })?;
    let flat = Flat::new(&model.tables);
    let info = flat.info();

    let (names, verifier) = (Names::new(&info), Verifier::new(&info));
    let stated = Assumptions { lenient: !args.strict, ..args.subtarget.assumptions(&info)? };
    let machines: Vec<_> = modules.iter().map(|module| args.subtarget.machines(module)).collect();
    let functions = modules
        .iter()
        .zip(&machines)
        .flat_map(|(module, machines)| module.functions().iter().map(move |text| (text, machines)));
    let functions: Vec<_> = functions.collect();
    let found = tdreg_threads::map(&functions, |(text, machines)| match text.resolve(&names) {
        Err(errors) => errors,
        // Instruction selection gave up part of the way, and LLVM will discard the body.
        Ok(_) if text.flag(&["failedISel"]) == Some(true) => Vec::new(),
        Ok(function) => {
            let assumptions = function.assumptions(machines).overruled_by(&stated);
            let problems = verifier.verify(&function, &assumptions);
            problems.into_iter().map(|problem| function.diagnostic(problem)).collect()
        }
    });
    diagnostics.extend(found.into_iter().flatten());
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    names.suggest(&mut diagnostics, &cx.sources);
    cx.report(&diagnostics)?;
    Ok(conclude(args, cx, &diagnostics))
}

fn conclude(args: &Args, cx: &Context, diagnostics: &[Diagnostic]) -> Exit {
    let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    if args.format == Format::Text && !diagnostics.is_empty() {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        cx.remark(&format!("{}, {}", count(errors, "error"), count(warnings, "warning")));
    }
    if errors > 0 || args.deny_warnings && warnings > 0 { Exit::Faults } else { Exit::Fine }
}
