//! What the fuzz targets share: a mutator that keeps text well-formed, and the checks that hold
//! for any diagnostic and any tables.

mod mutate;
mod queries;

use std::hint::black_box;

use tdreg_source::{Color, Diagnostic, Sources};

pub use mutate::mutate;
pub use queries::ask_everything;

/// Rendering is slow, and one input's later diagnostics are another input's first.
const RENDERED: usize = 4;

/// Checks that each diagnostic points at a piece of its file, and renders the first few.
pub fn check_diagnostics(sources: &Sources, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let span = diagnostic.span.unwrap_or_else(|| panic!("no place is given: {diagnostic:?}"));
        black_box(sources.text(span));
    }
    for diagnostic in diagnostics.iter().take(RENDERED) {
        black_box(diagnostic.render(sources, Color::Never));
    }
}
