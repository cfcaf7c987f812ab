//! Runs llvm-tblgen and reads its output as tables.

mod cpp;
mod derived;
mod dump;
mod written;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use tdreg_model::{Options, built_in};
use tdreg_source::decode;
use tdreg_tables::Tables;
use tempfile::TempDir;

use crate::facts::Scope;
use cpp::Cpp;
use dump::Dump;

/// The release whose analysis tdreg follows.
const FOLLOWED_RELEASE: &str = "LLVM version 21.";

/// No pressure limit comes near this unless the weights never settle.
const RUNAWAY_LIMIT: u32 = 1 << 24;

/// An llvm-tblgen program.
pub struct TableGen {
    program: PathBuf,
    /// A copy of tdreg's built-in files, which llvm-tblgen 21 accepts too.
    built_in: TempDir,
    /// How much of its tables tdreg must match.
    pub scope: Scope,
    /// How long one run may take. It never ends on some descriptions.
    pub patience: Duration,
}

/// What llvm-tblgen makes of a description.
pub enum Answer {
    /// Its tables, as far as the scope goes.
    Tables(Box<Tables>),
    /// It reports an error, crashes, does not end, or writes C++ that cannot compile.
    Refusal(String),
}

impl TableGen {
    /// Asks `program` for its release.
    pub fn new(program: &Path, patience: Duration) -> io::Result<Self> {
        let version = Command::new(program).arg("--version").output().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", program.display()))
        })?;
        let followed = decode(version.stdout).contains(FOLLOWED_RELEASE);
        let scope = if followed { Scope::Everything } else { Scope::Written };
        Ok(Self { program: program.to_owned(), built_in: write_built_in()?, scope, patience })
    }

    /// Runs it on the description that `options` names, and on its banks too if `with_banks`.
    pub fn answer(&self, options: &Options, with_banks: bool) -> io::Result<Answer> {
        let registers = match self.run(options, &["-gen-register-info", "-register-info-debug"])? {
            Ok(output) => output,
            Err(refusal) => return Ok(Answer::Refusal(refusal)),
        };
        let unreadable = || io::Error::other("llvm-tblgen's output has an unknown form");
        let (cpp, dump) = (Cpp::new(&registers.files), Dump::new(&registers.messages));
        if dump.classes.has_repeated_name() || dump.indices.has_repeated_name() {
            return Ok(Answer::Refusal("it gives two classes or two indices one name".to_owned()));
        }
        let mut tables = written::read(&cpp, &dump).ok_or_else(unreadable)?;
        if self.scope == Scope::Everything {
            derived::read(&cpp, &dump, &mut tables).ok_or_else(unreadable)?;
        }
        if tables.pressure_sets.iter().any(|set| set.limit > RUNAWAY_LIMIT) {
            return Ok(Answer::Refusal("its weights grow until they overflow".to_owned()));
        }
        if self.scope == Scope::Everything && with_banks {
            tables.banks = match self.run(options, &["-gen-register-bank"])? {
                Ok(banks) => {
                    derived::banks(&Cpp::new(&banks.files), &dump).ok_or_else(unreadable)?
                }
                Err(refusal) => return Ok(Answer::Refusal(refusal)),
            };
        }
        Ok(Answer::Tables(Box::new(tables)))
    }

    fn run(&self, options: &Options, flags: &[&str]) -> io::Result<Result<Output, String>> {
        let dir = tempfile::tempdir()?;
        let log = dir.path().join("messages");
        let input = options.input();
        let mut command = Command::new(&self.program);
        command.args(flags).arg(&input.file).arg("-o").arg(dir.path().join("Out.inc"));
        let beside = input.file.parent().map(|dir| Path::new(".").join(dir));
        for include_dir in input.include_dirs.iter().chain(&beside).chain(&input.fallback_dirs) {
            command.arg("-I").arg(include_dir);
        }
        command.arg("-I").arg(self.built_in.path());
        command.args(input.defines.iter().map(|name| format!("-D{name}")));
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1").stderr(File::create(&log)?);
        let status = wait(command.spawn()?, self.patience)?;
        let messages = decode(fs::read(&log)?);
        fs::remove_file(&log)?;
        let error = || messages.lines().find_map(|line| line.split_once("error: "));
        Ok(match status {
            None => Err("it does not end".to_owned()),
            Some(status) if !status.success() => {
                Err(error().map_or("it crashes", |(_, text)| text).to_owned())
            }
            Some(_) => Ok(Output { files: read_all(dir.path())?, messages }),
        })
    }
}

struct Output {
    files: String,
    messages: String,
}

fn write_built_in() -> io::Result<TempDir> {
    let dir = tempfile::tempdir()?;
    for (name, text) in built_in::FILES {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir.path()))?;
        fs::write(path, text)?;
    }
    Ok(dir)
}

/// From release 22 on, the C++ is spread over several files.
fn read_all(dir: &Path) -> io::Result<String> {
    fs::read_dir(dir)?.map(|entry| fs::read(entry?.path()).map(decode)).collect()
}

/// Ends `child` and gives `None` if it takes longer than `patience`.
fn wait(mut child: Child, patience: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < patience {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(1).max(start.elapsed() / 20));
    }
    child.kill()?;
    child.wait().map(|_| None)
}
