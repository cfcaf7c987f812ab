//! Compares the built-in reservations with LLVM's, in each configuration that the manual lists.

mod llc;
mod manual;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use serde::Deserialize;

use crate::manual::Configuration;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Compares the built-in reservations with LLVM's, in each configuration of docs/reserved.md.
#[derive(Parser)]
struct Cli {
    /// The folder that holds LLVM's include/ and lib/Target/
    root: PathBuf,
    /// The program to ask
    #[arg(long, default_value = "llc", value_name = "PATH")]
    llc: PathBuf,
    /// Compare with saved answers instead: a JSON list of objects with the keys target, triple,
    /// cpu, features, frame_pointer and reserved
    #[arg(long, value_name = "FILE", conflicts_with = "llc")]
    answers: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(flatten)]
    configuration: Configuration,
    reserved: BTreeSet<String>,
}

/// A configuration, the manual's layers for it, and LLVM's answer if that is saved.
type Case<'a> = (Configuration, Vec<&'a str>, Option<BTreeSet<String>>);

fn main() -> ExitCode {
    match run(&Cli::parse()) {
        Ok(all_equal) => ExitCode::from(u8::from(!all_equal)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run(cli: &Cli) -> Result<bool> {
    let page = fs::read_to_string(manual::PAGE)?;
    let cases = cases(&page, cli.answers.as_deref())?;
    let mut equal = 0;
    for of_target in cases.chunk_by(|a, b| a.0.target == b.0.target) {
        let tables = reserved::compile(&top_level_file(&cli.root, &of_target[0].0.target)?)?;
        for (configuration, layers, saved) in of_target {
            let ours = reserved::reserved_names(&tables, layers)?;
            let ours: BTreeSet<_> = ours.into_iter().map(String::from).collect();
            let theirs = match saved {
                Some(saved) => saved,
                None => &llc::reserved(&cli.llc, configuration, &tables, layers)?,
            };
            if ours == *theirs {
                equal += 1;
            } else {
                let (extra, missing) = (&ours - theirs, theirs - &ours);
                println!("{configuration}: only tdreg has {extra:?}, only LLVM has {missing:?}");
            }
        }
    }
    println!("{equal} of {} configurations equal", cases.len());
    Ok(equal == cases.len())
}

/// Every saved answer or, with no file of them, every configuration in the manual.
fn cases<'a>(page: &'a str, answers: Option<&Path>) -> Result<Vec<Case<'a>>> {
    let listed = manual::configurations(page);
    let Some(file) = answers else {
        return Ok(listed.into_iter().map(|(it, layers)| (it, layers, None)).collect());
    };
    let case = |Answer { configuration, reserved }| {
        let row = listed.iter().find(|(it, _)| *it == configuration);
        let (_, layers) = row.ok_or(format!("the manual does not list {configuration}"))?;
        Ok((configuration, layers.clone(), Some(reserved)))
    };
    serde_json::from_slice::<Vec<Answer>>(&fs::read(file)?)?.into_iter().map(case).collect()
}

/// A target's folder need not have its name: `PPC.td` lies in `PowerPC`.
fn top_level_file(root: &Path, target: &str) -> Result<PathBuf> {
    let targets = root.join("lib/Target");
    let folders = fs::read_dir(&targets).map_err(|it| format!("{}: {it}", targets.display()))?;
    let mut files = folders.flatten().map(|folder| folder.path().join(format!("{target}.td")));
    Ok(files.find(|file| file.is_file()).ok_or(format!("the checkout has no {target}.td"))?)
}
