//! `gen`, beside `-gen-register-info`.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use crate::Result;
use crate::bench::{Baseline, Bench, Tool, build};
use crate::job::{Job, Sample};
use crate::row::{Goal, Row, Unit};

pub const REGISTER_INFO: &str = "-gen-register-info";

pub fn amdgpu(bench: &Bench) -> Result<Vec<Row>> {
    const WHAT: &str = "`gen`, AMDGPU";
    let file = bench.target("AMDGPU");
    let (ours, theirs) = (time_gen(bench, &file)?, llvm_on_amdgpu(bench)?);
    let size = output_size(bench, bench.tdreg("gen", &file))?;
    Ok(vec![
        Row::time(WHAT, ours, &theirs).goal(Goal::Gain(60.0)),
        Row::memory(WHAT, ours, &theirs).goal(Goal::Gain(6.0)),
        Row::new(format!("{WHAT}: source written"), Unit::Bytes, size).goal(Goal::Limit(5e6)),
    ])
}

pub fn targets(bench: &Bench) -> Result<Vec<Row>> {
    let mut details = Vec::new();
    for file in top_level_files(&bench.args.llvm)? {
        let theirs = bench.tblgen(&bench.tblgens, &file, &[REGISTER_INFO])?;
        let row = Row::time(stem(&file), time_gen(bench, &file)?, &theirs);
        details.push(row.goal(Goal::Gain(10.0)).detail());
    }
    let what = format!("`gen`, geometric mean of {} targets", details.len());
    let mean = Row::mean(what, &details, "llvm-tblgen").goal(Goal::Gain(20.0));
    let worst = Row::worst("`gen`, the least gain", &details);
    Ok([mean].into_iter().chain(worst).chain(details).collect())
}

/// tdreg must read every target of a release. Those that llvm-tblgen cannot read are left out.
pub fn releases(bench: &Bench) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for [root, tblgen] in bench.args.release.as_chunks().0 {
        let tool = Tool::new("llvm-tblgen", tblgen.clone())?;
        let files = top_level_files(root)?;
        let mut races = Vec::new();
        for file in &files {
            let ours = time_gen(bench, file)?;
            match bench.tblgen(slice::from_ref(&tool), file, &[REGISTER_INFO]) {
                Ok(theirs) => races.push(Row::time(stem(file), ours, &theirs)),
                Err(_) => eprintln!("{} cannot read {}", tool.name, file.display()),
            }
        }
        let release = format!("`gen`, LLVM {}", root.file_name().unwrap_or_default().display());
        let worst = Row::worst(&format!("{release}, the least gain"), &races);
        let worst = worst.ok_or_else(|| format!("{} reads none of these targets", tool.name))?;
        let what = format!("{release}, mean of {} of {} targets", races.len(), files.len());
        rows.extend([Row::mean(what, &races, &tool.name), worst.detail()]);
    }
    Ok(rows)
}

/// Time and memory may grow as much as the tables do, which is measured by their JSON.
pub fn scale(bench: &Bench) -> Result<Vec<Row>> {
    let measure = |registers: usize| -> Result<_> {
        let file = bench.scratch(&format!("scale{registers}.td"));
        fs::write(&file, conform()?.arg("scale").arg(registers.to_string()).output()?)?;
        let size = output_size(bench, bench.tdreg("gen", &file).option("--emit", "json"))?;
        Ok((time_gen(bench, &file)?, size))
    };
    let ((small, small_tables), (large, large_tables)) = (measure(6_000)?, measure(60_000)?);
    const WHAT: &str = "`gen`, 60,000 registers";
    let small = Baseline { sample: small, tool: "tdreg on 6,000".into() };
    let goal = Goal::Cost(large_tables / small_tables);
    Ok(vec![Row::time(WHAT, large, &small).goal(goal), Row::memory(WHAT, large, &small).goal(goal)])
}

pub fn llvm_on_amdgpu(bench: &Bench) -> Result<Baseline> {
    bench.tblgen(&bench.tblgens, &bench.target("AMDGPU"), &[REGISTER_INFO])
}

pub fn time_gen(bench: &Bench, file: &Path) -> Result<Sample> {
    bench.timer.time(&bench.tdreg("gen", file).option("-o", bench.scratch("tdreg.rs")))
}

fn conform() -> Result<Job> {
    Ok(Job::new(build("tdreg-conform", "tdreg-conform")?))
}

fn top_level_files(root: &Path) -> Result<Vec<PathBuf>> {
    Ok(conform()?.arg("list").arg(root).output()?.lines().map(PathBuf::from).collect())
}

fn output_size(bench: &Bench, job: Job) -> Result<f64> {
    let output = bench.scratch("output");
    job.option("-o", &output).run()?;
    Ok(fs::metadata(output)?.len() as f64)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}
