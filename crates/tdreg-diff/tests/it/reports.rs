//! What a report says, and in which part.

use tdreg_diff::{Both, Detail, Report, Scope, Side};
use tdreg_source::Color;

use crate::{read, saved};

const TOY: &str = r##"include "tdreg/Target.td"
include "tdreg/Reserved.td"
def Toy : Target;
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
foreach n = 0...7 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def Args : RegisterClass<"Toy", [i32], 32,
  (add R0, R1, R2, R3)>;
def LateArgs : RegisterClass<"Toy", [i32], 32, (sub Args, R0)>;
def Pairs : RegisterTuples<[lo, hi], [(decimate GPR, 2), (decimate (shl GPR, 1), 2)]>;
def Wide : RegisterClass<"Toy", [i64], 64, (add Pairs)>;
def CSR : CalleeSavedRegs<(add R4, R5)>;
class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}
def GET : Op<(outs Args:$to), (ins)>;
def PUT : Op<(outs), (ins i32imm:$port, Args:$from)>;
"##;

fn edit(from: &str, to: &str) -> Both<Side> {
    assert!(TOY.contains(from));
    read(TOY, &TOY.replace(from, to)).unwrap()
}

fn append(text: &str) -> Both<Side> {
    read(TOY, &format!("{TOY}{text}")).unwrap()
}

fn text(sides: &Both<Side>) -> String {
    Report::new(sides, Scope::Registers).text(Detail::Folded, Color::Never)
}

fn is_breaking(sides: &Both<Side>) -> bool {
    Report::new(sides, Scope::Registers).is_breaking()
}

/// Asserts that the block `title` has `line`.
#[track_caller]
fn says(sides: &Both<Side>, title: &str, line: &str) {
    let text = text(sides);
    let block = text.split("\n\n").find(|block| block.starts_with(title)).unwrap_or_default();
    assert!(block.lines().any(|it| it.trim() == line), "no `{line}` under {title} in:\n{text}");
}

#[test]
fn cause_comes_before_effect() {
    let expected = "\
Toy: the register tables differ

Written
  Toy.td:9: class Args loses R3

Derived
  class LateArgs loses R3
  inferred class Wide_with_lo_in_Args is new
  inferred class Wide_with_hi_in_Args loses R2_R3
  pressure sets stay as they are
  look-up tables follow for 6 classes
  2 classes are renumbered

Affected
  operand 1 of PUT and 1 other no longer accepts R3

Breaking: code compiled against the old module can break
  3 classes lose members
  class Wide_with_hi_in_Args loses sub-classes
  2 operands accept fewer registers
  numbers that were stored do not carry over
";
    assert_eq!(text(&edit("R2, R3)>", "R2)>")), expected);
}

#[test]
fn another_spelling_is_no_change() {
    let sides = edit("(add R0, R1, R2, R3)", "(trunc GPR, 4)");
    assert_eq!(text(&sides), "Toy: the register tables are the same\n");
}

#[test]
fn a_new_order_is_told_by_what_moves() {
    let sides = edit("(add R0, R1, R2, R3)", "(add R0, R2, R1, R3)");
    says(&sides, "Written", "Toy.td:9: class Args moves R2 after R0");
    says(&sides, "Derived", "class LateArgs moves R2 to the front");
    assert!(!is_breaking(&sides));
    let sides = edit("0, 7)", "7, 0)");
    says(&sides, "Written", "Toy.td:7: class GPR moves R7..R1 to the front");
}

#[test]
fn properties_are_written() {
    let sides = edit("HWEncoding = n", "HWEncoding = !if(!eq(n, 5), 9, n)");
    says(&sides, "Written", "Toy.td:6: register R5 changes its encoding from 5 to 9");
    assert!(is_breaking(&sides));
    let sides = edit("[i64]", "[i64, f64]");
    says(&sides, "Written", "Toy.td:12: class Wide gains f64 in its value types");
    assert!(!is_breaking(&sides));
    let sides = edit("(add R4, R5)", "(add R4, R5, R6)");
    says(&sides, "Written", "Toy.td:13: callee-saved set CSR gains R6 in its save list");
    assert!(is_breaking(&sides));
}

#[test]
fn tuples_follow_their_parts() {
    let new = TOY.replace("0...7", "0...9").replace("0, 7)", "0, 9)");
    let sides = read(TOY, &new).unwrap();
    says(&sides, "Written", "Toy.td:6: registers R8, R9 are new");
    says(&sides, "Derived", "tuple R8_R9 is new");
    says(&sides, "Derived", "class Wide gains R8_R9");
    says(&sides, "Derived", "pressure set GPR changes its limit from 8 to 10");
    assert!(!is_breaking(&sides));

    let sides = read(&new, TOY).unwrap();
    says(&sides, "Written", "Toy.td:6 (old): registers R8, R9 are removed");
    assert!(is_breaking(&sides));
}

#[test]
fn a_new_name_is_a_rename() {
    let sides = read(TOY, &TOY.replace(" Args", " Inputs")).unwrap();
    says(&sides, "Written", "Toy.td:8: class Args is renamed to Inputs");
    let renamed = "inferred class Wide_with_hi_in_Args is renamed to Wide_with_hi_in_Inputs";
    says(&sides, "Derived", renamed);
    assert!(!text(&sides).contains("removed") && !text(&sides).contains("rewritten"));
    assert!(is_breaking(&sides));
}

#[test]
fn a_reservation_reaches_overlapping_registers() {
    let sides = append(r#"def : Reserved<(add R7)> { let When = "fp"; let Reason = "frame"; }"#);
    says(&sides, "Written", "Toy.td:20: register R7 becomes reserved when fp: frame");
    says(&sides, "Derived", "tuple R6_R7 becomes reserved when fp");
    let exact = format!("{TOY}def : Reserved<(add R7)> {{ let Extent = Exact; }}");
    let sides = read(&exact.replace("Exact", "SuperRegs"), &exact).unwrap();
    says(&sides, "Written", "Toy.td:20 (old): tuple R6_R7 is no longer reserved");
}

#[test]
fn an_operand_can_change_class_on_its_own() {
    let sides = edit("Args:$from", "GPR:$from");
    says(&sides, "Affected", "operand 1 of PUT now accepts R4..R7");
    assert!(Report::new(&sides, Scope::Registers).diff().is_empty());
    assert!(!Report::new(&sides, Scope::Instructions).diff().is_empty());
}

#[test]
fn an_operand_that_refuses_a_register_is_breaking() {
    let sides = edit("Args:$from", "LateArgs:$from");
    says(&sides, "Affected", "operand 1 of PUT no longer accepts R0");
    assert!(is_breaking(&sides));
}

#[test]
fn an_anonymous_class_outlasts_an_edit_before_it() {
    let old = format!("{TOY}def : RegisterClass<\"Toy\", [i32], 32, (add R7)>;");
    let sides = read(&old, &old.replace("def lo ", "def Unrelated;\ndef lo ")).unwrap();
    assert_eq!(text(&sides), "Toy: the register tables are the same\n");
}

#[test]
fn a_bank_follows_the_lattice() {
    let old = format!("{TOY}def Bank : RegisterBank<\"bank\", [LateArgs]>;");
    let sides = read(&old, &old.replace("R0, R1, R2, R3", "R1, R2, R3")).unwrap();
    says(&sides, "Derived", "bank Bank gains Args in its classes");
    let sides = read(&old, &old.replace("[LateArgs]", "[Args]")).unwrap();
    says(&sides, "Written", "bank Bank gains Args in its classes");
}

#[test]
fn long_lists_fold() {
    let many = "foreach n = 0...99 in { def A#n : Register<\"\">; def B#n#x : Register<\"\">; }
                foreach a = [\"P\", \"Q\", \"S\", \"T\", \"U\", \"V\"] in
                  foreach b = [\"a\", \"b\", \"c\", \"d\", \"e\"] in def Status#a#b : Register<\"\">;";
    let sides = append(many);
    let first = "StatusPa, StatusPb, StatusPc, StatusPd, StatusPe, StatusQa";
    says(&sides, "Written", &format!("Toy.td:20,22: registers {first} and 224 more are new"));
    let unfolded = Report::new(&sides, Scope::Registers).text(Detail::Unfolded, Color::Never);
    assert!(unfolded.contains("A41, A42, A43") && unfolded.contains("StatusVe"));
    let markdown = Report::new(&sides, Scope::Registers).markdown(Detail::Folded);
    let (shown, collapsed) = markdown.split_once("<details>").unwrap();
    assert!(!shown.contains("StatusVe") && collapsed.contains("`StatusVe`, `A0..A99`"));
}

#[test]
fn names_stay_text() {
    let sides = append(
        r#"def "`*x*</b>@team" : Register<"">;
        def : Reserved<(add R0)> { let Reason = "a\n# b"; }"#,
    );
    let report = Report::new(&sides, Scope::Registers);
    let markdown = report.markdown(Detail::Folded);
    assert!(markdown.contains("register `` `*x*</b>@team `` is new"), "{markdown}");
    assert!(markdown.contains("reserved: `a # b`\n"), "{markdown}");
    assert!(report.text(Detail::Folded, Color::Never).contains("reserved: a # b\n"));
}

#[test]
fn saved_tables_stand_in_for_either_side() {
    let compiled = edit("R2, R3)>", "R2)>");
    let sides = read(&saved(&compiled.old), &saved(&compiled.new)).unwrap();
    says(&sides, "Written or derived", "classes Args, LateArgs lose R3");
    says(&sides, "Affected", "operand 1 of PUT and 1 other no longer accepts R3");
    assert!(text(&read(&saved(&compiled.old), TOY).unwrap()).contains("are the same"));
}

#[test]
fn an_error_names_its_side() {
    let failure = read(TOY, &TOY.replace("(sub Args", "(sub Arg")).unwrap_err().to_string();
    assert!(failure.contains("(on the new side)") && failure.contains("Toy.td:10"), "{failure}");
}
