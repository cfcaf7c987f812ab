//! Each mistake gets its own message, at its own line.

use tdreg_source::Memory;

use crate::{refuses, run};

const PARTS: &str = "
    def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;
    foreach i = 0...3 in def X#i : R;
    def GPR : RC<i32, (sequence \"X%u\", 0, 3)>;
";

#[track_caller]
fn check(text: &str, message: &str) {
    refuses(&format!("{PARTS}{text}"), message);
}

#[test]
fn mistakes_in_registers() {
    check("def W : R<[X0, X1], [lo]>; // here", "`W` has 2 in `SubRegs` but 1 in `SubRegIndices`");
    check("def W : R<[X0, X1], [lo, lo]>; // here", "`W` uses `lo` for two sub-registers");
    check("def W : R<[X0, X0], [lo, hi]>; // here", "`W` holds `X0` twice, as `lo` and as `hi`");
    check("def W : R<[], [lo]> { let SubRegs = [W]; } // here", "`W` is a sub-register of itself");
    check(
        "def P : R<[X0, X1], [lo, hi]>, Covered;
         def Q : R<[X0, X1], [lo, hi]>, Covered; // here",
        "`Q` and `P` are made of the same parts",
    );
}

#[test]
fn a_part_that_has_no_index() {
    check(
        "def third : SubRegIndex<32, 64>; def most : SubRegIndex<96>;
         def Pair : R<[X1, X2], [lo, hi]>, Covered;
         def Triple : R<[X0, X1, X2], [lo, hi, third]>, Covered;
         def Wide : R<[Triple], [most]>; // here",
        "`Wide` holds `Triple`, but has no index for its part `Pair`",
    );
}

#[test]
fn mistakes_in_indices() {
    check("def x : SubRegIndex<8> { let ComposedOf = [lo]; } // here", "1 in `ComposedOf`");
    check(
        "def x : SubRegIndex<8> { let CoveringSubRegIndices = [lo]; } // here",
        "1 in `CoveringSubRegIndices`",
    );
    check(
        "def x : ComposedSubRegIndex<hi, lo>;
         def y : ComposedSubRegIndex<hi, lo>; // here",
        "`y` and `x` are both composed of `hi` and `lo`",
    );
}

#[test]
fn mistakes_in_tuples() {
    check("def T : RegisterTuples<[lo], [(add GPR)]>; // here", "at least two parts");
    check(
        "def T : RegisterTuples<[lo, hi], [(add X0, X2), (add X1, X3)], [\"p0\"]>; // here",
        "`T` makes 2 tuples but has 1 in `RegAsmNames`",
    );
    check(
        "def All : RegisterTuples<[lo, hi], [(add GPR), (shl GPR, 1)]>;
         def Even : RegisterTuples<[lo, hi], [(add X0), (add X1)]>; // here",
        "`Even` makes `X0_X1`, which `All` defines too",
    );
}

#[test]
fn mistakes_in_sets() {
    check("def G : RC<i32,\n (add X0, lo)>; // here", "in `G`, `lo` is not a register");
    check("def G : RC<i32, (add X0,\n (sequence \"X%u\", 0, 4))>; // here", "reaches `X4`");
    check("def G : RC<i32, (sub GPR)>; // here", "`sub` takes two or more sets");
    check("def G : RC<i32, (shl GPR, -1)>; // here", "a count of 0 or more");
    check("def G : RC<i32, (X0 X1)>; // here", "`X0` is not a set operator");
    check("def G : RC<i32, (add X0, !cast<RegisterClass>(\"G\"))>; // here", "G");
}

#[test]
fn mistakes_in_classes() {
    check(
        "def G : RC<i32, (add X0)> {
           let AltOrders = [(add X0, X1)]; // here
         }",
        "`X1` is in an alternative order of `G`",
    );
    check("def G : RegisterClass<\"Toy\", [], 8, (add X0)>; // here", "`G` has no value type");
    check(
        "def Wide : HwMode;
         def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
         def G : RC<Word, (add X0)>; // here",
        "the size of `G` cannot be determined",
    );
    refuses("def A : R; // here", "defines no `RegisterClass`");
}

#[test]
fn an_empty_file_is_blamed_at_its_start() {
    let (error, sources) = run("Empty.td", &Memory::default().with("Empty.td", "")).unwrap_err();
    assert!(error.one_line(&sources).starts_with("Empty.td:1:1: "), "{error:?}");
}

#[test]
fn a_mode_with_the_default_ones_name() {
    check("def Default : HwMode; // here", "what the tables call `DefaultMode`");
}

#[test]
fn a_second_target() {
    check("def A : Target;\n def B : Target; // here", "`B` is a second target");
}

#[test]
fn a_part_of_a_description_names_the_whole() {
    for (part, whole) in [("R600RegisterInfo", "R600"), ("SIRegisterInfo", "AMDGPU")] {
        let part = format!("AMDGPU/{part}.td");
        let files = Memory::default()
            .with(&part, "def A : Register<\"a\">;")
            .with("AMDGPU/R600.td", "include \"llvm/Target/Target.td\"")
            .with("AMDGPU/AMDGPU.td", "include \"llvm/Target/Target.td\"");
        let (error, _) = run(&part, &files).unwrap_err();
        let advice = format!("{whole}.td` instead");
        assert!(error.help.iter().any(|help| help.ends_with(&advice)), "{error:?}");
    }
}
