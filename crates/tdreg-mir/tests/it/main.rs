//! Reading, verifying and editing MIR for a toy target.

mod editing;
mod reading;

use std::sync::LazyLock;

use tdreg_model::{Instructions, Options};
use tdreg_runtime::RegInfo;
use tdreg_source::{Color, Memory, Sources};
use tdreg_tables::Flat;

static TOY: LazyLock<RegInfo> = LazyLock::new(|| {
    static FLAT: LazyLock<Flat> = LazyLock::new(|| {
        let files = Memory::default().with("Toy.td", include_str!("Toy.td"));
        let options = Options { instructions: Instructions::All, ..Options::new("Toy.td") };
        let mut sources = Sources::default();
        match tdreg_model::compile(&options, &files, &mut sources) {
            Ok(model) => Flat::new(&model.tables),
            Err(error) => panic!("{}", error.render(&sources, Color::Never)),
        }
    });
    FLAT.info()
});
