//! What to compile.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tdreg_tablegen::Input;

use crate::{built_in, checkout};

/// What to compile, and how much of it.
#[derive(Clone, Debug)]
pub struct Options {
    /// The top-level file.
    pub file: PathBuf,
    /// Files that are read after it.
    pub with: Vec<PathBuf>,
    /// Folders to search for includes.
    pub include_dirs: Vec<PathBuf>,
    /// Names that the preprocessor takes as defined.
    pub defines: Vec<String>,
    /// The instructions to read.
    pub instructions: Instructions,
    /// Whether one of LLVM's targets gets the reservations that tdreg has for it.
    pub built_in_reservations: bool,
    /// How much is evaluated.
    pub evaluation: Evaluation,
}

/// How much of a description is evaluated. The tables are the same in each case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evaluation {
    /// Only what the tables need.
    #[default]
    OnDemand,
    /// Everything, so that every error is found. The tables are read meanwhile.
    Checked,
    /// Everything, before the tables are read. This serves to test evaluation on demand.
    InFull,
}

/// The instructions to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Instructions {
    /// No instruction.
    #[default]
    None,
    /// Only the name and the operands' classes of every instruction, in the order of definition.
    Operands,
    /// Every instruction.
    All,
    /// Those of these names that are instructions.
    Named(BTreeSet<String>),
}

impl Instructions {
    /// Whether code can be checked and allocated with what is read.
    pub(crate) fn are_whole(&self) -> bool {
        matches!(self, Self::All | Self::Named(_))
    }
}

impl Options {
    /// The register tables of `file`, with built-in reservations and no instructions.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            with: Vec::new(),
            include_dirs: Vec::new(),
            defines: Vec::new(),
            instructions: Instructions::None,
            built_in_reservations: true,
            evaluation: Evaluation::OnDemand,
        }
    }

    /// The files to evaluate. Includes are also found among the built-in files, and in the LLVM
    /// checkout that `file` lies in.
    pub fn input(&self) -> Input {
        Input {
            file: self.file.clone(),
            with: self.with.clone(),
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            fallback_dirs: checkout::include_dirs(&self.file),
            built_in: built_in::FILES,
        }
    }
}
