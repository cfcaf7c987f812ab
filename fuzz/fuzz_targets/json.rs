//! Any text either gets a located error, or loads as tables that answer every query and that are
//! the same once saved and loaded again.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tdreg_fuzz::{ask_everything, check_diagnostics, mutate};
use tdreg_source::{Sources, decode};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| {
    mutate(data, size, max, seed)
});

fuzz_target!(|bytes: &[u8]| {
    let mut sources = Sources::default();
    let file = sources.add("fuzz.json", decode(bytes.to_vec()));
    let tables = match tdreg_json::load(&sources, file) {
        Ok(saved) => saved.tables,
        Err(error) => return check_diagnostics(&sources, &[error]),
    };
    ask_everything(&tables);

    let mut saved = Vec::new();
    tdreg_json::write(&tables, &mut saved).expect("a vector takes any bytes");
    let file = sources.add("saved.json", String::from_utf8(saved).expect("JSON is UTF-8"));
    assert_eq!(tdreg_json::load(&sources, file).expect("saved tables load").tables, tables);
});
