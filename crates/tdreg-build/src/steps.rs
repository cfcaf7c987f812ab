//! The steps of a compilation: load, generate, write. [`Config`](crate::Config) and `tdreg gen`
//! both take them, and report what happens in their own ways.

use std::collections::HashSet;
use std::path::Path;

use tdreg_codegen::Reason;
pub use tdreg_codegen::RuntimePath;
use tdreg_model::{Model, Options};
use tdreg_source::{Disk, Result, Sources};

pub use crate::depfile::depfile;
pub use crate::output::{Replace, write};

/// Compiles a description from disk, and adds the lints' findings to its warnings. `sources` gets
/// every file read, on failure too.
pub fn load(options: &Options, sources: &mut Sources) -> Result<Model> {
    let mut model = tdreg_model::compile(options, &Disk, sources)?;
    model.warnings = tdreg_lint::warnings(&model, sources);
    Ok(model)
}

/// The text of the Rust module for `model`.
pub fn generate(model: &Model, runtime: Option<&RuntimePath>) -> String {
    let reasons = model.origins.reservations.iter().map(|reservation| Reason {
        registers: &reservation.listed,
        condition: reservation.condition.as_deref(),
        text: &reservation.reason,
    });
    let runtime = runtime.cloned().unwrap_or_default();
    let options = tdreg_codegen::Options { runtime, reasons: reasons.collect() };
    tdreg_codegen::generate(&model.tables, &options)
}

/// The files that were read from disk, each once, in the order of reading.
pub fn inputs(sources: &Sources) -> Vec<&Path> {
    let mut seen = HashSet::new();
    let on_disk = sources.files().filter(|file| !file.built_in);
    on_disk.map(|file| file.path.as_path()).filter(|&path| seen.insert(path)).collect()
}
