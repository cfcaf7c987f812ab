//! The settings, and what comes of them.

use std::fs::{self, File};
use std::time::SystemTime;

use tdreg_build::Config;
use tempfile::tempdir;

use crate::{TOY, write};

const EMPTY_CLASS: &str = r#"def Nothing : RegisterClass<"Toy", [i32], 32, (sub GPR, GPR)>;"#;

#[test]
fn reports_every_file_read_from_disk() {
    let folder = tempdir().unwrap();
    let top = write(&folder, "Toy.td", "#ifdef ALL\ninclude \"outer.td\"\n#endif\n");
    let outer = write(&folder, "my includes/outer.td", "include \"inné.td\"");
    let inner = write(&folder, "my includes/inné.td", TOY);
    let extra = write(&folder, "extra.td", r#"def PC : Register<"pc">;"#);

    let config = Config::new().define("ALL").include(outer.parent().unwrap()).with(&extra);
    let mut generated = config.generate(&top).unwrap();
    generated.inputs.sort();
    assert_eq!(generated.inputs, [top, extra, inner, outer]);
    assert!(generated.code.contains("PC = 1,"));
}

#[test]
fn the_module_does_not_depend_on_where_or_how_the_file_is_saved() {
    let (here, there) = (tempdir().unwrap(), tempdir().unwrap());
    let code = |file| Config::new().generate(file).unwrap().code;
    let windows = format!("\u{feff}{}", TOY.replace('\n', "\r\n"));
    assert_eq!(code(write(&here, "Toy.td", TOY)), code(write(&there, "a b/Toy.td", &windows)));
}

#[test]
fn the_module_is_touched_only_by_a_change_that_compiles() {
    let folder = tempdir().unwrap();
    let module = folder.path().join("out/toy.rs");
    let config = Config::new().out_dir(module.parent().unwrap()).rerun_directives(false);
    let compile = |text: &str| config.compile(write(&folder, "Toy.td", text));
    let is_old = || fs::metadata(&module).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;

    compile(TOY).unwrap();
    File::options()
        .write(true)
        .open(&module)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    compile(&format!("{TOY} // a comment")).unwrap();
    compile(&format!("{TOY} def")).unwrap_err();
    assert!(is_old());
    compile(&TOY.replace("(add R3)", "(add R2)")).unwrap();
    assert!(!is_old());
}

#[test]
fn an_error_reads_well_through_debug() {
    let folder = tempdir().unwrap();
    let file = write(&folder, "Toy.td", "include \"tdreg/Target.td\"\ndef A : Regster<\"a\">;");
    let text = format!("{:?}", Config::new().generate(file).unwrap_err());
    for expected in ["Toy.td:2:9", "def A : Regster<\"a\">;", "`Register`"] {
        assert!(text.contains(expected), "{text}");
    }
    assert_eq!(Config::new().generate("no such file.td").unwrap_err().code(), "io");
}

#[test]
fn a_warning_is_one_located_line_and_can_be_denied() {
    let folder = tempdir().unwrap();
    let file = write(&folder, "Toy.td", &format!("{TOY}{EMPTY_CLASS}"));
    let [warning] = &Config::new().generate(&file).unwrap().warnings[..] else { panic!() };
    assert!(warning.starts_with(&format!("{}:8:", file.display())), "{warning}");
    let error = Config::new().deny_warnings(true).generate(&file).unwrap_err();
    assert_eq!(error.code(), "empty-class");
}

#[test]
fn a_runtime_path_is_a_path_and_no_more() {
    let folder = tempdir().unwrap();
    let file = write(&folder, "Toy.td", TOY);
    let generate = |path: &str| Config::new().runtime_path(path).generate(&file);
    assert!(!generate("crate::rt").unwrap().code.contains("tdreg_runtime"));
    assert_eq!(generate("a; fn b() {}").unwrap_err().code(), "config");
}
