//! Includes, the preprocessor, and files as they are saved.

use tdreg_source::{Memory, Sources, decode};
use tdreg_tablegen::{Input, evaluate};

use crate::{MAIN, check, failure, names};

fn names_in(input: &Input, files: &Memory) -> Vec<String> {
    let names = evaluate(input, files, &mut Sources::default(), |records| {
        Ok(records.instances("K")?.iter().map(ToString::to_string).collect())
    });
    names.unwrap()
}

#[test]
fn conditionals_nest_and_skip_any_text() {
    let text = "class K;\n#define A\n#ifdef A // yes\n#ifndef A\nnot \" TableGen\n#else\ndef X : K;\n#endif\n#else\ndef Y : K;\n#endif\n#ifdef __TDREG__\ndef Z : K;\n#endif";
    assert_eq!(names(text, "K"), ["X", "Z"]);
}

#[test]
fn includes_are_looked_for_in_order() {
    let input = Input {
        file: "top/main.td".into(),
        with: vec!["extra.td".into()],
        include_dirs: vec!["flag".into()],
        defines: vec!["EXTRA".into()],
        fallback_dirs: vec!["fallback".into()],
        built_in: &[
            ("c.td", "def c_built_in : K;"),
            ("d.td", "class Any<any x>; def d : K, Any<(K<>)>;"),
        ],
    };
    let files = Memory::default()
        .with(
            "top/main.td",
            "class K; include \"a.td\" include \"b.td\" include \"c.td\" include \"d.td\"",
        )
        .with("flag/a.td", "def a_flag : K;")
        .with("top/a.td", "def a_beside : K;")
        .with("top/b.td", "def b_beside : K;")
        .with("fallback/b.td", "def b_fallback : K;")
        .with("fallback/c.td", "def c_fallback : K;")
        .with("extra.td", "#ifdef EXTRA\ndef extra : K;\n#endif");
    let mut names = names_in(&input, &files);
    names.retain(|name| !name.starts_with("anonymous"));
    assert_eq!(names, ["a_flag", "b_beside", "c_fallback", "d", "extra"]);
}

#[test]
fn a_directive_or_an_include_can_stand_inside_a_record() {
    let text = "class K<int n> {\n#ifdef A\nint v = 0;\n#else\nint v = n;\n#endif\n}\n\
                def X\n#ifdef A\n: Missing\n#endif\n: K<1>; def Y : K<\n#ifndef A\n2\n#endif\n>;";
    check(text, &[("X.v", "1"), ("Y.v", "2")]);

    let files = Memory::default()
        .with(MAIN, "class K; def Z : include \"parent.td\" { int v = 1; }")
        .with("parent.td", "K");
    assert_eq!(names_in(&Input { file: MAIN.into(), ..Input::default() }, &files), ["Z"]);
}

#[test]
fn an_include_can_stand_inside_a_statement() {
    let files = Memory::default()
        .with(MAIN, "class K; foreach i = [1, 2] in { include \"body.td\" }")
        .with("body.td", "def R#i : K;");
    assert_eq!(names_in(&Input { file: MAIN.into(), ..Input::default() }, &files), ["R1", "R2"]);
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let saved =
        b"\xef\xbb\xbf// caf\xe9\r\n#ifndef G\r\ndef A {\r\n\tcode c = [{a\r\nb}];\r\n}\r\n#endif";
    check(&decode(saved.to_vec()), &[("A.c", "[{a\nb}]")]);
}

#[test]
fn lines_are_counted_however_they_end() {
    for end in ["\n", "\r\n", "\r"] {
        let (error, sources) = failure(&["def A;", "", "def B : Missing;"].join(end));
        assert_eq!(sources.locate(error.span.unwrap()).to_string(), "main.td:3:9");
    }
}
