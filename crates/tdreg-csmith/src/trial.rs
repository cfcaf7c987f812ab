//! Takes one program through the compilers.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path};
use std::process::{Command, Output};

use crate::counts::{Traffic, functions};
use crate::target::{HEADERS, Target};
use crate::{Args, Result};

/// How long clang's build may run. Ours gets ten times as long.
const SECONDS: u32 = 2;

pub struct Trial<'a> {
    args: &'a Args,
    folder: &'a Path,
}

pub struct Outcome {
    pub functions: usize,
    pub ours: Traffic,
    pub theirs: Traffic,
}

impl Trial<'_> {
    /// There is no outcome if the program does not finish. A failure keeps its files.
    pub fn run(args: &Args, seed: u64) -> Result<Option<Outcome>> {
        let folder = tempfile::Builder::new().prefix("tdreg-csmith").tempdir()?;
        let outcome = Trial { args, folder: folder.path() }.steps(seed);
        outcome.map_err(|error| {
            format!("{error}\nthe files are in {}", folder.keep().display()).into()
        })
    }

    fn steps(&self, seed: u64) -> Result<Option<Outcome>> {
        let runs = self.args.target == Target::X86;
        self.generate(seed, runs)?;
        let expected = runs.then(|| self.build_and_run(&["-O2", "a.ll"], SECONDS)).transpose()?;
        if expected.as_ref().is_some_and(|run| !run.status.success()) {
            return Ok(None);
        }

        self.llc(&["-stop-before=greedy", "a.ll", "-o", "a.mir"])?;
        self.tdreg("alloc", &["a.mir", "-o", "ours.mir", "--check"])?;
        self.tdreg("verify", &["ours.mir"])?;
        self.llc(&["-run-pass=none", "-verify-machineinstrs", "ours.mir", "-o", "verified.mir"])?;
        self.llc(&[self.args.target.resumption(), "ours.mir", "-o", "ours.s"])?;
        if let Some(expected) = expected {
            let found = self.build_and_run(&["ours.s"], 10 * SECONDS)?;
            if found != expected {
                return Err(format!("expected {expected:?}, but found {found:?}").into());
            }
        }

        self.llc(&["-run-pass=greedy,virtregrewriter", "a.mir", "-o", "theirs.mir"])?;
        let read = |name| fs::read_to_string(self.folder.join(name));
        let (ours, theirs) = (read("ours.mir")?, read("theirs.mir")?);
        let functions = functions(&ours).count();
        Ok(Some(Outcome { functions, ours: Traffic::of(&ours), theirs: Traffic::of(&theirs) }))
    }

    /// Writes `a.ll`.
    fn generate(&self, seed: u64, is_hosted: bool) -> Result<()> {
        succeed(self.command("csmith")?.args(["--seed", &seed.to_string(), "-o", "a.c"]))?;
        let mut clang = self.command(&self.args.clang)?;
        clang.args(self.args.target.clang_options()).args(["-w", "-O2", "-S", "-emit-llvm", "a.c"]);
        if !is_hosted {
            HEADERS.iter().try_for_each(|(name, text)| fs::write(self.folder.join(name), text))?;
            // llc cannot always read back the aliasing metadata that it writes for AMDGPU.
            clang.args(["-ffreestanding", "-fno-strict-aliasing", "-I."]);
        }
        succeed(clang.arg("-I").arg(path::absolute(&self.args.csmith_include)?))
    }

    fn build_and_run(&self, inputs: &[&str], seconds: u32) -> Result<Output> {
        succeed(self.command(&self.args.clang)?.args(inputs).args(["-w", "-o", "program"]))?;
        Ok(self.command("timeout")?.arg(seconds.to_string()).arg("./program").output()?)
    }

    fn llc(&self, args: &[&str]) -> Result<()> {
        succeed(self.command(&self.args.llc)?.args(["-O2", "-relocation-model=pic"]).args(args))
    }

    fn tdreg(&self, verb: &str, args: &[&str]) -> Result<()> {
        let targets = path::absolute(&self.args.llvm)?.join("lib/Target");
        let description = targets.join(self.args.target.description());
        succeed(self.command(&self.args.tdreg)?.arg(verb).arg(description).args(args))
    }

    /// A command that runs in the trial's folder.
    fn command(&self, program: impl AsRef<OsStr>) -> Result<Command> {
        let program = Path::new(&program);
        let is_on_path = program.components().count() == 1;
        let mut command =
            Command::new(if is_on_path { program.into() } else { path::absolute(program)? });
        command.current_dir(self.folder);
        Ok(command)
    }
}

fn succeed(command: &mut Command) -> Result<()> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    match output.status.success() {
        true => Ok(()),
        false => {
            Err(format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into())
        }
    }
}
