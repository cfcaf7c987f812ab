//! Patches as people save them.

use std::io::ErrorKind;
use std::path::Path;

use tdreg_diff::Patches;
use tdreg_source::{Diagnostic, FileSystem, Memory};

const REGS: &str = "/src/lib/Target/Toy/Regs.td";
const MORE: &str = "/src/lib/Target/Toy/More.td";
const BEFORE: &str = "def A;\n\ndef B;\ndef C;\n";
const AFTER: &str = "def A;\n\ndef X;\ndef C;\n";
const HUNK: &str = "@@ -1,4 +1,4 @@\n def A;\n \n-def B;\n+def X;\n def C;\n";

fn git_diff(name: &str, hunks: &str) -> String {
    format!("diff --git a/{name} b/{name}\nindex 1..2 100644\n--- a/{name}\n+++ b/{name}\n{hunks}")
}

fn edit() -> String {
    git_diff("lib/Target/Toy/Regs.td", HUNK)
}

fn tree() -> Memory {
    Memory::default().with(REGS, BEFORE)
}

/// The text of `path`, if it is there, and the warning or error with its line in the patch.
fn read(files: &Memory, series: &[&str], path: &str) -> (Option<String>, Option<String>) {
    let mut patches = Patches::default();
    for patch in series {
        patches.add("p.patch", *patch).unwrap();
    }
    let patched = patches.over(files);
    let text = patched.read(Path::new(path)).ok();
    let remark: Option<Diagnostic> = patched.finish().unwrap_or_else(Some);
    (text, remark.map(|it| format!("{}: {}", it.severity, it.one_line(patches.sources()))))
}

#[track_caller]
fn check(patch: &str) {
    assert_eq!(read(&tree(), &[patch], REGS), (Some(AFTER.into()), None), "{patch}");
}

#[test]
fn names_may_carry_any_prefix() {
    for name in ["lib/Target/Toy/Regs.td", "llvm/lib/Target/Toy/Regs.td", "Regs.td"] {
        check(&git_diff(name, HUNK));
        check(&format!("--- {name}\n+++ {name}\n{HUNK}"));
    }
    check(&format!("--- Regs.td.orig\t2024-01-01\n+++ Regs.td\t2024-01-02\n{HUNK}"));
    check(&format!("--- Regs.td\n+++ Regs.new.td\n{HUNK}"));
    check(&format!("--- /home/a/old/Regs.td\n+++ /home/a/new/Regs.td\n{HUNK}"));
    check(&format!("--- old\\Toy\\Regs.td\n+++ new\\Toy\\Regs.td\n{HUNK}"));
}

#[test]
fn quoted_names_are_unquoted() {
    let files = Memory::default().with("/src/caf\u{e9} x.td", BEFORE);
    let patch = format!("--- \"a/caf\\303\\251 x.td\"\n+++ \"b/caf\\303\\251 x.td\"\n{HUNK}");
    assert_eq!(read(&files, &[&patch], "/src/caf\u{e9} x.td").0.unwrap(), AFTER);
}

#[test]
fn prose_is_passed_over() {
    let edit = edit();
    check(&format!(
        "From 12ab\nSubject: x\n\n--- not a header\n---\n a | 2 +-\n\n{edit}-- \n2.4\n"
    ));
    check(&format!(
        "Index: Regs.td\n=====\n--- Regs.td\n+++ Regs.td\n{HUNK}\n\n------ next part\n"
    ));
}

#[test]
fn line_ends_and_marks_do_not_matter() {
    check(&edit().replace('\n', "\r\n"));
    check(&edit().replace("\n \n", "\n\n"));
    check(edit().trim_end());
    check(&(edit() + "\\ No newline at end of file\n"));
    check(&edit().replace(" def A", " \u{feff}def A"));
    let files = Memory::default().with(REGS, BEFORE.replace('\n', "\r\n").trim_end());
    assert_eq!(read(&files, &[&edit()], REGS).0.unwrap(), AFTER);
}

#[test]
fn hunks_may_have_shifted() {
    check(&edit().replace("-1,4 +1,4", "-40,4 +40,4"));
}

#[test]
fn other_files_are_never_parsed() {
    let broken = git_diff("lib/Target/Toy/Toy.cpp", "@@ -1,9 +1,2 @@\n-int a;\n");
    let binary = "diff --git a/x.png b/x.png\nBinary files a/x.png and b/x.png differ\n";
    check(&format!("{broken}{binary}{}", edit()));
    let (text, remark) = read(&tree(), &[&broken], REGS);
    assert_eq!(text.unwrap(), BEFORE);
    assert!(remark.unwrap().starts_with("warning: the patch changes no file"));
}

#[test]
fn a_namesake_is_left_alone() {
    let other = "@@ -1 +1 @@\n-def Op;\n+def Op2;\n";
    let patch = git_diff("mlir/include/Dialect/Regs.td", other) + &edit();
    let (text, remark) = read(&tree(), &[&patch], REGS);
    assert_eq!(text.unwrap(), AFTER);
    assert!(remark.unwrap().starts_with("warning: p.patch:5:1: hunk 1 for b/mlir/"));

    let files = tree().with("/src/lib/Target/Other/Regs.td", BEFORE);
    let patch = git_diff("lib/Target/Other/Regs.td", HUNK);
    assert_eq!(read(&files, &[&patch], REGS).0.unwrap(), BEFORE);
}

#[test]
fn a_failing_hunk_is_named() {
    let patch = edit() + "@@ -9 +9 @@\n-def Z;\n+def Y;\n";
    let error = "error: p.patch:11:1: hunk 2 for b/lib/Target/Toy/Regs.td does not apply";
    assert_eq!(read(&tree(), &[&patch], REGS), (None, Some(format!("{error} [patch-failed]"))));
    let (_, twice) = read(&tree(), &[&edit(), &edit()], REGS);
    assert!(twice.unwrap().contains("hunk 1 for b/lib/Target/Toy/Regs.td does not apply"));
}

#[test]
fn a_miscounted_hunk_is_refused() {
    for patch in [edit() + "+def D;\n", edit().replace("-1,4 +1,4", "-1,40 +1,40")] {
        assert!(read(&tree(), &[&patch], REGS).1.unwrap().contains("its header counts"));
    }
}

#[test]
fn no_edit_is_dropped_in_silence() {
    let remark = |patch: String| read(&tree(), &[&patch], REGS).1.unwrap();
    assert!(remark(edit() + "@@\n-def C;\n+def D;\n").contains("hunk 2 for"));
    assert!(remark(edit().replace("@@ -1,4 +1,4 @@", "@@")).contains("hunk 1 for"));
    assert!(remark(edit().replace("@@ -1,4 +1,4 @@\n", "")).contains("has no hunk"));
}

#[test]
fn git_may_be_set_to_other_prefixes() {
    check(&edit().replace("a/lib", "i/lib").replace("b/lib", "w/lib"));
    check(&edit().replace("a/lib", "lib").replace("b/lib", "lib"));
}

#[test]
fn text_without_a_diff_is_refused() {
    let error = Patches::default().add("notes.txt", "Dear all,\n").unwrap_err();
    assert_eq!(error.message, "notes.txt holds no unified diff");
}

#[test]
fn a_series_builds_on_itself() {
    let second = git_diff("lib/Target/Toy/Regs.td", "@@ -3 +3 @@\n-def X;\n+def Y;\n");
    let expected = (Some(AFTER.replace('X', "Y")), None);
    assert_eq!(read(&tree(), &[&edit(), &second], REGS), expected);
    assert_eq!(read(&tree(), &[&format!("From 1\n{}From 2\n{second}", edit())], REGS), expected);
}

#[test]
fn files_come_and_go() {
    let hunk = "@@ -0,0 +1 @@\n+def M;\n";
    let create = format!("--- /dev/null\n+++ b/llvm/lib/Target/Toy/More.td\n{hunk}");
    assert_eq!(read(&tree(), &[&create], MORE), (Some("def M;\n".into()), None));
    assert_eq!(read(&tree(), &[&create], "/src/include/More.td").0, None);
    assert!(read(&tree().with(MORE, ""), &[&create], MORE).1.unwrap().contains("which exists"));
    let undated = format!("--- a/Toy/More.td\t1970-01-01 00:00\n+++ b/Toy/More.td\t2024\n{hunk}");
    assert_eq!(read(&tree(), &[&undated], MORE).0.unwrap(), "def M;\n");

    let mut patches = Patches::default();
    patches.add("p", "--- a/Toy/Regs.td\n+++ /dev/null\n@@ -1 +0,0 @@\n-def A;\n").unwrap();
    let error = patches.over(&tree()).read(Path::new(REGS)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
}

#[test]
fn a_deletion_that_is_dated_to_1970_can_be_undone() {
    let patch = "--- a/Toy/More.td\t2024\n+++ b/Toy/More.td\t1970-01-01\n@@ -1 +0,0 @@\n-def M;\n";
    let mut patches = Patches::default();
    patches.add("p", patch).unwrap();
    assert_eq!(patches.already_applied().over(&tree()).read(Path::new(MORE)).unwrap(), "def M;\n");
}

#[test]
fn files_are_renamed_and_copied() {
    let (from, to) = ("llvm/lib/Target/Toy/Regs.td", "llvm/lib/Target/Toy/More.td");
    let header = |verb| format!("diff --git a/{from} b/{to}\n{verb} from {from}\n{verb} to {to}\n");
    let rename = format!("{}--- a/{from}\n+++ b/{to}\n{HUNK}", header("rename"));
    assert_eq!(read(&tree(), &[&rename], MORE), (Some(AFTER.into()), None));
    assert_eq!(read(&tree(), &[&rename], REGS).0, None);
    assert_eq!(read(&tree(), &[&(edit() + &header("copy"))], MORE).0.unwrap(), BEFORE);
    assert_eq!(read(&tree(), &[&edit(), &header("copy")], MORE).0.unwrap(), AFTER);

    let mut patches = Patches::default();
    patches.add("p", rename).unwrap();
    assert_eq!(patches.over(&tree()).follow_renames(Path::new(REGS)), Path::new(MORE));
}

#[test]
fn patches_can_be_undone() {
    let mut patches = Patches::default();
    patches.add("1", edit()).unwrap();
    patches.add("2", git_diff("Toy/Regs.td", "@@ -3 +3 @@\n-def X;\n+def Y;\n")).unwrap();
    patches.add("3", "--- a/Toy/More.td\n+++ /dev/null\n@@ -1 +0,0 @@\n-def M;\n").unwrap();
    let (patches, files) = (patches.already_applied(), tree().with(REGS, AFTER.replace('X', "Y")));
    assert_eq!(patches.over(&files).read(Path::new(REGS)).unwrap(), BEFORE);
    assert_eq!(patches.over(&files).read(Path::new(MORE)).unwrap(), "def M;\n");
}
