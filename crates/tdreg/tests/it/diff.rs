//! `tdreg diff`.

use std::fs::File;
use std::process::Command;

use crate::sandbox::{Run, Sandbox};

const TOP: &str = "include \"tdreg/Target.td\"
def Toy : Target;
foreach n = 0...3 in def R#n : Register<\"r\"#n>;
include \"classes.td\"
#ifdef MORE
def R4 : Register<\"r4\">;
#endif
";
const OLD: &str = "def GPR : RegisterClass<\"Toy\", [i32], 32,\n  (add R0, R1, R2, R3)>;\n";
const NEW: &str = "def GPR : RegisterClass<\"Toy\", [i32], 32,\n  (add R0, R1, R2)>;\n";
const PATCH: &str = "--- a/td/classes.td
+++ b/td/classes.td
@@ -2 +2 @@
-  (add R0, R1, R2, R3)>;
+  (add R0, R1, R2)>;
";
const SHRINKS: &str = "classes.td:2: class GPR loses R3";

fn toy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("td/Toy.td", TOP).file("td/classes.td", OLD).file("shrink.patch", PATCH);
    sandbox.file("next/Toy.td", TOP).file("next/classes.td", NEW);
    sandbox
}

fn diff(sandbox: &Sandbox, args: &str) -> Run {
    sandbox.run(&format!("diff td/Toy.td {args}").split_whitespace().collect::<Vec<_>>())
}

#[test]
fn the_status_follows_diff() {
    let toy = toy();
    diff(&toy, "td/Toy.td").exits(0).prints("the same");
    diff(&toy, "next/Toy.td").exits(1).prints(SHRINKS);
    diff(&toy, "missing.td").exits(2).reports("cannot read missing.td");
    diff(&toy, "").exits(2).reports("nothing to compare");
    diff(&toy, "next/Toy.td --git HEAD").exits(2).reports("cannot be used with");
    toy.file("next/classes.td", "def GPR : Nothing;");
    diff(&toy, "next/Toy.td").exits(2).reports("on the new side").reports("classes.td:1");
}

#[test]
fn a_gate_can_let_additions_through() {
    let toy = toy();
    diff(&toy, "--new-define MORE").exits(1).prints("register R4 is new");
    diff(&toy, "--new-define MORE --fail-on breaking").exits(0);
    diff(&toy, "--old-define MORE --fail-on breaking").exits(1).prints("R4 is removed");
    diff(&toy, "--old-define MORE --fail-on never").exits(0);
}

#[test]
fn a_patch_is_applied_in_memory() {
    let toy = toy();
    diff(&toy, "--patch shrink.patch").exits(1).prints(SHRINKS);
    let piped = File::open(toy.path("shrink.patch")).unwrap();
    Run::of(toy.command(&["diff", "td/Toy.td", "--patch", "-"]).stdin(piped)).prints(SHRINKS);
    assert_eq!(toy.read("td/classes.td"), OLD);

    toy.file("td/classes.td", NEW);
    let refused = diff(&toy, "--patch shrink.patch").exits(2);
    refused.reports("hunk 1 for b/td/classes.td does not apply").reports("shrink.patch:3");
    diff(&toy, "--patch shrink.patch --applied").exits(1).prints(SHRINKS);
}

#[test]
fn a_patch_reads_the_same_however_it_was_saved() {
    let toy = toy();
    let windows = format!("\u{feff}{}", PATCH.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"Caf\xe9\n\n", PATCH.as_bytes()].concat();
    for bytes in [windows.into_bytes(), utf16, latin1] {
        diff(toy.file("saved.patch", bytes), "--patch saved.patch").exits(1).prints(SHRINKS);
    }
}

#[test]
fn a_patch_for_other_files_gets_a_warning() {
    let toy = toy();
    toy.file("code.patch", PATCH.replace("classes.td", "Toy.cpp"));
    diff(&toy, "--patch code.patch").exits(0).reports("changes no file");
    diff(&toy, "--patch td/Toy.td").exits(2).reports("holds no unified diff");
}

#[test]
#[ignore = "needs git"]
fn revisions_have_their_own_includes() {
    let toy = toy();
    let git = |args: &str| {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(toy.path(""));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        git.args(args.split(' '));
        assert!(git.output().unwrap().status.success());
    };
    git("init");
    let commit = || ["add --all", "commit --message=change"].map(git);
    commit();
    toy.file("td/classes.td", NEW);
    diff(&toy, "--git HEAD").exits(1).prints(SHRINKS);
    commit();
    toy.file("td/classes.td", "unfinished");
    diff(&toy, "--git HEAD~1..HEAD").exits(1).prints(SHRINKS);
    diff(&toy, "--git nowhere").exits(2).reports("`nowhere` is not a revision");
    assert_eq!(toy.read("td/classes.td"), "unfinished");
}

#[test]
fn versions_of_one_file_are_read_in_its_place() {
    let toy = toy();
    toy.file("tmp/a", OLD).file("tmp/b", NEW).file("td/classes.td", "");
    diff(&toy, "--versions td/classes.td tmp/a tmp/b").exits(1).prints(SHRINKS);
    diff(toy.file("td/classes.td", OLD), "--versions typo.td tmp/a tmp/b")
        .reports("does not read typo.td");
}

#[test]
fn saved_tables_are_a_side() {
    let toy = toy();
    toy.run(&["gen", "next/Toy.td", "--emit", "json", "-o", "next.json"]).exits(0);
    diff(&toy, "next.json").exits(1).prints("class GPR loses R3");
    diff(&toy, "next.json --instructions").exits(2).reports("next.json holds no instructions");
    diff(&toy, "next.json -o next.json").exits(2).reports("will not be overwritten");
    diff(&toy, "--patch shrink.patch -o shrink.patch").exits(2).reports("will not be overwritten");
}

#[test]
fn tables_with_a_class_of_no_alignment_open() {
    let toy = toy_with(
        r#"def lo : SubRegIndex<16>;
           def W : RegisterWithSubRegs<"w", [R0]> { let SubRegIndices = [lo]; }
           def Unaligned : RegisterClass<"Toy", [i32], 0, (add W, R1)>;"#,
    );
    toy.run(&["gen", "td/Toy.td", "--emit", "json", "-o", "saved.json"]).exits(0);
    diff(&toy, "saved.json").exits(0);
}

/// The toy, with `text` after its classes. There, `side` is 1 if `NEW` is defined, and else 0.
fn toy_with(text: &str) -> Sandbox {
    let pick = "#ifdef NEW\ndefvar side = 1;\n#else\ndefvar side = 0;\n#endif";
    let toy = toy();
    toy.file("td/classes.td", format!("{OLD}{pick}\n{text}"));
    toy
}

#[test]
fn a_narrower_operand_alone_is_a_difference() {
    let toy = toy_with(
        r#"def Low : RegisterClass<"Toy", [i32], 32, (add R0)>;
           def I : Instruction { let OutOperandList = (outs); let InOperandList = (ins !if(side, Low, GPR):$a); }"#,
    );
    diff(&toy, "--new-define NEW").exits(1).prints("Breaking");
    toy.run(&["gen", "td/Toy.td", "--emit", "json", "--instructions", "-o", "old.json"]).exits(0);
    toy.run(&["diff", "old.json", "td/Toy.td", "-DNEW"]).exits(1);
    toy.run(&["diff", "old.json", "td/Toy.td", "-DNEW", "--no-operands"]).exits(0);
}

#[test]
fn a_type_that_one_mode_loses_is_breaking() {
    let toy = toy_with(
        r#"def M : HwMode<"+m", []>;
           def Word : ValueTypeByHwMode<[DefaultMode, M], [[i32, f32], [f32, i32]][side]>;
           def Low : RegisterClass<"Toy", [i32, Word], 32, (add R0)>;"#,
    );
    diff(&toy, "--new-define NEW --fail-on breaking").exits(1).prints("M: ");
}

#[test]
fn a_condition_on_what_is_always_reserved_breaks_nothing() {
    let toy = toy_with(
        r#"include "tdreg/Reserved.td"
           def : Reserved<(add R0)>;
           def : Reserved<(add R1, [R1, R0][side])> { let When = "fp"; }"#,
    );
    diff(&toy, "--new-define NEW --fail-on breaking").exits(0).prints("R0");
}

#[test]
fn the_report_has_three_forms() {
    let toy = toy();
    diff(&toy, "next/Toy.td --color always").prints("\x1b[31mR3");
    diff(&toy, "next/Toy.td --format markdown -o comment.md").exits(1);
    assert!(toy.read("comment.md").contains("- `classes.td:2`: class `GPR` loses `R3`\n"));
    diff(&toy, "next/Toy.td -o td/classes.td").exits(2).reports("will not be overwritten");
    let json = &diff(&toy, "next/Toy.td --format json").exits(1).json_lines()[0];
    assert_eq!(json["breaking"], true);
    assert_eq!(json["written"][0]["before"][0], "R3");
    assert_eq!(json["edits"]["classes"]["changed"]["GPR"]["order"]["new"][2], "R2");
}
