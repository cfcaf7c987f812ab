//! `tdreg gen`.

use std::fs::File;
use std::time::SystemTime;

use crate::toy::{self, PAIRS};

#[test]
fn writes_rust_or_json_to_either_place() {
    let sandbox = toy::sandbox(PAIRS);
    for (emit, text) in [("rust", "pub enum Reg"), ("json", r#""name":"R2_R3""#)] {
        let printed = sandbox.run(&["gen", "Toy.td", "--emit", emit]).exits(0).prints(text);
        assert_eq!(printed.stderr, "");
        assert_eq!(
            sandbox.run(&["gen", "Toy.td", "--emit", emit, "-o", "out"]).exits(0).stdout,
            ""
        );
        assert_eq!(sandbox.read("out"), printed.stdout);
        assert_eq!(sandbox.run(&["gen", "Toy.td", "--emit", emit, "-o", "-"]), printed);
    }
}

#[test]
fn instructions_come_only_when_asked_for() {
    let sandbox = toy::sandbox(PAIRS);
    let json = ["gen", "Toy.td", "--emit", "json"];
    assert!(!sandbox.run(&json).exits(0).stdout.contains("\"instructions\""));
    sandbox.run(&[&json[..], &["--instructions"]].concat()).exits(0).prints(r#""name":"COPY""#);
}

#[test]
fn an_unchanged_output_can_keep_its_time() {
    let sandbox = toy::sandbox(PAIRS);
    let args = ["gen", "Toy.td", "-o", "toy.rs", "--write-if-changed"];
    let is_untouched = |args: &[&str]| {
        let file = File::options().write(true).open(sandbox.path("toy.rs")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        drop(file);
        sandbox.run(args).exits(0);
        sandbox.path("toy.rs").metadata().unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH
    };
    sandbox.run(&args).exits(0);
    assert!(is_untouched(&args));
    assert!(!is_untouched(&args[..4]));
    sandbox.file("Toy.td", toy::text(&PAIRS.replace("Wide", "Double")));
    assert!(!is_untouched(&args));
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let sandbox = toy::sandbox("def Broken : Missing;");
    sandbox.file("toy.rs", "old").run(&["gen", "Toy.td", "-o", "toy.rs"]).exits(1);
    assert_eq!(sandbox.read("toy.rs"), "old");
}

#[test]
fn no_output_replaces_the_description() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.run(&["gen", "Toy.td", "-o", "./Toy.td"]).exits(2).reports("is an input");
    sandbox.run(&["gen", "Toy.td", "-o", "toy.rs", "-d", "Toy.td"]).exits(2).reports("is an input");
    assert_eq!(sandbox.read("Toy.td"), toy::text(PAIRS));
}

#[test]
fn an_output_that_cannot_be_written_is_trouble() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.run(&["gen", "Toy.td", "-o", "Toy.td/toy.rs"]).exits(2).reports("Toy.td/toy.rs");
    sandbox.run(&["gen", "Toy.td", "-d", "toy.d"]).exits(2).reports("--output");
}

#[test]
fn warnings_come_with_the_tables() {
    let sandbox = toy::sandbox(&format!("{PAIRS}def Spare : Class<i32, (sub GPR, GPR)>;"));
    sandbox.run(&["gen", "Toy.td"]).exits(0).prints("Spare").reports("warning[empty-class]");
}

#[test]
fn only_check_warns_about_an_llvm_checkout() {
    let sandbox = toy::sandbox("");
    let file = "llvm/lib/Target/Toy/Toy.td";
    sandbox.file(file, toy::on_llvm(&format!("{PAIRS}def Spare : Class<i32, (sub GPR, GPR)>;")));
    sandbox.file("llvm/include/llvm/Target/Target.td", toy::LLVM_TARGET_TD);
    sandbox.file("Mine.td", "def Mine : Class<i32, (sub GPR, GPR)>;");
    let run = sandbox.run(&["gen", file, "--with", "Mine.td"]).exits(0).reports("`Mine`");
    assert!(!run.stderr.contains("`Spare`"), "{}", run.stderr);
    sandbox.run(&["check", file]).exits(0).reports("`Spare`");
}

#[test]
fn a_register_file_of_the_description_replaces_a_built_in_one() {
    let own = r#"include "tdreg/Copies.td" def : RegFile<"integer", [Wide]>;"#;
    let sandbox = toy::sandbox("");
    sandbox.file("llvm/Target/Target.td", toy::LLVM_TARGET_TD);
    sandbox.file("Toy.td", toy::on_llvm(&format!("{PAIRS}{own}")).replace("def Toy", "def RISCV"));
    let run = sandbox.run(&["gen", "Toy.td", "--emit", "json"]).exits(0);
    assert_eq!(
        run.prints(r#"{"name":"integer","classes":["Wide"]}"#).stdout.matches("integer").count(),
        1
    );
}
