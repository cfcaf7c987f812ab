//! Compiles descriptions as a build script does.

mod config;
mod modules;
mod output;

use std::fs;
use std::path::{Path, PathBuf};

const TOY: &str = r#"
    include "tdreg/Target.td"
    include "tdreg/Reserved.td"
    def Toy : Target;
    foreach n = 0...3 in def R#n : Register<"r" # n> { let HWEncoding = n; }
    def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
    def : Reserved<(add R3)> { let Reason = "the stack pointer"; }
"#;

/// Writes a file within `folder`, and gives its path.
fn write(folder: impl AsRef<Path>, file: &str, text: &str) -> PathBuf {
    let path = folder.as_ref().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}
