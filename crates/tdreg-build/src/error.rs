//! Why a description could not be compiled.

use std::fmt;

use tdreg_source::{Color, Diagnostic, Sources};

/// Why a description could not be compiled. `Debug` prints the same text as `Display`, with source
/// snippets, since that is what `?` in `main` shows.
#[derive(Clone)]
pub struct Error {
    code: &'static str,
    text: String,
}

impl Error {
    pub(crate) fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        Self { code: diagnostic.code, text: diagnostic.render(sources, Color::Never) }
    }

    /// The stable name of this kind of problem, such as `io`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The standard library has printed "Error: " on this line, which would shift the snippet.
        write!(f, "tdreg failed\n{self}")
    }
}

impl std::error::Error for Error {}
