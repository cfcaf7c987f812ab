//! Computes register tables from TableGen records.
//!
//! [`compile`] evaluates a description, reads its records into plain data, and derives from that
//! what LLVM 21's register backend does: sub-registers, lane masks, units, inferred classes and
//! pressure sets. The [`Model`] also says where everything comes from.
//!
//! ```
//! use tdreg_model::{Options, compile};
//! use tdreg_source::{Memory, Sources};
//!
//! let text = r##"
//!     include "tdreg/Target.td"
//!     foreach i = 0...3 in def R#i : Register<"r"#i>;
//!     def Low  : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2)>;
//!     def High : RegisterClass<"Toy", [i32], 32, (add R1, R2, R3)>;
//! "##;
//! let files = Memory::default().with("Toy.td", text);
//! let model = compile(&Options::new("Toy.td"), &files, &mut Sources::default())?;
//! let names: Vec<_> = model.tables.classes.iter().map(|class| &class.name).collect();
//! assert_eq!(names, ["High", "Low", "High_and_Low"]);
//! # Ok::<(), tdreg_source::Diagnostic>(())
//! ```

mod allowances;
mod analysis;
pub mod built_in;
mod cases;
mod checkout;
mod context;
mod copies;
mod description;
mod instructions;
pub mod limits;
mod options;
mod origins;
mod read;
mod reserved;
mod spills;

use tdreg_source::{Diagnostic, FileSystem, Result, Sources, Span};
use tdreg_tablegen::Records;
use tdreg_tables::Tables;

use context::Context;
pub use options::{Evaluation, Instructions, Options};
pub use origins::*;
pub use read::NO_CLASSES;
pub use reserved::NOTHING_RESERVED;

/// A compiled description.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// What the description means.
    pub tables: Tables,
    /// Where each part of the tables comes from, and why it exists.
    pub origins: Origins,
    /// Warnings and notes that came up on the way. Lints are not among them.
    pub warnings: Vec<Diagnostic>,
}

/// Compiles the description that `options` names. `sources` gets every file read, on failure too.
pub fn compile(options: &Options, files: &dyn FileSystem, sources: &mut Sources) -> Result<Model> {
    let earlier_files = sources.ids().count();
    let read =
        tdreg_tablegen::evaluate(&options.input(), files, sources, |all| model(all, options));
    // What concerns the description as a whole is reported at the start of its top-level file.
    let start = sources.ids().nth(earlier_files).map(|file| Span::new(file, 0..0));
    let mut model = read.map_err(|mut error| {
        error.span = error.span.or(start.filter(|_| error.code != Diagnostic::IO));
        checkout::suggest_top_level(error, &options.file, files, sources)
    })?;
    model.warnings.iter_mut().for_each(|warning| warning.span = warning.span.or(start));
    model.origins.llvm_files = checkout::files(sources);
    Ok(model)
}

fn model<'a>(records: &'a Records<'a>, options: &Options) -> Result<Model> {
    match options.evaluation {
        Evaluation::OnDemand => tables(records, options),
        Evaluation::InFull => records.evaluate_all().and_then(|()| tables(records, options)),
        Evaluation::Checked => records.evaluate_all_after(|| match tables(records, options) {
            // A file that describes no registers can still be checked.
            Err(error) if error.code != NO_CLASSES => Err(error),
            result => Ok(result),
        })?,
    }
}

fn tables<'a>(records: &'a Records<'a>, options: &Options) -> Result<Model> {
    let (description, reader) = read::description(records)?;
    let mut cx = Context::new(records, options, reader, analysis::analyse(description)?)?;
    allowances::read(&mut cx)?;
    reserved::read(&mut cx)?;
    instructions::read(&mut cx)?;
    copies::read(&mut cx)?;
    spills::read(&mut cx)?;
    cases::read(&mut cx)?;
    Ok(cx.finish())
}
