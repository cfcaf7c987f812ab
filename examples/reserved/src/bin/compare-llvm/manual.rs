//! The configurations that the manual lists.

use std::fmt;

use serde::Deserialize;

/// The page that lists them.
pub const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reserved.md");

/// What LLVM is asked about.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Configuration {
    pub target: String,
    pub triple: String,
    pub cpu: String,
    pub features: String,
    pub frame_pointer: bool,
}

/// Each configuration, with the layers that `page` gives for it.
pub fn configurations(page: &str) -> Vec<(Configuration, Vec<&str>)> {
    let section = page.lines().skip_while(|&line| line != "### Configurations");
    let table = section.skip_while(|line| !line.starts_with("|-")).skip(1);
    table.take_while(|line| line.starts_with('|')).flat_map(row).collect()
}

fn row(line: &str) -> [(Configuration, Vec<&str>); 2] {
    let cells: Vec<_> = line.split('|').map(str::trim).collect();
    let ["", target, triple, cpu, features, layers, with_frame_pointer, ""] = cells[..] else {
        panic!("expected six cells in {line}");
    };
    [false, true].map(|frame_pointer| {
        let [target, triple, cpu, features] = [target, triple, cpu, features].map(String::from);
        let further = if frame_pointer { with_frame_pointer } else { "" };
        let words = layers.split_whitespace().chain(further.split_whitespace());
        let layers = words.map(|word| word.trim_matches('`')).collect();
        (Configuration { target, triple, cpu, features, frame_pointer }, layers)
    })
}

impl fmt::Display for Configuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frame_pointer = if self.frame_pointer { "with a frame pointer" } else { "" };
        let words = [&self.triple, &self.cpu, &self.features, frame_pointer];
        f.write_str(&Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" "))
    }
}
