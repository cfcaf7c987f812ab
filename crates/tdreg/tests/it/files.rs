//! Files as people save them, under names as people choose them.

use crate::sandbox::Sandbox;
use crate::toy;

const JSON: [&str; 4] = ["gen", "Toy.td", "--emit", "json"];

/// A description in two files, with comments, a directive and text that spans lines.
fn files() -> [(&'static str, String); 2] {
    let top = "// Caf\u{e9}\n#define WIDE\ninclude \"Parts.td\"\n/* Two\n   lines */\n";
    let parts = format!("#ifdef WIDE // Caf\u{e9}\n{}#endif\n", toy::text(toy::PAIRS));
    [("Toy.td", top.to_owned()), ("Parts.td", parts)]
}

fn saved(save: impl Fn(&str) -> Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files() {
        sandbox.file(name, save(&text));
    }
    sandbox
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    let savers: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|latin_1| latin_1 as u8).collect(),
        |text| text.replace(" : ", "\t:\t").replace("def ", "def\t").into(),
        |text| text.trim_end().into(),
        |text| {
            "\u{feff}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let clean = saved(|text| text.into());
    for args in [&JSON[..], &["gen", "Toy.td"], &["show", "Toy.td", "R0", "GPR"]] {
        let expected = clean.run(args).exits(0).prints("GPR");
        for (number, save) in savers.into_iter().enumerate() {
            assert_eq!(saved(save).run(args), expected, "way {number} of saving, {args:?}");
        }
    }
}

#[test]
fn how_a_file_is_saved_moves_no_error() {
    let text = "// Caf\u{e9}\n\tdef A : Missing;\n";
    let latin_1: Vec<u8> = text.chars().map(|latin_1| latin_1 as u8).collect();
    for bytes in [latin_1, format!("\u{feff}{}", text.replace('\n', "\r\n")).into()] {
        Sandbox::new()
            .file("Toy.td", bytes)
            .run(&["check", "Toy.td"])
            .exits(1)
            .reports("Toy.td:2:10");
    }
}

#[test]
fn a_no_break_space_is_named() {
    let sandbox = toy::sandbox("def\u{a0}A : Reg;");
    sandbox.run(&["gen", "Toy.td"]).exits(1).reports("U+00A0").reports("Toy.td:2:4");
}

#[test]
#[cfg(unix)]
fn paths_may_hold_spaces_and_accents() {
    let [(_, top), (_, parts)] = files();
    let sandbox = Sandbox::new();
    sandbox.file("mes cibles/Joué.td", top).file("pièces #1/Parts.td", parts);
    let args =
        ["gen", "mes cibles/Joué.td", "-I", "pièces #1", "-o", "à voir.rs", "-d", "à voir.d"];
    sandbox.run(&args).exits(0);
    assert!(sandbox.read("à voir.rs").contains("R2_R3"));
    let rule = sandbox.read("à voir.d");
    assert_eq!(rule, "à\\ voir.rs: mes\\ cibles/Joué.td pièces\\ \\#1/Parts.td\n");
}

#[cfg(unix)]
#[test]
fn an_include_folder_may_be_a_link() {
    let [(_, top), (_, parts)] = files();
    let sandbox = Sandbox::new();
    sandbox.file("Toy.td", top).file("far/away/Parts.td", parts);
    std::os::unix::fs::symlink("far/away", sandbox.path("near")).unwrap();
    let linked = sandbox.run(&[&JSON[..], &["-Inear"]].concat());
    assert_eq!(linked.exits(0), saved(|text| text.into()).run(&JSON));
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_unicode() {
    use std::os::unix::ffi::OsStrExt;
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9.td");
    let sandbox = Sandbox::new();
    sandbox.file(name, toy::text(toy::PAIRS));
    crate::sandbox::Run::of(sandbox.command(&["show"]).arg(name)).exits(0).prints("target Toy");
}
