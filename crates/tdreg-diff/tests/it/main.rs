//! Tests of the public interface.

mod completeness;
mod git;
mod patches;
mod reports;

use tdreg_diff::{Both, Failure, Side};
use tdreg_model::{Instructions, Options};
use tdreg_source::Memory;

/// Reads two texts of `Toy.td`.
fn read(old: &str, new: &str) -> Result<Both<Side>, Failure> {
    let options = &Options { instructions: Instructions::All, ..Options::new("Toy.td") };
    let files = Both { old, new }.map(|text| Memory::default().with("Toy.td", text));
    Side::read_both(Both { old: (options, &files.old), new: (options, &files.new) })
}

fn saved(side: &Side) -> String {
    let mut json = Vec::new();
    tdreg_json::write(&side.tables, &mut json).unwrap();
    String::from_utf8(json).unwrap()
}
