//! Figures that other programs of the workspace measure.

use crate::Result;
use crate::bench::{Bench, build};
use crate::job::Job;
use crate::row::{Goal, Row, Unit};

/// One load and a mask on both sides, so it only must be no slower.
const MEMBERSHIP: &str = "contains";

pub fn queries(bench: &Bench) -> Result<Vec<Row>> {
    let job = Job::new(build("tdreg-check-modules", "tdreg-bench-queries")?)
        .option("--tdreg", &bench.tdreg)
        .option("--llvm", &bench.args.llvm)
        .option("--llvm-config", bench.args.llvm_bin.join("llvm-config"))
        .option("--scratch", bench.scratch("queries"));
    let (queries, membership) = time_queries(&job)?;
    let (related, _) = time_queries(&job.arg("--related"))?;
    let mean = |operands, rows: &[Row]| {
        Row::mean(format!("Queries, {operands} operands, mean of {}", rows.len()), rows, "libLLVM")
    };
    let summary = [
        mean("random", &queries).goal(Goal::Gain(3.0)),
        mean("related", &related),
        Row::worst("Queries, the least gain", &queries).ok_or("no query was timed")?,
        Row::worst("Class membership", &membership).ok_or("membership was not timed")?,
    ];
    Ok(summary.into_iter().chain(queries).chain(membership).collect())
}

/// A row for each query but class membership, and those for class membership.
fn time_queries(job: &Job) -> Result<(Vec<Row>, Vec<Row>)> {
    let (mut queries, mut membership) = (Vec::new(), Vec::new());
    for line in job.output()?.lines() {
        let [target, query, ours, theirs] = Vec::from_iter(line.split('\t'))[..] else {
            return Err(format!("expected a target, a query and two times in `{line}`").into());
        };
        let seconds = |nanoseconds: &str| nanoseconds.parse().map(|it: f64| it * 1e-9);
        let row = Row::new(format!("`{query}`, {target}"), Unit::Seconds, seconds(ours)?);
        let row = row.beside(seconds(theirs)?, "libLLVM").goal(Goal::Gain(1.0)).detail();
        if query == MEMBERSHIP { &mut membership } else { &mut queries }.push(row);
    }
    Ok((queries, membership))
}

pub fn spills(bench: &Bench) -> Result<Vec<Row>> {
    let programs = bench.args.programs.to_string();
    let report = Job::new(build("tdreg-csmith", "tdreg-csmith")?)
        .option("--tdreg", &bench.tdreg)
        .option("--llvm", &bench.args.llvm)
        .option("--llc", bench.args.llvm_bin.join("llc"))
        .option("--count", &programs)
        .output()?;
    // As in `llc: 3 spills + 4 reloads = 7`.
    let total = |side: &str| -> Result<f64> {
        let mut lines = report.lines().filter(|line| line.starts_with(side));
        let sum = lines.find_map(|line| line.split_once(" reloads = "));
        Ok(sum.ok_or_else(|| format!("no total for `{side}` in:\n{report}"))?.1.parse()?)
    };
    let what = format!("`alloc`, spills and reloads in {programs} csmith programs");
    let row = Row::new(what, Unit::Count, total("tdreg:")?);
    Ok(vec![row.beside(total("llc:")?, "llc").goal(Goal::Cost(1.25))])
}
