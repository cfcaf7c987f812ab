//! Options that several commands take.

use std::path::{Path, PathBuf};

use tdreg_model::Options;

/// How a description is read.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading the description")]
pub struct Reading {
    /// Search this folder for includes
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,

    /// Define this name for the preprocessor
    #[arg(short = 'D', value_name = "NAME")]
    pub defines: Vec<String>,

    /// Read this file after the description
    #[arg(long, value_name = "EXTRA.td")]
    pub with: Vec<PathBuf>,

    /// Leave out the reservations that tdreg has for LLVM's targets
    #[arg(long)]
    pub no_built_in_reservations: bool,
}

impl Reading {
    /// The options that compile `file`'s register tables.
    pub fn options(&self, file: &Path) -> Options {
        Options {
            with: self.with.clone(),
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            built_in_reservations: !self.no_built_in_reservations,
            ..Options::new(file)
        }
    }
}

/// How diagnostics are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With source snippets, on standard error
    #[default]
    Text,
    /// One JSON object a line, on standard output
    Json,
}
