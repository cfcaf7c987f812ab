//! Asks the two verifiers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Result;

/// What llc makes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// For at least one reason that concerns registers.
    Rejected,
    /// Only for reasons that tdreg leaves to LLVM, or by a crash with no reason.
    OutOfScope,
}

/// Words by which llc's complaints about registers are told from its others, in lower case.
const REGISTER_FAULTS: &[&str] = &[
    "illegal physical register",
    "illegal virtual register",
    "incorrect register class",
    "instruction constraint",
    "super-reg register class",
    "subregister index for",
    "class for subregister",
    "too few operands",
    "extra explicit operand",
    "missing implicit register",
    "tied",
    "undefined physical register",
    "killed",
    "without a def",
    "dominate all uses",
    "live-out from",
    "live out from",
    "defs in ssa",
    "cannot determine class",
];

impl Verdict {
    pub fn of_rejection(complaints: &str) -> Self {
        let complaints = complaints.to_lowercase();
        let concerns_registers = REGISTER_FAULTS.iter().any(|words| complaints.contains(words));
        if concerns_registers { Self::Rejected } else { Self::OutOfScope }
    }
}

/// Runs llc on `file`. Its messages are kept beside the file, and spare a later run the work.
pub fn ask_llc(llc: &Path, flags: &[String], file: &Path) -> Result<Verdict> {
    let record = file.with_extension("llc");
    if !record.exists() {
        let mut command = Command::new(llc);
        command.args(flags).args(["-run-pass=none", "-verify-machineinstrs", "-o", "-"]).arg(file);
        // A rejection ends in an abort, and naming the frames of its backtrace is slow.
        let output = command.env("LLVM_DISABLE_SYMBOLIZATION", "1").output();
        let output = output.map_err(|error| format!("{}: {error}", llc.display()))?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let is_complaint =
            |line: &&str| line.contains("error:") || line.contains("Bad machine code");
        let complaints = messages
            .lines()
            .filter(is_complaint)
            .chain([output.status.to_string().as_str()])
            .collect::<Vec<_>>()
            .join("\n");
        fs::write(&record, if output.status.success() { "" } else { &complaints })?;
    }
    let complaints = fs::read_to_string(record)?;
    Ok(if complaints.is_empty() { Verdict::Accepted } else { Verdict::of_rejection(&complaints) })
}

/// Runs `tdreg verify` on files of one target, and gives the first error of each that has one.
pub fn ask_tdreg(
    tdreg: &Path,
    description: &Path,
    files: &[&Path],
) -> Result<BTreeMap<PathBuf, String>> {
    const FILES_PER_RUN: usize = 4000;
    let mut errors = BTreeMap::new();
    for files in files.chunks(FILES_PER_RUN) {
        let mut command = Command::new(tdreg);
        command.args(["verify", "--format", "json"]).arg(description).args(files);
        let output = command.output().map_err(|error| format!("{}: {error}", tdreg.display()))?;
        let (stdout, stderr) =
            (String::from_utf8(output.stdout)?, String::from_utf8_lossy(&output.stderr));
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(format!("tdreg failed: {stdout}{stderr}").into());
        }
        for line in stdout.lines() {
            let diagnostic: Value = serde_json::from_str(line)?;
            let file = Path::new(diagnostic["file"].as_str().unwrap_or_default());
            if diagnostic["severity"] == "error" && !errors.contains_key(file) {
                if !files.contains(&file) {
                    return Err(format!("tdreg failed: {line}").into());
                }
                errors.insert(
                    file.into(),
                    format!("line {}: {}", diagnostic["line"], diagnostic["message"]),
                );
            }
        }
    }
    Ok(errors)
}
