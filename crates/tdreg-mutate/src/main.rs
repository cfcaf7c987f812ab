//! Damages MIR files that LLVM accepts, and compares tdreg's verdicts on them with LLVM's.

mod corpus;
mod judges;
mod mutation;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use fastrand::Rng;

use crate::corpus::Sample;
use crate::judges::Verdict;
use crate::mutation::{Mutation, Victim};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The share of LLVM's rejections that tdreg must share.
const GOAL: f64 = 0.99;

/// Compare `tdreg verify` with llc on a corpus, and on mutants of its accepted files
#[derive(Parser)]
struct Args {
    /// Rows of: a MIR file relative to this one, its target, llc's flags, `accepted` or `rejected`,
    /// and llc's messages; tab-separated
    index: PathBuf,
    /// The folder that holds LLVM's `lib/Target`
    #[arg(long)]
    llvm: PathBuf,
    /// The llc of that release
    #[arg(long)]
    llc: PathBuf,
    /// The command under test
    #[arg(long, default_value = "target/release/tdreg")]
    tdreg: PathBuf,
    /// Where the mutants and llc's verdicts are kept
    #[arg(long, default_value = "target/mutants")]
    work: PathBuf,
    /// How many different mutants to make
    #[arg(long, default_value_t = 5000)]
    count: usize,
    /// The same seed gives the same mutants
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Mutant<'a> {
    sample: &'a Sample,
    mutation: Mutation,
    path: PathBuf,
    verdict: Verdict,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<bool> {
    let (accepted, mut invalid): (Vec<_>, _) =
        corpus::read(&args.index)?.into_iter().partition(|it| it.verdict == Verdict::Accepted);
    invalid.retain(|sample| sample.verdict == Verdict::Rejected);
    let mutants = make_mutants(args, &accepted)?;

    let errors = verify(args, accepted.iter().map(|it| (it, it.path.as_path())))?;
    errors.iter().for_each(|(path, error)| println!("false error: {}: {error}", path.display()));
    println!("{} of {} accepted files have an error", errors.len(), accepted.len());

    let caught = verify(args, invalid.iter().map(|it| (it, it.path.as_path())))?;
    let missed = invalid.iter().filter(|it| !caught.contains_key(&it.path));
    missed.for_each(|sample| println!("missed: {}", sample.path.display()));
    println!("{} of {} files with register faults are rejected", caught.len(), invalid.len());

    let rejected = verify(args, mutants.iter().map(|it| (it.sample, it.path.as_path())))?;
    Ok(summarise(&mutants, &rejected) && errors.is_empty() && caught.len() == invalid.len())
}

/// Each mutant is one damaged function, in a file of its own, with llc's verdict.
fn make_mutants<'a>(args: &Args, samples: &'a [Sample]) -> Result<Vec<Mutant<'a>>> {
    const TRIES_PER_MUTANT: usize = 10_000;
    let vocabularies = corpus::vocabularies(samples);
    let mut rng = Rng::with_seed(args.seed);
    let mut seen = BTreeSet::new();
    let mut attempt = |mutation: Mutation| {
        let sample = rng.choice(samples)?;
        let original = rng.choice(&sample.functions)?;
        let words = &vocabularies[sample.target.as_str()];
        let mut victim = Victim { lines: original.clone(), words, rng: &mut rng };
        mutation.apply(&mut victim)?;
        let text = format!("{}---\n{}\n...\n", sample.preamble, victim.lines.join("\n"));
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&text, &sample.llc_flags));
        (victim.lines != *original && seen.insert(hash)).then_some((sample, text, hash))
    };
    fs::create_dir_all(&args.work)?;
    let mutations = Mutation::ALL.into_iter().cycle().take(args.count);
    let mutants = mutations.map(|mutation| {
        let made = (0..TRIES_PER_MUTANT).find_map(|_| attempt(mutation));
        let (sample, text, hash) =
            made.ok_or(format!("the corpus offers no more of {mutation:?}"))?;
        let path = args.work.join(format!("{}-{mutation:?}-{hash:016x}.mir", sample.target));
        fs::write(&path, text)?;
        let verdict = judges::ask_llc(&args.llc, &sample.llc_flags, &path)?;
        Ok(Mutant { sample, mutation, path, verdict })
    });
    mutants.collect()
}

/// The first error in each file that has one.
fn verify<'a>(
    args: &Args,
    files: impl Iterator<Item = (&'a Sample, &'a Path)>,
) -> Result<BTreeMap<PathBuf, String>> {
    let mut by_target = BTreeMap::<_, Vec<_>>::new();
    files.for_each(|(sample, path)| by_target.entry(&sample.target).or_default().push(path));
    let mut errors = BTreeMap::new();
    for (target, files) in by_target {
        let description = args.llvm.join(format!("lib/Target/{target}/{target}.td"));
        errors.extend(judges::ask_tdreg(&args.tdreg, &description, &files)?);
    }
    Ok(errors)
}

/// Prints each disagreement and a table, and says whether the goal is met.
fn summarise(mutants: &[Mutant], rejected: &BTreeMap<PathBuf, String>) -> bool {
    for mutant in mutants {
        match (mutant.verdict, rejected.get(&mutant.path)) {
            (Verdict::Rejected, None) => println!("missed: {}", mutant.path.display()),
            (Verdict::Accepted, Some(error)) => {
                println!("stricter: {}: {error}", mutant.path.display())
            }
            _ => {}
        }
    }
    println!("\n{:16} mutants  llc rejects  tdreg too  only tdreg", "");
    let row = |only: Option<Mutation>| {
        let chosen = mutants.iter().filter(|it| only.is_none_or(|only| it.mutation == only));
        let with = |verdict| chosen.clone().filter(move |it| it.verdict == verdict);
        let ours = |verdict| with(verdict).filter(|it| rejected.contains_key(&it.path)).count();
        let name = only.map_or("All".into(), |mutation| format!("{mutation:?}"));
        let (all, theirs) = (chosen.clone().count(), with(Verdict::Rejected).count());
        let (both, stricter) = (ours(Verdict::Rejected), ours(Verdict::Accepted));
        println!("{name:16} {all:7}  {theirs:11}  {both:9}  {stricter:10}");
        both as f64 / theirs.max(1) as f64
    };
    for mutation in Mutation::ALL {
        row(Some(mutation));
    }
    let share = row(None);
    println!("\ntdreg rejects {:.2}% of what llc rejects for its registers", 100.0 * share);
    let is_false_alarm =
        |it: &Mutant| it.verdict == Verdict::Accepted && rejected.contains_key(&it.path);
    share >= GOAL && !mutants.iter().any(is_false_alarm)
}
