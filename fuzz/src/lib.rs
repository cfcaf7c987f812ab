//! What the fuzz targets share: a mutator that keeps text well-formed, and the checks that hold
//! for any diagnostic and any tables.

mod mutate;
mod queries;

use std::hint::black_box;

use tdreg_source::{Color, Diagnostic, Sources};
use tdreg_tables::Tables;

pub use mutate::mutate;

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

/// Checks that `tables` answer every query, and are the same once saved and loaded again.
pub fn check_tables(tables: &Tables) {
    queries::ask_everything(tables);

    let mut saved = Vec::new();
    tdreg_json::write(tables, &mut saved).expect("a vector takes any bytes");
    let mut sources = Sources::default();
    let file = sources.add("saved.json", String::from_utf8(saved).expect("JSON is UTF-8"));
    assert_eq!(tdreg_json::load(&sources, file).expect("saved tables load").tables, *tables);
}
