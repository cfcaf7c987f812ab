//! The conformance command.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use clap::{Parser, Subcommand};
use tdreg_conform::facts::differences;
use tdreg_conform::llvm::{Answer, TableGen};
use tdreg_conform::{compile_both_ways, random, scale, shrink, top_level_files};
use tdreg_model::Options;
use tdreg_source::Disk;

/// How many differences are shown for one description.
const SHOWN: usize = 5;

/// Compares tdreg's tables with llvm-tblgen's.
///
/// With llvm-tblgen 21 everything must agree. With another release, what the description states
/// must: written classes, sub-registers, encodings, DWARF numbers and callee-saved lists.
#[derive(Parser)]
struct Cli {
    /// The program to compare with
    #[arg(long, global = true, default_value = "llvm-tblgen", value_name = "PATH")]
    llvm_tblgen: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare on the targets of an LLVM checkout
    Targets {
        /// The folder that holds include/ and lib/Target/
        root: PathBuf,
        /// The stems of the top-level files, such as X86; all by default
        names: Vec<String>,
    },
    /// Compare on one description
    File {
        file: PathBuf,
        /// A folder to search for includes
        #[arg(short = 'I', value_name = "DIR")]
        include_dirs: Vec<PathBuf>,
    },
    /// Compare on random descriptions, and shrink each disagreement to a small file
    Random {
        /// The first seed
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// How many descriptions to try
        #[arg(long, default_value_t = 1000)]
        count: u64,
        /// Stop after this many disagreements
        #[arg(long, default_value_t = 3)]
        failures: usize,
    },
    /// Print the top-level file of each target of an LLVM checkout
    List { root: PathBuf },
    /// Print the random description for a seed
    Print { seed: u64 },
    /// Print a description with about this many registers, most of them tuples
    Scale { registers: usize },
}

enum Verdict {
    Agree,
    BothRefuse,
    /// LLVM has no tables to compare with, for this reason.
    LlvmFails(String),
    Disagree(String),
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(agreed) => ExitCode::from(u8::from(!agreed)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli) -> io::Result<bool> {
    let tblgen = |seconds| TableGen::new(&cli.llvm_tblgen, Duration::from_secs(seconds));
    match cli.command {
        Command::Targets { root, names } => {
            let files = top_level_files(&root, &names)?;
            compare_files(&tblgen(900)?, files.into_iter().map(Options::new).collect())
        }
        Command::File { file, include_dirs } => {
            compare_files(&tblgen(900)?, vec![Options { include_dirs, ..Options::new(file) }])
        }
        Command::Random { seed, count, failures } => {
            compare_random(&tblgen(2)?, seed..seed + count, failures)
        }
        Command::List { root } => {
            let files = top_level_files(&root, &[])?;
            print(&String::from_iter(files.iter().map(|file| format!("{}\n", file.display()))))
        }
        Command::Print { seed } => print(&random::description(seed)),
        Command::Scale { registers } => print(&scale::description(registers)),
    }
}

fn print(text: &str) -> io::Result<bool> {
    io::Write::write_all(&mut io::stdout(), text.as_bytes()).map(|()| true)
}

fn compare_files(tblgen: &TableGen, all: Vec<Options>) -> io::Result<bool> {
    let mut agreed = 0;
    for options in &all {
        let file = options.file.display();
        match compare(tblgen, options)? {
            Verdict::Agree => {
                println!("{file}: agrees");
                agreed += 1;
            }
            Verdict::BothRefuse => println!("{file}: both refuse it"),
            Verdict::LlvmFails(reason) => println!("{file}: LLVM fails: {reason}"),
            Verdict::Disagree(report) => println!("{file}: {report}"),
        }
    }
    println!("{agreed} of {} agree", all.len());
    Ok(agreed == all.len())
}

fn compare_random(
    tblgen: &TableGen,
    seeds: std::ops::Range<u64>,
    most_failures: usize,
) -> io::Result<bool> {
    let dir = tempfile::tempdir()?;
    let options = Options::new(dir.path().join("Random.td"));
    let compare_text =
        |text: &str| fs::write(&options.file, text).and_then(|()| compare(tblgen, &options));
    let (mut agreed, mut refused, mut failures) = (0, 0, 0);
    let mut skipped: BTreeMap<String, Vec<u64>> = BTreeMap::new();
    for seed in seeds {
        let text = random::description(seed);
        match compare_text(&text)? {
            Verdict::Agree => agreed += 1,
            Verdict::BothRefuse => refused += 1,
            Verdict::LlvmFails(reason) => skipped.entry(reason).or_default().push(seed),
            Verdict::Disagree(report) => {
                // Shrinking must not trade a difference in the tables for some unrelated error.
                let kind = |report: &str| report.split_whitespace().next().map(str::to_owned);
                let same = |verdict| matches!(verdict, Ok(Verdict::Disagree(other)) if kind(&other) == kind(&report));
                let small = shrink::shrink(&text, |text| same(compare_text(text)));
                if let Verdict::Disagree(report) = compare_text(&small)? {
                    println!("seed {seed}: {report}\n{small}");
                }
                failures += 1;
            }
        }
        if failures == most_failures {
            break;
        }
    }
    for (reason, seeds) in &skipped {
        println!("LLVM fails on {}, first on seed {}: {reason}", seeds.len(), seeds[0]);
    }
    println!("{agreed} agree, {refused} are refused by both, {failures} disagree");
    Ok(failures == 0 && agreed > 0)
}

fn compare(tblgen: &TableGen, options: &Options) -> io::Result<Verdict> {
    let ours =
        compile_both_ways(&Options { built_in_reservations: false, ..options.clone() }, &Disk);
    let with_banks = ours.as_ref().is_ok_and(|model| !model.tables.banks.is_empty());
    Ok(match (tblgen.answer(options, with_banks)?, ours) {
        (Answer::Refusal(_), Err(_)) => Verdict::BothRefuse,
        (Answer::Refusal(reason), Ok(_)) => Verdict::LlvmFails(reason),
        (Answer::Tables(_), Err(error)) => {
            Verdict::Disagree(format!("refused by tdreg alone\n{error}"))
        }
        (Answer::Tables(theirs), Ok(ours)) => {
            match &differences(&theirs, &ours.tables, tblgen.scope)[..] {
                [] => Verdict::Agree,
                found => {
                    let shown: String =
                        found.iter().take(SHOWN).map(|one| format!("\n  {one}")).collect();
                    Verdict::Disagree(format!("differs in {} facts{shown}", found.len()))
                }
            }
        }
    })
}
