//! The tools and inputs that every group of rows uses.

use std::fs;
use std::iter;
use std::path::{Path, PathBuf};
use std::thread;

use tempfile::TempDir;

use crate::job::{Job, Sample};
use crate::timer::Timer;
use crate::{Args, Result};

/// The root of this checkout.
pub const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Bench<'a> {
    pub args: &'a Args,
    pub timer: Timer,
    pub tdreg: PathBuf,
    pub tblgens: Vec<Tool>,
    scratch: TempDir,
}

/// One of LLVM's programs.
pub struct Tool {
    pub path: PathBuf,
    /// Its name and release, as in `llc 21.1.8`.
    pub name: String,
}

/// What LLVM took for the same job.
pub struct Baseline {
    pub sample: Sample,
    pub tool: String,
}

impl<'a> Bench<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let tdreg = args.tdreg.clone().map_or_else(|| build("tdreg", "tdreg"), Ok)?;
        let tblgens = iter::once(args.llvm_bin.join("llvm-tblgen")).chain(args.tblgen.clone());
        let tblgens = tblgens.map(|path| Tool::new("llvm-tblgen", path)).collect::<Result<_>>()?;
        let timer = Timer::new(args.runs, args.budget);
        Ok(Self { args, timer, tdreg, tblgens, scratch: tempfile::tempdir()? })
    }

    /// How and on what the figures are measured.
    pub fn method(&self) -> Result<String> {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo")?;
        let model =
            cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        let rustc = Job::new("rustc").arg("--version").output()?;
        Ok(format!(
            "Measured on {} cores of {}, with {}. Each figure is the median of up to {} runs of the \
             whole process; a command that has taken {} s in all is not run again.",
            thread::available_parallelism()?,
            model.map_or(std::env::consts::ARCH, |(_, model)| model),
            rustc.split(" (").next().unwrap_or_default(),
            self.args.runs,
            self.args.budget,
        ))
    }

    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The top-level file of one of LLVM's targets.
    pub fn target(&self, name: &str) -> PathBuf {
        self.args.llvm.join(format!("lib/Target/{name}/{name}.td"))
    }

    pub fn tdreg(&self, command: &str, description: &Path) -> Job {
        Job::new(&self.tdreg).arg(command).arg(description)
    }

    /// What the fastest of `tools` takes to run each of `backends` on `file`, which lies in
    /// `lib/Target/X/`. A tool that cannot read the file drops out.
    pub fn tblgen(&self, tools: &[Tool], file: &Path, backends: &[&str]) -> Result<Baseline> {
        let mut fastest: Result<Baseline> = Err("no llvm-tblgen is given".into());
        for tool in tools {
            let time = |backend| self.timer.time(&self.tblgen_job(tool, file, backend));
            match (backends.iter().copied().map(time).sum::<Result<Sample>>(), &fastest) {
                (Ok(sample), Ok(best)) if best.sample.seconds <= sample.seconds => {}
                (Ok(sample), _) => fastest = Ok(Baseline { sample, tool: tool.name.clone() }),
                (Err(error), Err(_)) => fastest = Err(error),
                (Err(_), Ok(_)) => {}
            }
        }
        fastest
    }

    fn tblgen_job(&self, tool: &Tool, file: &Path, backend: &str) -> Job {
        let folder = file.with_file_name("");
        let job = Job::new(&tool.path).arg(backend).arg(file).option("-I", &folder);
        let job = job.option("-I", folder.join("../../../include")).option("-I", folder.join(".."));
        // Both sides write generated code to a file, and discard anything else.
        if backend.starts_with("-gen") { job.option("-o", self.scratch("llvm.inc")) } else { job }
    }
}

impl Tool {
    pub fn new(name: &str, path: PathBuf) -> Result<Self> {
        let banner = Job::new(&path).arg("--version").output()?;
        let release = banner.split_once("LLVM version ").and_then(|(_, rest)| rest.lines().next());
        let release = release.ok_or_else(|| format!("{} is not from LLVM", path.display()))?;
        Ok(Self { path, name: format!("{name} {release}") })
    }
}

/// Builds one of the workspace's programs, and gives its path.
pub fn build(package: &str, program: &str) -> Result<PathBuf> {
    let target = Path::new(WORKSPACE).join("target");
    let cargo =
        Job::new(env!("CARGO")).args(["build", "--quiet", "--release", "--package", package]);
    let manifest = Path::new(WORKSPACE).join("Cargo.toml");
    cargo.option("--manifest-path", manifest).option("--target-dir", &target).run()?;
    Ok(target.join("release").join(program))
}
