//! Compiles small descriptions and checks their tables and errors.

mod errors;
mod limits;
mod releases;
mod spills;
mod tables;

use tdreg_model::{Options, compile};
use tdreg_source::{Diagnostic, Memory, Sources};
use tdreg_tables::Tables;

const FILE: &str = "Toy.td";
const PRELUDE: &str = r#"
    include "tdreg/Target.td"
    class R<list<Register> parts = [], list<SubRegIndex> indices = []> : Register<NAME> {
      let SubRegs = parts;
      let SubRegIndices = indices;
    }
    class Covered { bit CoveredBySubRegs = true; }
    class RC<ValueType type, dag members> : RegisterClass<"Toy", [type], 8, members>;
"#;

fn run(file: &str, files: &Memory) -> Result<Tables, (Diagnostic, Sources)> {
    let mut sources = Sources::default();
    compile(&Options::new(file), files, &mut sources)
        .map(|model| model.tables)
        .map_err(|error| (error, sources))
}

fn with_prelude(text: &str) -> Memory {
    Memory::default().with(FILE, format!("{PRELUDE}{text}"))
}

#[track_caller]
fn tables_of(file: &str, files: &Memory) -> Tables {
    run(file, files).unwrap_or_else(|(error, sources)| panic!("{}", error.one_line(&sources)))
}

#[track_caller]
fn tables(text: &str) -> Tables {
    tables_of(FILE, &with_prelude(text))
}

/// Checks that `text` is refused with `message`, at the line that ends in `// here`.
#[track_caller]
fn refuses(text: &str, message: &str) {
    let (error, sources) = run(FILE, &with_prelude(text)).expect_err("the description is accepted");
    assert!(error.message.contains(message), "{}", error.one_line(&sources));
    let span = error.span.expect("the error has no place");
    let line = sources[span.file].text[span.range().start..].lines().next().unwrap_or_default();
    assert!(line.ends_with("// here"), "{}", error.one_line(&sources));
}
