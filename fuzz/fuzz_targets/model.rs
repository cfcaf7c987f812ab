//! Any description either gets a located error, or has sound tables that become a Rust module. They
//! are the same whether records are evaluated on demand or in full.
#![no_main]

use std::hint::black_box;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tdreg_fuzz::{check_diagnostics, check_tables, mutate};
use tdreg_model::{Evaluation, Instructions, Options, compile};
use tdreg_source::{Memory, Sources, decode};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| {
    mutate(data, size, max, seed)
});

fuzz_target!(|bytes: &[u8]| {
    let options = Options { instructions: Instructions::All, ..Options::new("Fuzz.td") };
    let files = Memory::default().with(&options.file, decode(bytes.to_vec()));
    let mut sources = Sources::default();
    let model = match compile(&options, &files, &mut sources) {
        Ok(model) => model,
        Err(error) => return check_diagnostics(&sources, &[error]),
    };
    black_box(tdreg_lint::all_warnings(&model, &sources));
    check_tables(&model.tables);
    black_box(tdreg_codegen::generate(&model.tables, &Default::default()));

    let mut sources = Sources::default();
    match compile(&Options { evaluation: Evaluation::InFull, ..options }, &files, &mut sources) {
        Ok(in_full) => assert_eq!(in_full.tables, model.tables),
        Err(error) => check_diagnostics(&sources, &[error]),
    }
});
