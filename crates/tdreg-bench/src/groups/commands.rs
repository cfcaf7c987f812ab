//! The other commands that read only a description.

use std::path::Path;

use super::generate::{REGISTER_INFO, llvm_on_amdgpu, time_gen};
use crate::Result;
use crate::bench::{Baseline, Bench};
use crate::job::{Job, Sample};
use crate::row::{Goal, Row};

pub fn instructions(bench: &Bench) -> Result<Vec<Row>> {
    let output = bench.scratch("tdreg.rs");
    let job = |file: &Path| bench.tdreg("gen", file).arg("--instructions").option("-o", &output);
    let races = races(bench, "gen --instructions", job, &[REGISTER_INFO, "-gen-instr-info"])?;
    Ok(races.iter().map(|race| race.time(8.0)).collect())
}

pub fn check(bench: &Bench) -> Result<Vec<Row>> {
    let races = races(bench, "check", |file| bench.tdreg("check", file), &["-null-backend"])?;
    Ok(races.iter().map(|race| race.time(4.0)).collect())
}

pub fn records(bench: &Bench) -> Result<Vec<Row>> {
    let races = races(bench, "records", |file| bench.tdreg("records", file), &["--dump-json"])?;
    let memory = |race: &Race| Row::memory(&race.what, race.ours, &race.theirs);
    Ok(races.iter().flat_map(|race| [race.time(5.0), memory(race).goal(Goal::Gain(1.0))]).collect())
}

pub fn show(bench: &Bench) -> Result<Vec<Row>> {
    let file = bench.target("AMDGPU");
    let ours = bench.timer.time(&bench.tdreg("show", &file).args(["EXEC_LO", "SReg_32_XM0"]))?;
    let generating = Baseline { sample: time_gen(bench, &file)?, tool: "`tdreg gen`".into() };
    Ok(vec![Row::time("`show`, AMDGPU", ours, &generating).goal(Goal::Cost(1.25))])
}

pub fn diff(bench: &Bench) -> Result<Vec<Row>> {
    const DIFFERENT: i32 = 1;
    let patch = bench.args.patch.as_ref().ok_or("`diff` needs --patch")?;
    let job = bench.tdreg("diff", &bench.target("AMDGPU")).option("--patch", patch);
    let ours = bench.timer.time(&job.expecting(DIFFERENT))?;
    let Baseline { sample, tool } = llvm_on_amdgpu(bench)?;
    let twice = Baseline { sample: [sample; 2].into_iter().sum(), tool: format!("{tool}, twice") };
    Ok(vec![Row::time("`diff --patch`, AMDGPU", ours, &twice).goal(Goal::Gain(40.0))])
}

struct Race {
    what: String,
    ours: Sample,
    theirs: Baseline,
}

impl Race {
    fn time(&self, goal: f64) -> Row {
        Row::time(&self.what, self.ours, &self.theirs).goal(Goal::Gain(goal))
    }
}

/// `job` beside llvm-tblgen's `backends`, on the targets with the most records.
fn races(
    bench: &Bench,
    command: &str,
    job: impl Fn(&Path) -> Job,
    backends: &[&str],
) -> Result<Vec<Race>> {
    let race = |target| {
        let file = bench.target(target);
        let ours = bench.timer.time(&job(&file))?;
        let theirs = bench.tblgen(&bench.tblgens, &file, backends)?;
        Ok(Race { what: format!("`{command}`, {target}"), ours, theirs })
    };
    ["AMDGPU", "X86", "RISCV"].into_iter().map(race).collect()
}
