//! Gives generated modules to rustc.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use tdreg_build::Config;
use tempfile::tempdir;

use crate::{TOY, write};

const RUNTIME: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/libtdreg_runtime.rmeta");

/// Checks a crate, and gives rustc's messages if it fails.
fn rustc(root: &Path, args: &[&str]) -> Result<(), String> {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata"]).arg(root).args(args);
    let output = rustc.output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// Checks a `no_std` crate that has `module` as the private module `toy`, and then `code`.
fn check(module: &str, code: &str) -> Result<(), String> {
    static RUNTIME_BUILT: LazyLock<Result<(), String>> = LazyLock::new(|| {
        let root = Path::new("../tdreg-runtime/src/lib.rs");
        rustc(root, &["--crate-name=tdreg_runtime", "-o", RUNTIME])
    });
    RUNTIME_BUILT.as_ref().unwrap();
    let folder = tempdir().unwrap();
    write(&folder, "toy.rs", module);
    let text = format!("#![no_std]\n#![forbid(unsafe_code)]\nmod toy;\n{code}");
    let (runtime, out) = (format!("tdreg_runtime={RUNTIME}"), folder.path().to_str().unwrap());
    rustc(&write(&folder, "lib.rs", &text), &["-Dwarnings", "--extern", &runtime, "--out-dir", out])
}

fn module(description: &str) -> String {
    let folder = tempdir().unwrap();
    Config::new().generate(write(&folder, "Toy.td", description)).unwrap().code
}

#[test]
fn a_module_that_is_hardly_used_gives_no_warning() {
    assert_eq!(check(&module(TOY), "const _: () = assert!(toy::Reg::R2.encoding() == 2);"), Ok(()));
    assert_eq!(check(&module(TOY), ""), Ok(()));
}

#[test]
fn a_target_may_have_nothing() {
    assert_eq!(
        check(&tdreg_codegen::generate(&Default::default(), &Default::default()), ""),
        Ok(())
    );
}

#[test]
fn any_name_and_any_text_compile() {
    let description = r#"
        include "tdreg/Target.td"
        include "tdreg/Reserved.td"
        def "Odd\ncompile_error!(\"target\");" : Target;
        defvar names = ["type", "gen", "Self", "self", "_", "a.b", "a_b", "0x", "é", "None", "Id",
                        "id", "from_id", "all", "VARIANTS", "Target", "__rows__"];
        foreach name = names in
          def "" # name : Register<"*/ `\" \\\ncompile_error!(\"asm\");">;
        def "match" : RegisterClass<"Odd", [i32], 32,
                                    !dag(add, !foreach(it, names, !cast<Register>(it)), ?)>;
        foreach when = ["loop", "LOOP", "reserved"] in
          def : Reserved<(add a_b)> { let When = when; let Reason = "\n```\n[link] <b>"; }
    "#;
    let code = "
        use toy::{Condition, Reg, RegClass};
        const _: () = assert!(matches!(Reg::r#type.name().as_bytes(), b\"type\"));
        const _: () = assert!(matches!(Reg::a_b_.name().as_bytes(), b\"a.b\"));
        const _: () = assert!(matches!(Reg::_0x.asm_name().as_bytes(), [b'*', .., b';']));
        const _: () = assert!(RegClass::r#match.contains(Reg::Self_));
        const _: () = assert!(Condition::r#loop.reserved().contains(Reg::a_b));
    ";
    assert_eq!(check(&module(description), code), Ok(()));
}

#[test]
fn another_format_is_a_clear_error() {
    let errors = check(&module(TOY).replace("(format = ", "(format = 9"), "").unwrap_err();
    let first = errors.lines().next().unwrap();
    assert!(first.contains("generated for another version of tdreg-runtime"), "{errors}");
}

#[test]
fn another_layout_of_the_tables_is_a_clear_error() {
    let errors = check(&module(TOY).replace("encodings", "encoding_"), "").unwrap_err();
    assert!(errors.contains("not generated for this version of tdreg-runtime"), "{errors}");
}
