//! The files to damage.
//!
//! They are cut up by patterns and not by tdreg's reader, so that the two share no blind spot.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::judges::Verdict;
use crate::mutation::{CLASS, PHYSICAL};

/// A file of the corpus.
pub struct Sample {
    pub path: PathBuf,
    pub verdict: Verdict,
    pub target: String,
    pub llc_flags: Vec<String>,
    /// The opening comments, and any IR.
    pub preamble: String,
    /// Each function's lines, without comments.
    pub functions: Vec<Vec<String>>,
}

/// The classes and registers that one target's samples use.
#[derive(Default)]
pub struct Vocabulary {
    pub classes: BTreeSet<String>,
    pub registers: BTreeSet<String>,
}

/// Reads the files of an index, whose paths are relative to it.
pub fn read(index: &Path) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for row in read_text(index)?.lines() {
        if let [file, target, flags, result, ref complaints @ ..] =
            *row.split('\t').collect::<Vec<_>>()
        {
            let path = index.with_file_name(file);
            let (preamble, functions) = split(&read_text(&path)?);
            let llc_flags = flags.split_whitespace().map(String::from).collect();
            let verdict = match result {
                "accepted" => Verdict::Accepted,
                _ => Verdict::of_rejection(&complaints.concat()),
            };
            let target = target.into();
            samples.push(Sample { path, verdict, target, llc_flags, preamble, functions });
        }
    }
    Ok(samples)
}

pub fn vocabularies(samples: &[Sample]) -> BTreeMap<&str, Vocabulary> {
    let mut all = BTreeMap::<_, Vocabulary>::new();
    for sample in samples {
        let words = all.entry(sample.target.as_str()).or_default();
        for line in sample.functions.iter().flatten().filter(|line| line.contains(" = ")) {
            words.classes.extend(CLASS.captures_iter(line).map(|found| found[2].to_owned()));
            words.registers.extend(PHYSICAL.find_iter(line).map(|found| found.as_str().to_owned()));
        }
        words.registers.remove("$noreg");
    }
    all
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn split(text: &str) -> (String, Vec<Vec<String>>) {
    let lines: Vec<_> = text.lines().collect();
    let is_marker = |line: &str| line.starts_with("---") || line.starts_with("...");
    let is_comment = |line: &&&str| line.trim_start().starts_with([';', '#']);
    let mut preamble: Vec<_> =
        lines.iter().take_while(|it| is_comment(it) || it.is_empty()).collect();
    let mut functions = Vec::new();
    for document in lines.chunk_by(|_, next| !is_marker(next)) {
        if document[0].starts_with("--- |") {
            preamble.extend(document.iter().chain([&"..."]));
        } else if document.iter().any(|line| line.trim_start().starts_with("body")) {
            let kept = document.iter().filter(|line| !is_marker(line) && !is_comment(line));
            functions.push(kept.map(|&line| line.to_owned()).collect());
        }
    }
    (preamble.into_iter().flat_map(|&line| [line, "\n"]).collect(), functions)
}
