//! Which registers end up reserved.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::toy;

/// Registers with a half each, in pairs.
const NESTED: &str = r##"
def half : SubRegIndex<16>;
foreach i = 0...3 in {
  def H#i : Reg;
  def X#i : Reg<[!cast<Register>("H"#i)], [half]>;
}
def GPR : Class<i32, (sequence "X%u", 0, 3)>;
def Pairs : RegisterTuples<[lo, hi], [(add X0, X2), (add X1, X3)]>;
def Wide : Class<i64, (add Pairs)>;
"##;

/// The tables' `reserved`, as pairs of a condition and registers.
fn reserved(sandbox: &Sandbox, options: &[&str]) -> Value {
    let run = sandbox.run(&[&["gen", "Toy.td", "--emit", "json"], options].concat()).exits(0);
    let tables: Value = serde_json::from_str(&run.stdout).unwrap();
    let entries = tables["reserved"].as_array().unwrap().iter();
    entries.map(|entry| json!([entry["when"], entry["registers"]])).collect()
}

fn declared(declarations: &str) -> Value {
    reserved(&toy::sandbox(&format!("{NESTED}{declarations}")), &[])
}

/// A target of this name, on a stand-in for LLVM's `Target.td`.
fn llvm_target(name: &str, more: &str) -> Sandbox {
    let body = r#"foreach i = 0...11 in def R#i : Reg;
        def GPR : Class<i64, (sequence "R%u", 0, 11)>;"#;
    let text = toy::on_llvm(&format!("{body}{more}")).replace("def Toy", &format!("def {name}"));
    let sandbox = Sandbox::new();
    sandbox.file("Toy.td", text).file("llvm/Target/Target.td", toy::LLVM_TARGET_TD);
    sandbox
}

#[test]
fn a_reservation_reaches_as_far_as_its_extent() {
    let with = |field| declared(&format!("def : Reserved<(add X1)> {{ {field} }}"));
    assert_eq!(with(""), json!([[null, ["H1", "X1", "X0_X1"]]]));
    assert_eq!(with("let Extent = SuperRegs;"), json!([[null, ["X1", "X0_X1"]]]));
    assert_eq!(with("let Extent = Exact;"), json!([[null, ["X1"]]]));
}

#[test]
fn an_unknown_extent_is_an_error() {
    let sandbox =
        toy::sandbox(&format!(r#"{NESTED}def : Reserved<(add X1)> {{ let Extent = "All"; }}"#));
    sandbox
        .run(&["gen", "Toy.td"])
        .exits(1)
        .reports("no extent is named `All`")
        .reports("Toy.td:10");
}

#[test]
fn declarations_with_one_condition_add_up() {
    let declarations = r#"let Extent = Exact, When = "small" in {
        def : Reserved<(add X3)>;
        def : Reserved<(add X2)>;
    }"#;
    assert_eq!(declared(declarations), json!([[null, []], ["small", ["X2", "X3"]]]));
}

#[test]
fn only_a_lenient_declaration_passes_over_missing_names() {
    let strict = r#"def : Reserved<(sequence "X%u", 3, 5)> { let Extent = Exact; }"#;
    toy::sandbox(&format!("{NESTED}{strict}")).run(&["gen", "Toy.td"]).exits(1).reports("`X4`");
    let lenient = format!("let Lenient = true in {strict}");
    assert_eq!(declared(&lenient), json!([[null, ["X3"]]]));
}

#[test]
fn with_no_declaration_constants_are_reserved_and_gen_says_so() {
    let sandbox = toy::sandbox(&format!("{NESTED}def Zero : Reg {{ let isConstant = true; }}"));
    assert_eq!(reserved(&sandbox, &[]), json!([[null, ["Zero"]]]));
    sandbox.run(&["gen", "Toy.td"]).exits(0).reports("nothing else is");
    let run = sandbox.run(&["check", "Toy.td", "--format", "json"]).exits(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("", ""));
}

#[test]
fn built_in_reservations_add_to_the_own_and_can_be_turned_off() {
    let sandbox = llvm_target("BPF", "def : Reserved<(add R0)>;");
    assert_eq!(reserved(&sandbox, &[]), json!([[null, ["R0", "R10", "R11"]]]));
    assert_eq!(reserved(&sandbox, &["--no-built-in-reservations"]), json!([[null, ["R0"]]]));
}

#[test]
fn a_namesake_that_does_not_build_on_llvm_gets_none() {
    let sandbox = llvm_target("BPF", "");
    sandbox.file("Toy.td", sandbox.read("Toy.td").replace("llvm/Target/", "tdreg/"));
    assert_eq!(reserved(&sandbox, &[]), json!([[null, []]]));
}

#[test]
fn every_built_in_file_passes_over_registers_that_a_release_lacks() {
    let names = tdreg_model::built_in::FILES.iter().map(|&(name, _)| name);
    let targets: Vec<_> = names
        .filter_map(|it| it.strip_prefix("tdreg/llvm/")?.strip_suffix("/reserved.td"))
        .collect();
    assert_eq!(targets.len(), 19);
    for target in targets {
        let run = llvm_target(target, "").run(&["gen", "Toy.td", "--emit", "json"]).exits(0);
        assert!(!run.stderr.contains("nothing-reserved"), "{target}");
    }
}
