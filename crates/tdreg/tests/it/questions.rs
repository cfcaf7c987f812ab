//! `tdreg show` and `tdreg graph`. What their answers say is tested in tdreg-explain.

use crate::toy::{self, PAIRS};

#[test]
fn show_takes_up_to_two_names() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.run(&["show", "Toy.td"]).exits(0).prints("target Toy");
    sandbox.run(&["show", "Toy.td", "$r3"]).exits(0).prints("the stack pointer");
    sandbox.run(&["show", "Toy.td", "r1", "gpr"]).exits(0).prints("R1 is in GPR");
    sandbox.run(&["show", "Toy.td", "R0", "R1", "R2"]).exits(2);
}

#[test]
fn a_misspelt_name_is_trouble_with_a_suggestion() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.run(&["show", "Toy.td", "Wied"]).exits(2).reports("did you mean `Wide`?");
    sandbox.run(&["show", "Toy.td", "--mode", "Big"]).exits(2).reports("`Default`");
}

#[test]
fn a_name_with_two_meanings_gets_a_note() {
    let sandbox = toy::sandbox(&format!("{PAIRS}def WIDE : Class<i64, (trunc Pairs, 1)>;"));
    sandbox.run(&["show", "Toy.td", "wide"]).exits(0).prints("class Wide").reports("`WIDE`");
    assert_eq!(sandbox.run(&["show", "Toy.td", "WIDE"]).exits(0).prints("class WIDE").stderr, "");
}

#[test]
fn graph_draws_classes_or_a_register() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.run(&["graph", "Toy.td"]).exits(0).prints("digraph \"Register classes of Toy\"");
    sandbox.run(&["graph", "Toy.td", "r0", "-o", "r0.dot"]).exits(0);
    assert!(sandbox.read("r0.dot").contains("R0_R1"));
    sandbox.run(&["graph", "Toy.td", "lo"]).exits(2).reports("neither a register nor a class");
}
