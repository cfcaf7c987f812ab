//! What a command reads and prints through.

use std::fs::Metadata;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use tdreg_build::steps::{self, Replace};
use tdreg_model::{Model, Options};
use tdreg_source::{Color, Diagnostic, Disk, FileId, FileSystem, Result, Severity, Sources};

use crate::args::Format;
use crate::diagnostic_json;
use crate::stdout::Stdout;

/// The code of the error for arguments that make no sense together.
pub const USAGE: &str = "usage";

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// All is well. For `diff`, the sides are the same.
    Fine = 0,
    /// The input has errors. For `diff`, the sides differ.
    Faults = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
}

/// The files that were read, and the ways out of the process.
pub struct Context {
    /// What the spans of reported diagnostics point into.
    pub sources: Sources,
    /// How diagnostics are printed.
    pub format: Format,
}

impl Context {
    pub fn new(color: clap::ColorChoice) -> Self {
        match color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        }
        Self { sources: Sources::default(), format: Format::Text }
    }

    /// Compiles a description from disk. The model is never freed, since the process ends with it.
    pub fn compile(&mut self, options: &Options) -> Result<&'static Model> {
        let model = tdreg_model::compile(options, &Disk, &mut self.sources)?;
        Ok(Box::leak(Box::new(model)))
    }

    /// Adds the file at `path` to the sources.
    pub fn read(&mut self, path: &Path) -> Result<FileId> {
        let text = Disk.read(path).map_err(|error| {
            Diagnostic::error(Diagnostic::IO, format!("cannot read {}: {error}", path.display()))
        })?;
        Ok(self.sources.add(path, text))
    }

    /// Whether what goes to standard output should be coloured.
    pub fn color(&self) -> Color {
        color_of(&io::stdout())
    }

    /// Writes to standard output, buffered.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = BufWriter::new(Stdout);
        write(&mut out).and_then(|()| out.flush()).map_err(|error| {
            Diagnostic::error(Diagnostic::IO, format!("cannot write the output: {error}"))
        })
    }

    /// Writes a result to the file that `-o` names, or else to standard output.
    pub fn output(&self, path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        match path {
            Some(path) => self.save(path, bytes, Replace::Always),
            None => self.print(|out| out.write_all(bytes)),
        }
    }

    /// Replaces the file at `path` in one step, unless it is an input. As for
    /// llvm-tblgen, `-` is standard output.
    pub fn save(&self, path: &Path, bytes: &[u8], replace: Replace) -> Result<()> {
        if path == "-" {
            return self.output(None, bytes);
        }
        if steps::inputs(&self.sources).into_iter().any(same_file_as(path)) {
            let message = format!("{} is an input, and will not be overwritten", path.display());
            return Err(Diagnostic::error(USAGE, message));
        }
        steps::write(path, bytes, replace)
    }

    /// Prints diagnostics whose spans point into [`Self::sources`]. A note is no fault, so it is
    /// text on standard error in either format.
    pub fn report<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Result<()> {
        let color = color_of(&io::stderr());
        self.print(|out| {
            for diagnostic in diagnostics {
                if self.format == Format::Json && diagnostic.severity != Severity::Note {
                    writeln!(out, "{}", diagnostic_json::json(diagnostic, &self.sources))?;
                } else {
                    self.remark(&(diagnostic.render(&self.sources, color) + "\n"));
                }
            }
            Ok(())
        })
    }

    /// Prints a line on standard error.
    pub fn remark(&self, line: &str) {
        // Where standard error is gone, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{line}");
    }
}

/// Tells whether a path leads to the regular file at `path`. Sizes rule out most, and cost less.
fn same_file_as(path: &Path) -> impl Fn(&Path) -> bool {
    let size = |path: &Path| path.metadata().ok().filter(Metadata::is_file).map(|it| it.len());
    let known = size(path).zip(path.canonicalize().ok());
    move |other| {
        known.as_ref().is_some_and(|(known_size, real)| {
            size(other) == Some(*known_size) && other.canonicalize().is_ok_and(|it| it == *real)
        })
    }
}

fn color_of(stream: &impl RawStream) -> Color {
    match AutoStream::choice(stream) {
        ColorChoice::Never => Color::Never,
        _ => Color::Always,
    }
}
