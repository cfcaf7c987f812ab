//! Builds regalloc2's `MachineEnv` from the RISC-V tables, and allocates a function with it.

mod function;

use std::error::Error;

use regalloc2::checker::Checker;
use regalloc2::{Allocation, Edit, InstOrEdit, RegallocOptions};
use tdreg_alloc::regalloc2::{Classes, Environment};
use tdreg_runtime::Reserved;
use tdreg_targets::riscv::{CalleeSaved, Condition, INFO, RegClass};

use crate::function::Sum;

fn main() -> Result<(), Box<dyn Error>> {
    listing(12)?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// The allocated code that adds up `terms` numbers on the embedded base, with its 16 registers.
fn listing(terms: usize) -> Result<Vec<String>, Box<dyn Error>> {
    let mut reserved = Reserved::<Vec<_>>::new(INFO);
    reserved.assume(Condition::rve.id());
    reserved.assume(Condition::frame_pointer.id());
    let classes = Classes {
        int: Some(RegClass::GPR.id()),
        float: Some(RegClass::FPR64.id()),
        vector: Some(RegClass::VR.id()),
    };
    let saved = Some(CalleeSaved::CSR_ILP32D_LP64D.id());
    let environment = Environment::new(INFO, classes, reserved.regs(), saved)?;

    let function = Sum::of(terms);
    let output = regalloc2::run(&function, &environment.machine, &RegallocOptions::default())?;
    let mut checker = Checker::new(&function, &environment.machine);
    checker.prepare(&output);
    checker.run().map_err(|errors| format!("{errors:?}"))?;

    let name = |place: &Allocation| match place.as_reg().and_then(|preg| environment.reg(preg)) {
        Some(reg) => INFO.alt_name(reg, "ABIRegAltName").unwrap_or_default().to_owned(),
        None => place.to_string(),
    };
    let lines = output.block_insts_and_edits(&function, Sum::BLOCK).map(|item| match item {
        InstOrEdit::Edit(Edit::Move { from, to }) => format!("move {}, {}", name(to), name(from)),
        InstOrEdit::Inst(inst) => {
            let operands = Vec::from_iter(output.inst_allocs(inst).iter().map(name));
            format!("{} {}", function.mnemonic(inst), operands.join(", "))
        }
    });
    Ok(lines.collect())
}

#[test]
fn regalloc2_uses_exactly_the_unreserved_registers_and_then_the_stack() {
    let listing = listing(20).unwrap().join("\n");
    let words = std::collections::BTreeSet::from_iter(listing.split([' ', ',', '\n']));
    let is_register = |word: &&str| INFO.find_asm_name(word).is_some();
    let used = Vec::from_iter(words.into_iter().filter(is_register));
    assert_eq!(used, ["a0", "a1", "a2", "a3", "a4", "a5", "ra", "s1", "t0", "t1", "t2"]);
    assert!(listing.contains("stack"));
}
