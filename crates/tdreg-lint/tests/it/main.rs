//! Each lint finds its mistake, and stays quiet about the nearest thing that is none.

mod allowing;
mod classes;
mod numbers;
mod parts;
mod reserved;

use tdreg_model::Options;
use tdreg_source::{Memory, Sources};

/// Shorthands, on one line, so that a test's own text starts on line 2.
const PRELUDE: &str = concat!(
    r#"include "tdreg/Target.td" include "tdreg/Reserved.td" include "tdreg/Lints.td" "#,
    r#"include "tdreg/Copies.td" def Toy : Target; def : Reserved<(add)>; "#,
    r#"class Reg<list<Register> parts = [], list<SubRegIndex> indices = []> : Register<NAME> "#,
    r#"{ let SubRegs = parts; let SubRegIndices = indices; } "#,
    r#"class Class<ValueType type, dag members> : RegisterClass<"Toy", [type], 8, members>;"#,
);

/// Asserts the warnings about `body`, each as `line: code: message`.
#[track_caller]
fn check(body: &str, expected: &[&str]) {
    let files = Memory::default().with("Toy.td", format!("{PRELUDE}\n{body}"));
    let mut sources = Sources::default();
    let model = tdreg_model::compile(&Options::new("Toy.td"), &files, &mut sources)
        .unwrap_or_else(|error| panic!("{}", error.one_line(&sources)));
    let warnings: Vec<_> = tdreg_lint::warnings(&model, &sources)
        .iter()
        .map(|it| format!("{}: {}: {it}", sources.locate(it.span.unwrap()).line, it.code))
        .collect();
    assert_eq!(warnings, expected);
}
