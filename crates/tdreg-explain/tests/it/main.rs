//! Questions about one small description.

mod graphs;
mod names;
mod pages;

use tdreg_explain::{Detail, Explainer};
use tdreg_model::Options;
use tdreg_source::{Memory, Sources};
use tdreg_tables::Flat;

/// What `question` makes of `Toy.td`, with `more` added at its end.
fn ask<T>(more: &str, detail: Detail, question: impl FnOnce(Explainer) -> T) -> T {
    let files = Memory::default().with("Toy.td", include_str!("Toy.td").to_owned() + more);
    let mut sources = Sources::default();
    let model = tdreg_model::compile(&Options::new("Toy.td"), &files, &mut sources)
        .unwrap_or_else(|error| panic!("{}", error.one_line(&sources)));
    question(Explainer::new(&model, &Flat::new(&model.tables), &sources, detail))
}
