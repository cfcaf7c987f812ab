//! Source files, spans and diagnostics.
//!
//! Every stage reports a [`Diagnostic`] that holds [`Span`]s. It becomes text only at the edge,
//! against the [`Sources`] that the spans point into.
//!
//! ```
//! use tdreg_source::{Color, Diagnostic, Sources, Span};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("Toy.td", "def A : Regster;");
//! let error = Diagnostic::error("undefined-class", "no class is named `Regster`")
//!     .at(Span::new(file, 8..15))
//!     .suggest("Regster", ["Register", "Target"]);
//! assert!(error.render(&sources, Color::Never).contains("did you mean `Register`?"));
//! ```

mod diagnostic;
mod files;
mod render;
mod sources;
mod suggest;

pub use diagnostic::{Diagnostic, Label, Report, Result, Severity};
pub use files::{Disk, FileSystem, Memory, decode};
pub use render::{Color, printable};
pub use sources::{FileId, Location, SourceFile, Sources, Span};
pub use suggest::near_names;
