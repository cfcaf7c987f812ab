//! `verify` and `alloc`, beside llc.

use std::fs;
use std::path::PathBuf;

use crate::Result;
use crate::bench::{Baseline, Bench, Tool};
use crate::job::{Job, Sample};
use crate::row::{Goal, Row, Unit};

const VERIFY: [&str; 2] = ["-run-pass=none", "-verify-machineinstrs"];
const ALLOCATE: [&str; 1] = ["-run-pass=greedy,virtregrewriter"];
const X86: [&str; 1] = ["-mtriple=x86_64"];

/// The size that llvm-stress is asked for in a function of half a megabyte of MIR.
const FUNCTION_SIZE: u32 = 2000;

/// A MIR file, with the names that each side has for its target.
struct Input {
    what: String,
    path: PathBuf,
    target: &'static str,
    llc_flags: &'static [&'static str],
}

pub fn verify(bench: &Bench) -> Result<Vec<Row>> {
    let small = Input {
        what: "20 lines for AMDGPU".into(),
        path: bench.scratch("small.mir"),
        target: "AMDGPU",
        llc_flags: &["-mtriple=amdgcn", "-mcpu=gfx900"],
    };
    fs::write(&small.path, include_str!("small.mir"))?;
    let race = |input: Input| -> Result<Row> {
        let job = bench.tdreg("verify", &bench.target(input.target)).arg(&input.path);
        let (ours, theirs) = (bench.timer.time(&job)?, time_llc(bench, &input, &VERIFY)?);
        Ok(Row::time(format!("`verify`, {}", input.what), ours, &theirs))
    };
    Ok(vec![
        race(small)?,
        race(stress(bench, 12, FUNCTION_SIZE)?)?.goal(Goal::Gain(10.0)),
        race(stress(bench, 1, 10 * FUNCTION_SIZE)?)?.goal(Goal::Gain(10.0)),
    ])
}

pub fn alloc(bench: &Bench) -> Result<Vec<Row>> {
    let time = |input: &Input| -> Result<Sample> {
        let job = bench.tdreg("alloc", &bench.target(input.target)).arg(&input.path);
        bench.timer.time(&job.option("-o", bench.scratch("tdreg.mir")))
    };
    let race = |input: &Input| -> Result<Row> {
        let (ours, theirs) = (time(input)?, time_llc(bench, input, &ALLOCATE)?);
        Ok(Row::time(format!("`alloc`, {}", input.what), ours, &theirs).goal(Goal::Gain(5.0)))
    };
    let (short, long) = (stress(bench, 1, FUNCTION_SIZE)?, stress(bench, 1, 10 * FUNCTION_SIZE)?);
    let short = Baseline { sample: time(&short)?, tool: format!("tdreg on {}", short.what) };
    Ok(vec![
        race(&stress(bench, 12, FUNCTION_SIZE)?)?,
        race(&long)?,
        Row::time("`alloc`, ten times the instructions", time(&long)?, &short)
            .goal(Goal::Cost(15.0)),
    ])
}

fn time_llc(bench: &Bench, input: &Input, passes: &[&str]) -> Result<Baseline> {
    let llc = Tool::new("llc", bench.args.llvm_bin.join("llc"))?;
    let job = Job::new(&llc.path).args(input.llc_flags).args(passes).arg(&input.path);
    let sample = bench.timer.time(&job.option("-o", bench.scratch("llc.mir")))?;
    Ok(Baseline { sample, tool: llc.name })
}

/// Random functions for X86, as they are just before register allocation.
fn stress(bench: &Bench, functions: u32, size: u32) -> Result<Input> {
    let tool = |name| Job::new(bench.args.llvm_bin.join(name));
    let path = bench.scratch(&format!("{functions}x{size}.mir"));
    if !path.exists() {
        let function = |seed| {
            tool("llvm-stress").args([format!("-seed={seed}"), format!("-size={size}")]).output()
        };
        let ir = path.with_extension("ll");
        let modules = (1..=functions).map(function).collect::<Result<String>>()?;
        // Modules can be joined as text, but for the line that names each.
        fs::write(&ir, modules.replace("source_filename", "; source_filename"))?;
        tool("llc").args(X86).arg("-stop-before=greedy").arg(ir).option("-o", &path).run()?;
    }
    let bytes = Unit::Bytes.show(fs::metadata(&path)?.len() as f64);
    let what = match functions {
        1 => format!("{bytes} in one function"),
        _ => format!("{bytes} in {functions} functions"),
    };
    Ok(Input { what, path, target: "X86", llc_flags: &X86 })
}
