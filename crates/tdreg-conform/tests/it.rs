//! What holds of generated descriptions, with no LLVM to compare with.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use tdreg_conform::facts::{Scope, differences};
use tdreg_conform::{compile, compile_both_ways, random, scale};
use tdreg_model::Options;
use tdreg_source::{Disk, Memory};
use tdreg_tables::{Class, RegId, Tables};

const SEEDS: u64 = 40;

static RANDOM: LazyLock<Vec<(u64, Tables)>> = LazyLock::new(|| {
    let tables = |seed| Some((seed, compile(&random::description(seed)).ok()?.tables));
    let all: Vec<_> = (0..SEEDS).filter_map(tables).collect();
    assert!(all.len() as u64 > SEEDS * 3 / 4, "only {} descriptions compile", all.len());
    all
});

#[test]
fn evaluating_everything_changes_no_table() {
    for &(seed, _) in RANDOM.iter().take(12) {
        let files = Memory::default().with("Random.td", random::description(seed));
        compile_both_ways(&Options::new("Random.td"), &files).unwrap();
    }
    let bundled = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../td");
    for name in ["amdgpu/AMDGPU.td", "nvptx/NVPTX.td", "riscv/RISCV.td"] {
        compile_both_ways(&Options::new(bundled.join(name)), &Disk).unwrap();
    }
}

#[test]
fn a_register_has_the_parts_and_units_of_its_parts() {
    for (seed, tables) in RANDOM.iter() {
        for whole in &tables.registers {
            let holds = |reg| whole.sub_regs.iter().any(|&(_, sub)| sub == reg);
            for part in whole.sub_regs.iter().map(|&(_, part)| &tables.registers[part]) {
                assert!(part.sub_regs.iter().all(|&(_, sub)| holds(sub)), "seed {seed}");
            }
            for part in whole.direct_sub_regs.iter().map(|&(_, part)| &tables.registers[part]) {
                assert!(part.units.iter().all(|unit| whole.units.contains(unit)), "seed {seed}");
            }
        }
    }
}

#[test]
fn what_two_classes_share_is_a_class() {
    for (seed, tables) in RANDOM.iter() {
        let members = |class: &Class| class.order.iter().copied().collect::<BTreeSet<RegId>>();
        let classes: BTreeSet<_> = tables.classes.iter().map(members).collect();
        for (a, b) in classes.iter().flat_map(|a| classes.iter().map(move |b| (a, b))) {
            let is_real = a.iter().any(|&reg| !tables.registers[reg].artificial);
            assert!(!is_real || a.is_disjoint(b) || classes.contains(&(a & b)), "seed {seed}");
        }
    }
}

#[test]
fn a_changed_fact_is_a_difference() {
    let ours = compile(&scale::description(100)).unwrap().tables;
    let mut theirs = ours.clone();
    theirs.classes.first_mut().unwrap().weight += 1;
    assert_eq!(differences(&theirs, &ours, Scope::Everything).len(), 1);
    assert_eq!(differences(&theirs, &ours, Scope::Written), []);
    theirs.registers.first_mut().unwrap().encoding += 1;
    assert_eq!(differences(&theirs, &ours, Scope::Written).len(), 1);
}

#[test]
fn sixty_thousand_registers_compile() {
    let tables = compile(&scale::description(60_000)).unwrap().tables;
    assert!((59_980..=60_000).contains(&tables.registers.len()), "{}", tables.registers.len());
}
