//! Every random function gets an allocation, and the checker accepts it.

use fastrand::Rng;
use tdreg_alloc::{Allocation, Counts, Options, allocate, check};
use tdreg_runtime::{ClassId, RegInfo};

use crate::ir::Ir;
use crate::{random, targets};

/// How many times the usual number of functions to try, from `TDREG_EFFORT`.
fn effort() -> u64 {
    std::env::var("TDREG_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Allocates and checks the function for `seed`.
pub fn allocated<'a>(
    seed: u64,
    options: &Options<'a>,
    classes: &[ClassId],
) -> (Ir, Allocation<'a>) {
    let function = random::function(&mut Rng::with_seed(seed), options, classes);
    let allocation =
        allocate(&function, options).unwrap_or_else(|it| panic!("seed {seed}: {it:?}"));
    if let Err(fault) = check(&function, options, &allocation) {
        panic!("seed {seed}: {fault}\n{function:?}\n{:?}", allocation.steps);
    }
    (function, allocation)
}

pub fn classes(info: &RegInfo, names: &[&str]) -> Vec<ClassId> {
    names.iter().filter_map(|name| info.find_class(name)).collect()
}

fn run(seeds: std::ops::Range<u64>, options: &Options, names: &[&str]) -> Counts {
    let classes = classes(options.info, names);
    let results = seeds.map(|seed| allocated(seed, options, &classes));
    results.map(|(function, allocation)| allocation.counts(options.info, &function)).sum()
}

/// A test in which nothing is inserted would prove little.
fn assert_pressure(counts: Counts) {
    let Counts { spills, reloads, copies, repeats } = counts;
    assert!(spills.min(reloads).min(copies).min(repeats) > 100, "{counts:?}");
}

#[test]
fn random_register_files() {
    let counts = (0..20 * effort()).map(|seed| {
        let flat = targets::random(&mut Rng::with_seed(seed));
        let info = flat.info();
        let mut options = Options::new(&info);
        options.callee_saved = info.find_callee_saved("Saved");
        run(30 * seed..30 * (seed + 1), &options, &["One", "Few", "Two", "Three", "Four", "Long"])
    });
    assert_pressure(counts.sum());
}

#[test]
fn riscv() {
    let flat = targets::bundled("riscv/RISCV.td");
    let info = flat.info();
    let mut options = Options::new(&info);
    options.callee_saved = info.callee_saved_sets().next();
    options.assume("rve");
    options.reserved.budget(info.find_class("VR").unwrap(), 8);
    let names = ["GPR", "GPRC", "FPR32", "FPR64", "VR", "VRM2"];
    assert_pressure(run(0..200 * effort(), &options, &names));
}

#[test]
fn amdgpu() {
    let flat = targets::bundled("amdgpu/AMDGPU.td");
    let info = flat.info();
    let mut options = Options::new(&info);
    options.reserved.budget(info.find_class("SGPR_32").unwrap(), 16);
    options.reserved.budget(info.find_class("VGPR_32").unwrap(), 20);
    let names = ["SReg_32", "SReg_64", "SGPR_128", "VGPR_32", "VReg_64", "VReg_96", "VReg_256"];
    assert_pressure(run(0..200 * effort(), &options, &names));
}

/// Its classes have no spill rules, so pressure must end in an error that says so.
#[test]
fn nvptx() {
    let flat = targets::bundled("nvptx/NVPTX.td");
    let info = flat.info();
    let (options, classes) = (Options::new(&info), classes(&info, &["B32", "B16", "B64", "B1"]));
    let outcomes = Vec::from_iter((0..200 * effort()).map(|seed| {
        let function = random::function(&mut Rng::with_seed(seed), &options, &classes);
        allocate(&function, &options).map(|it| check(&function, &options, &it).unwrap())
    }));
    assert!(outcomes.iter().any(Result::is_ok));
    for error in outcomes.into_iter().filter_map(Result::err) {
        assert!(error.to_string().starts_with("no register of class B"), "{error}");
    }
}
