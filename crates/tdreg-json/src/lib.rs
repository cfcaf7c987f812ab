//! A target's tables as JSON.
//!
//! [`write()`] saves every field of the [`Tables`], and [`load`] gives the same tables back. A
//! saved file may have been edited since, so `load` checks all that later stages rely on.
//! [`sections`] gives the same document as a tree, for tools that compare tables key by key.
//!
//! ```
//! use tdreg_source::Sources;
//! use tdreg_tables::Tables;
//!
//! let hw_modes = vec!["Default".to_owned()].into();
//! let tables = Tables { target: "Toy".into(), hw_modes, ..Tables::default() };
//! let mut json = Vec::new();
//! tdreg_json::write(&tables, &mut json)?;
//!
//! let mut sources = Sources::default();
//! let file = sources.add("toy.json", String::from_utf8(json)?);
//! assert_eq!(tdreg_json::load(&sources, file)?.tables, tables);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod copies;
mod document;
mod instructions;
mod reader;
mod registers;
mod spills;
mod validate;
mod value;
mod writer;

use std::io;

use tdreg_source::{FileId, Result, Sources};
use tdreg_tables::Tables;

pub use document::{Entries, Section, keep_core, sections};
pub use value::{Ref, Value};
pub use writer::Writer;

/// The version of the format that this release writes. It reads every version up to this one.
pub const FORMAT: u32 = 1;

/// What a JSON file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// The tables. A field that the file has no key for holds its default.
    pub tables: Tables,
    /// Whether the file has no `format` key, and so comes from a tool that writes only the core
    /// keys. Compare it with other tables after [`keep_core`].
    pub core_only: bool,
}

/// Writes `tables` as one JSON object, with a line for each register, class and so on.
///
/// `out` need not be buffered.
pub fn write(tables: &Tables, mut out: impl io::Write) -> io::Result<()> {
    let mut writer = Writer::new(tables, &mut out);
    writer.document(&sections(tables))?;
    writer.flush()
}

/// Reads and validates the tables in `file`.
pub fn load(sources: &Sources, file: FileId) -> Result<Saved> {
    let root = reader::Node::root(sources, file)?;
    let saved = document::read(root)?;
    validate::tables(&saved.tables).map_err(|fault| fault.locate(root))?;
    Ok(saved)
}
