//! Any text either gets a located error, or has records that are written as well-formed JSON.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::value::RawValue;
use tdreg_fuzz::{check_diagnostics, mutate};
use tdreg_source::{Memory, Sources, decode};
use tdreg_tablegen::{Input, evaluate};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| {
    mutate(data, size, max, seed)
});

fuzz_target!(|bytes: &[u8]| {
    let input = Input { file: "fuzz.td".into(), ..Input::default() };
    let files = Memory::default().with(&input.file, decode(bytes.to_vec()));
    let (mut sources, mut json) = (Sources::default(), Vec::new());
    let notes = evaluate(&input, &files, &mut sources, |records| {
        records.write_json(&mut json)?;
        Ok(records.take_notes())
    });
    match notes {
        Ok(notes) => {
            check_diagnostics(&sources, &notes);
            serde_json::from_slice::<&RawValue>(&json).expect("the records are JSON");
        }
        Err(error) => check_diagnostics(&sources, &[error]),
    }
});
