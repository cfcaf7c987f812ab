//! `tdreg check`. What each lint finds is tested in tdreg-lint.

use serde_json::json;

use crate::toy::{self, PAIRS};

const SPARE: &str = "def Spare : Class<i32, (sub GPR, GPR)>;";

#[test]
fn a_clean_description_gets_silence() {
    let run = toy::sandbox(PAIRS).run(&["check", "Toy.td", "--deny-warnings"]).exits(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("", ""));
}

#[test]
fn a_warning_fails_only_on_request() {
    let sandbox = toy::sandbox(&format!("{PAIRS}{SPARE}"));
    sandbox.run(&["check", "Toy.td"]).exits(0).reports("Toy.td:7:").reports("1 warning");
    sandbox.run(&["check", "Toy.td", "--deny-warnings"]).exits(1);
}

#[test]
fn json_has_a_diagnostic_a_line() {
    let sandbox = toy::sandbox(&format!("{PAIRS}{SPARE}\n{}", SPARE.replace("Spare", "Other")));
    let run = sandbox.run(&["check", "Toy.td", "--format", "json"]).exits(0);
    let fields = ["file", "line", "severity", "code", "message"];
    let lines: Vec<_> =
        run.json_lines().iter().map(|line| json!(fields.map(|key| &line[key]))).collect();
    assert_eq!(
        lines,
        [
            json!(["Toy.td", 7, "warning", "empty-class", "class `Spare` is empty"]),
            json!(["Toy.td", 8, "warning", "empty-class", "class `Other` is empty"]),
        ]
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn a_dump_is_no_warning() {
    let sandbox = toy::sandbox(&format!(r#"{PAIRS}dump "seen";"#));
    let run = sandbox.run(&["check", "Toy.td", "--format=json", "--deny-warnings"]);
    assert_eq!(run.exits(0).reports("seen").stdout, "");
}

#[test]
fn a_file_without_registers_is_only_evaluated() {
    let sandbox = toy::sandbox("def A : Reg;");
    sandbox.run(&["check", "Toy.td"]).exits(1).reports("no `RegisterClass`");
    sandbox
        .file("A.td", "def A { int x = 1; }")
        .run(&["check", "A.td"])
        .exits(0)
        .reports("no register");
    sandbox.file("A.td", "def A { int x = !div(1, 0); }").run(&["check", "A.td"]).exits(1);
}

#[test]
fn json_reports_a_missing_file_too() {
    let run = toy::sandbox("").run(&["check", "Gone.td", "--format=json"]).exits(2);
    assert_eq!(run.json_lines()[0]["code"], "io");
}
