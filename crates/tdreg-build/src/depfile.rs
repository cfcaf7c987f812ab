//! The dependency file that Make and Ninja read.

use std::path::Path;

use tdreg_source::{Diagnostic, Result, Sources};

use crate::steps::inputs;

/// A rule that makes `target` depend on every file that was read.
///
/// It fails if a path holds a line break, which the format cannot express.
pub fn depfile(target: &Path, sources: &Sources) -> Result<Vec<u8>> {
    let mut rule = escape(target)?;
    rule.push(b':');
    for input in inputs(sources) {
        rule.push(b' ');
        rule.extend(escape(input)?);
    }
    rule.push(b'\n');
    Ok(rule)
}

fn escape(path: &Path) -> Result<Vec<u8>> {
    let mut escaped = Vec::new();
    let mut backslashes = 0;
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' => {
                let message = format!("a depfile cannot name {path:?}, which has a line break");
                return Err(Diagnostic::error(Diagnostic::IO, message));
            }
            b'$' => escaped.push(b'$'),
            // On Windows a colon follows the drive, and both tools expect it bare.
            b':' if cfg!(windows) => {}
            // Backslashes stand for themselves except before these, where they must be doubled.
            b' ' | b'\t' | b'#' | b':' | b';' | b'=' => {
                escaped.resize(escaped.len() + backslashes + 1, b'\\')
            }
            _ => {}
        }
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        escaped.push(byte);
    }
    Ok(escaped)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn names_each_file_on_disk_once_and_escaped() {
        let mut sources = Sources::default();
        for path in ["my td/é.td", "a#$:;=.td", r"b\ c\d.td", "my td/é.td"] {
            sources.add(path, "");
        }
        let built_in = sources.add("tdreg/Target.td", "");
        sources.file_mut(built_in).built_in = true;
        let rule = String::from_utf8(depfile(Path::new("o t.rs"), &sources).unwrap()).unwrap();
        assert_eq!(rule.trim_end(), r"o\ t.rs: my\ td/é.td a\#$$\:\;\=.td b\\\ c\d.td");
    }

    #[test]
    fn refuses_a_line_break() {
        let error = depfile(Path::new("a\nb.rs"), &Sources::default()).unwrap_err();
        assert!(error.message.contains("line break"));
    }
}
