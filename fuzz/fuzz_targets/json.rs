//! Any text either gets a located error, or loads as tables that answer every query and that are
//! the same once saved and loaded again.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tdreg_fuzz::{check_diagnostics, check_tables, mutate};
use tdreg_source::{Sources, decode};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| {
    mutate(data, size, max, seed)
});

fuzz_target!(|bytes: &[u8]| {
    let mut sources = Sources::default();
    let file = sources.add("fuzz.json", decode(bytes.to_vec()));
    match tdreg_json::load(&sources, file) {
        Ok(saved) => check_tables(&saved.tables),
        Err(error) => check_diagnostics(&sources, &[error]),
    }
});
