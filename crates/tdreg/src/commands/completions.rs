//! `tdreg completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use tdreg_source::Result;

use crate::Cli;
use crate::context::{Context, Exit};

const EXAMPLES: &str = "\
Examples:
  tdreg completions bash > ~/.local/share/bash-completion/completions/tdreg
  tdreg completions fish > ~/.config/fish/completions/tdreg.fish
  tdreg completions zsh > ~/.zfunc/_tdreg";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    // The generator panics if a write fails, so it gets a buffer and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tdreg", &mut script);
    cx.output(None, &script)?;
    Ok(Exit::Fine)
}
