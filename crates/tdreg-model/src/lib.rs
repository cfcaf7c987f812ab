//! Computes register tables from TableGen records.

mod options;
mod origins;

use tdreg_source::{Diagnostic, FileSystem, Result, Sources};
use tdreg_tables::Tables;

pub use options::{Instructions, Options};
pub use origins::*;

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
pub fn compile(options: &Options, _: &dyn FileSystem, _: &mut Sources) -> Result<Model> {
    Err(Diagnostic::error("unfinished", format!("cannot compile {} yet", options.file.display())))
}
