//! The sub-commands. Each has its arguments and a `run` function in a file of its own.

mod alloc;
mod check;
mod completions;
mod diff;
mod generate;
mod graph;
mod records;
mod show;
mod verify;

use tdreg_explain::UNKNOWN_NAME;
use tdreg_source::Diagnostic;

use crate::args::Format;
use crate::context::{Context, Exit, USAGE};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(name = "gen")]
    Generate(generate::Args),
    Records(records::Args),
    Check(check::Args),
    Show(show::Args),
    Graph(graph::Args),
    Diff(diff::Args),
    Verify(verify::Args),
    Alloc(alloc::Args),
    Completions(completions::Args),
}

impl Command {
    /// Runs the command, and reports the error that stops it.
    pub fn run(&self, cx: &mut Context) -> Exit {
        let result = match self {
            Self::Generate(args) => generate::run(args, cx),
            Self::Records(args) => records::run(args, cx),
            Self::Check(args) => check::run(args, cx),
            Self::Show(args) => show::run(args, cx),
            Self::Graph(args) => graph::run(args, cx),
            Self::Diff(args) => diff::run(args, cx),
            Self::Verify(args) => verify::run(args, cx),
            Self::Alloc(args) => alloc::run(args, cx),
            Self::Completions(args) => completions::run(args, cx),
        };
        result.unwrap_or_else(|error| self.fail(&error, cx))
    }

    fn fail(&self, error: &Diagnostic, cx: &mut Context) -> Exit {
        if cx.report([error]).is_err() {
            cx.format = Format::Text;
            _ = cx.report([error]);
        }
        // As in diff(1), status 1 means that the sides differ and nothing else.
        let trouble = matches!(self, Self::Diff(_))
            || [Diagnostic::IO, USAGE, UNKNOWN_NAME].contains(&error.code);
        if trouble { Exit::Trouble } else { Exit::Faults }
    }
}
