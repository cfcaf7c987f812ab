//! Compares tdreg's tables with llvm-tblgen's, and generates descriptions to compare on.
//!
//! The generators need no LLVM, so other crates' property tests use them too.
//!
//! ```
//! let text = tdreg_conform::random::description(7);
//! let model = tdreg_conform::compile(&text)?;
//! assert_eq!(model.tables.target, "Random");
//! # Ok::<(), String>(())
//! ```

mod checkout;
pub mod facts;
pub mod llvm;
pub mod random;
pub mod scale;
pub mod shrink;

use tdreg_model::{Evaluation, Model, Options};
use tdreg_source::{Color, FileSystem, Memory, Sources};

pub use checkout::top_level_files;

/// Compiles a description that includes only built-in files. The error is a rendered diagnostic.
pub fn compile(text: &str) -> Result<Model, String> {
    const FILE: &str = "Generated.td";
    compile_file(&Options::new(FILE), &Memory::default().with(FILE, text))
}

/// Compiles a description on demand and with every record evaluated, which must give the same
/// tables.
pub fn compile_both_ways(options: &Options, files: &dyn FileSystem) -> Result<Model, String> {
    let on_demand = compile_file(options, files)?;
    let in_full =
        compile_file(&Options { evaluation: Evaluation::InFull, ..options.clone() }, files)?;
    if on_demand.tables != in_full.tables {
        return Err("evaluating every record gives other tables".to_owned());
    }
    Ok(on_demand)
}

fn compile_file(options: &Options, files: &dyn FileSystem) -> Result<Model, String> {
    let mut sources = Sources::default();
    tdreg_model::compile(options, files, &mut sources)
        .map_err(|error| error.render(&sources, Color::Never))
}
