//! The small descriptions that tests build on.

use crate::sandbox::Sandbox;

/// Shorthands, on one line, so that a test's own text starts on line 2.
const PRELUDE: &str = concat!(
    r#"include "tdreg/Target.td" include "tdreg/Reserved.td" def Toy : Target; "#,
    r#"class Reg<list<Register> parts = [], list<SubRegIndex> indices = []> : Register<NAME> "#,
    r#"{ let SubRegs = parts; let SubRegIndices = indices; } "#,
    r#"class Class<ValueType type, dag members> : RegisterClass<"Toy", [type], 8, members>; "#,
    r#"def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;"#,
);

/// Four registers and their pairs, with nothing to warn about.
pub const PAIRS: &str = r#"
foreach i = 0...3 in def R#i : Reg { let HWEncoding = i; }
def GPR : Class<i32, (sequence "R%u", 0, 3)>;
def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;
def Wide : Class<i64, (add Pairs)>;
def : Reserved<(add R3)> { let Reason = "the stack pointer"; }
"#;

/// Stands in for LLVM's `Target.td`, which alone brings in intrinsics.
pub const LLVM_TARGET_TD: &str = r#"include "tdreg/Target.td" class Intrinsic;"#;

/// A whole description with `body` in it.
pub fn text(body: &str) -> String {
    format!("{PRELUDE}\n{}\n", body.trim())
}

/// The same, on LLVM's `Target.td`.
pub fn on_llvm(body: &str) -> String {
    text(body).replace("tdreg/Target.td", "llvm/Target/Target.td")
}

/// A sandbox whose `Toy.td` has `body` in it.
pub fn sandbox(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("Toy.td", text(body));
    sandbox
}
