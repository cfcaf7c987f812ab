//! Explains and draws a register description.
//!
//! An [`Explainer`] finds a [`Subject`] by a name as people type it, and answers with a [`Page`] of
//! text or with a graph in Graphviz's DOT.
//!
//! ```
//! use tdreg_explain::{Detail, Explainer};
//! use tdreg_model::Options;
//! use tdreg_source::{Color, Memory, Sources};
//! use tdreg_tables::Flat;
//!
//! let text = r##"
//!     include "tdreg/Target.td"
//!     def Toy : Target;
//!     foreach i = 0...7 in def R#i : Register<"r"#i>;
//!     def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
//! "##;
//! let (files, mut sources) = (Memory::default().with("Toy.td", text), Sources::default());
//! let model = tdreg_model::compile(&Options::new("Toy.td"), &files, &mut sources)?;
//! let flat = Flat::new(&model.tables);
//! let explainer = Explainer::new(&model, &flat, &sources, Detail::Brief);
//! let page = explainer.describe(explainer.find("gpr")?.subject);
//! assert!(page.render(Color::Never).contains("R0..R7"));
//! # Ok::<(), tdreg_source::Diagnostic>(())
//! ```

mod find;
mod graph;
mod lattice;
mod page;
mod show;
mod words;

use tdreg_model::{Model, Origins};
use tdreg_runtime::RegInfo;
use tdreg_source::Sources;
use tdreg_tables::{Flat, ModeId, Tables};

pub use find::{Found, Subject, UNKNOWN_NAME};
pub use page::Page;

/// Answers questions about one description.
pub struct Explainer<'a> {
    tables: &'a Tables,
    origins: &'a Origins,
    info: RegInfo<'a>,
    sources: &'a Sources,
    detail: Detail,
    /// The hardware mode that diagrams and bit positions are given in.
    mode: ModeId,
}

/// How much an answer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Long lists and long names are cut short, and inferred classes are left out of lists.
    Brief,
    /// Nothing is left out.
    Full,
}

impl<'a> Explainer<'a> {
    /// An explainer for `model`, whose tables `flat` is made from.
    pub fn new(model: &'a Model, flat: &'a Flat, sources: &'a Sources, detail: Detail) -> Self {
        let Model { tables, origins, .. } = model;
        Self { tables, origins, info: flat.info(), sources, detail, mode: ModeId(0) }
    }
}
