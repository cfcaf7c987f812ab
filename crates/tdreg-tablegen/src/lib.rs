//! The TableGen language, evaluated on demand.
//!
//! [`evaluate`] reads a description and hands its [`Records`] to a closure. Nothing is worked out
//! until the closure asks: a statement is expanded when it may yield a wanted record, and a field
//! is computed when it is read.
//!
//! ```
//! use tdreg_source::{Memory, Sources};
//! use tdreg_tablegen::{Input, evaluate};
//!
//! let text = "
//!     class Square<int n> { int area = !mul(n, n); }
//!     foreach n = 2...4 in def S#n : Square<n>;
//! ";
//! let files = Memory::default().with("shapes.td", text);
//! let input = Input { file: "shapes.td".into(), ..Input::default() };
//! let areas: Vec<i64> = evaluate(&input, &files, &mut Sources::default(), |records| {
//!     records.instances("Square")?.iter().map(|square| square.get("area")).collect()
//! })?;
//! assert_eq!(areas, [4, 9, 16]);
//! # Ok::<(), tdreg_source::Diagnostic>(())
//! ```

// Each of these builds on the ones before it in this order, though evaluation, being lazy, calls
// back into all of them: syntax, program, lower, eval, records.
mod eval;
mod heap;
pub mod limits;
mod lower;
mod program;
mod records;
pub mod sets;
mod syntax;
mod types;
mod value;

use std::path::PathBuf;
use std::thread;

use bumpalo::Bump;
use tdreg_source::{Diagnostic, FileSystem, Result, Sources};

use heap::Heap;
pub use records::{Record, Records, natural_order};
use syntax::{Loader, Storage};
pub use value::{Bits, Dag, DagArg, FromValue, List, Text, Unresolved, Value};

/// The thread that reads the files keeps about this many busy.
const MOST_PARSERS: usize = 4;

/// A description, and where its includes are.
///
/// An include is looked for in the current folder, in `include_dirs`, beside the including file,
/// beside `file`, in `fallback_dirs`, and last among `built_in`.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The top-level file.
    pub file: PathBuf,
    /// Files to read after it.
    pub with: Vec<PathBuf>,
    /// The folders given with `-I`.
    pub include_dirs: Vec<PathBuf>,
    /// The macros given with `-D`.
    pub defines: Vec<String>,
    /// Folders to try when no other has the file.
    pub fallback_dirs: Vec<PathBuf>,
    /// Embedded files, as include name and text. In them, the type `any` accepts every value.
    pub built_in: &'static [(&'static str, &'static str)],
}

/// Reads `input`, and returns what `read` makes of its records.
///
/// `sources` gets every file that was read, on failure too. `read` runs on a thread whose stack is
/// deep enough for the [`limits`].
pub fn evaluate<T: Send>(
    input: &Input,
    files: &dyn FileSystem,
    sources: &mut Sources,
    read: impl for<'a> FnOnce(&'a Records<'a>) -> Result<T> + Send,
) -> Result<T> {
    let run = || {
        let (storage, bump) = (Storage::default(), Bump::new());
        let mut loader = Loader::new(input, files, sources, &storage)?;
        let roots = loader.open_input()?;
        let records = Records::new(loader, Heap::new(&bump));
        let threads = tdreg_threads::cores().min(MOST_PARSERS);
        syntax::load(&records.loader, &roots, threads, |chunk| records.declare(chunk))?;
        read(&records)
    };
    thread::scope(|scope| {
        let failed =
            |error| Diagnostic::error(Diagnostic::IO, format!("cannot start a thread: {error}"));
        tdreg_threads::join(tdreg_threads::spawn(scope, run).map_err(failed)?)
    })
}
