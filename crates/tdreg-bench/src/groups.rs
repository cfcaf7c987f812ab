//! The groups of rows that can be measured alone.

mod cargo;
mod commands;
mod generate;
mod mir;
mod tools;

use std::fmt;

use clap::ValueEnum;

use crate::Result;
use crate::bench::Bench;
use crate::row::Row;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Group {
    /// `gen` on AMDGPU: time, memory and the size of the source
    Gen,
    /// `gen` on every target
    Targets,
    /// `gen` on every target of other releases
    Releases,
    /// `gen --instructions`
    Instructions,
    /// `check`
    Check,
    /// `records`
    Records,
    /// `show`
    Show,
    /// `diff --patch`
    Diff,
    /// `gen` on 6,000 and on 60,000 registers
    Scale,
    /// `cargo build` of a crate with a build script, cold and after a change
    Cargo,
    /// The generated queries, beside libLLVM's
    Queries,
    /// `verify` on small and large MIR files
    Verify,
    /// `alloc` on large MIR files
    Alloc,
    /// The spills and reloads in csmith's programs
    Spills,
}

impl Group {
    pub fn measure(self, bench: &Bench) -> Result<Vec<Row>> {
        match self {
            Self::Gen => generate::amdgpu(bench),
            Self::Targets => generate::targets(bench),
            Self::Releases => generate::releases(bench),
            Self::Instructions => commands::instructions(bench),
            Self::Check => commands::check(bench),
            Self::Records => commands::records(bench),
            Self::Show => commands::show(bench),
            Self::Diff => commands::diff(bench),
            Self::Scale => generate::scale(bench),
            Self::Cargo => cargo::builds(bench),
            Self::Queries => tools::queries(bench),
            Self::Verify => mir::verify(bench),
            Self::Alloc => mir::alloc(bench),
            Self::Spills => tools::spills(bench),
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().ok_or(fmt::Error)?.get_name().fmt(f)
    }
}
