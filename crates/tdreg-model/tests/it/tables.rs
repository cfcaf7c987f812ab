//! What the analysis derives. llvm-tblgen 21 gives the same, unless a test says otherwise.

use tdreg_tables::{Class, RegId, Register, Tables};

use crate::tables;

const QUADS: &str = r#"
    def s0 : SubRegIndex<32>; def s1 : SubRegIndex<32, 32>;
    def d0 : SubRegIndex<64>; def d1 : SubRegIndex<64, 64>;
    foreach i = 0...7 in def S#i : R;
    def Single : RC<i32, (sequence "S%u", 0, 7)>;
    def Low : RC<i32, (trunc Single, 3)>;
    def Pairs : RegisterTuples<[s0, s1], [(add Single), (shl Single, 1)]>;
    def Quads : RegisterTuples<[d0, d1], [(decimate Pairs, 4), (decimate (shl Pairs, 2), 4)]>;
    def Double : RC<i64, (add Pairs)>;
    def Quad : RC<i128, (add Quads)>;
"#;

fn register<'t>(tables: &'t Tables, name: &str) -> &'t Register {
    tables.registers.iter().find(|register| register.name == name).unwrap()
}

fn class<'t>(tables: &'t Tables, name: &str) -> &'t Class {
    tables.classes.iter().find(|class| class.name == name).unwrap()
}

fn names(tables: &Tables, regs: &[RegId]) -> String {
    regs.iter().map(|&reg| &*tables.registers[reg].name).collect::<Vec<_>>().join(" ")
}

#[test]
fn parts_get_composed_and_concatenated_indices() {
    let tables = tables(QUADS);
    let part = |&(index, sub): &(_, RegId)| {
        let index = &tables.sub_reg_indices[index];
        format!("{} {} {:#x}", index.name, tables.registers[sub].name, index.lane_mask.0)
    };
    let parts: Vec<_> = register(&tables, "S0_S1_S2_S3").sub_regs.iter().map(part).collect();
    let expected = [
        "d0 S0_S1 0x3",
        "d1 S2_S3 0xc",
        "s0 S0 0x1",
        "s1 S1 0x2",
        "d1_then_s0 S2 0x4",
        "d1_then_s1 S3 0x8",
        "s1_d1_then_s0 S1_S2 0x6",
    ];
    assert_eq!(parts, expected);
}

#[test]
fn classes_are_inferred_from_the_classes_of_parts() {
    let tables = tables(QUADS);
    let inferred = tables.classes.iter().filter(|class| class.inferred);
    let inferred: Vec<_> =
        inferred.map(|class| (&*class.name, names(&tables, &class.order))).collect();
    let expected = [
        ("Double_with_s0_in_Low", "S0_S1 S1_S2 S2_S3".to_owned()),
        ("Double_with_s1_in_Low", "S0_S1 S1_S2".to_owned()),
        ("Quad_with_d0_in_Double_with_s0_in_Low", "S0_S1_S2_S3".to_owned()),
    ];
    assert_eq!(inferred, expected);
}

#[test]
fn aliases_share_a_unit_of_their_own() {
    let tables = tables("def A : R; def B : R { let Aliases = [A]; } def G : RC<i32, (add A, B)>;");
    let roots: Vec<_> = tables.units.iter().map(|unit| names(&tables, &unit.roots)).collect();
    assert_eq!(roots, ["A", "A B", "B"]);
}

#[test]
fn a_register_without_parts_weighs_as_much_as_its_peers() {
    let tables = tables(
        "def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;
         def L : R; def H : R; def P : R<[L, H], [lo, hi]>, Covered; def Q : R;
         def G : RC<i64, (add P, Q)>;",
    );
    assert_eq!(tables.units[register(&tables, "Q").units[0]].weight, 2);
    assert_eq!((class(&tables, "G").weight, class(&tables, "G").weight_limit), (2, 4));
}

#[test]
fn a_call_preserves_what_the_saved_registers_cover() {
    let tables = tables(&format!("{QUADS} def Saved : CalleeSavedRegs<(add S2, S1, S5)>;"));
    let saved = tables.callee_saved.first().unwrap();
    assert_eq!(names(&tables, &saved.save_list), "S2 S1 S5");
    assert_eq!(names(&tables, &saved.preserved), "S1 S2 S5 S1_S2");
}

#[test]
fn a_mode_without_a_value_takes_the_default() {
    let tables = tables(
        "def Narrow : HwMode; def Wide : HwMode; def A : R;
         def G : RC<i32, (add A)> { let RegInfos = RegInfoByHwMode<[Wide], [RegInfo<64, 64, 64>]>; }",
    );
    assert!(class(&tables, "G").layout.iter().map(|layout| layout.size).eq([32, 32, 64]));
}

/// llvm-tblgen counts every anonymous record.
#[test]
fn anonymous_classes_are_numbered_among_themselves() {
    let tables = tables("def A : R; def : R; def : RC<i32, (add A)>; def : RC<i64, (add A)>;");
    assert!(
        tables.classes.iter().map(|class| &class.name).eq(["anonymous_1000", "anonymous_1001"])
    );
}

/// llvm-tblgen's weights grow without end here.
#[test]
fn a_class_may_hold_a_register_and_its_half() {
    let tables = tables(
        "def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;
         def L : R; def H : R; def P : R<[L, H], [lo, hi]>, Covered;
         def G : RC<i32, (add L, P)>;",
    );
    assert!(tables.units.iter().all(|unit| unit.weight == 1));
}

/// llvm-tblgen gives both classes one name.
#[test]
fn an_inferred_class_leaves_a_written_one_its_name() {
    let tables = tables(
        "def X : R; def Y : R; def Z : R;
         def A : RC<i32, (add X, Y)>; def B : RC<i32, (add Y, Z)>; def A_and_B : RC<i32, (add X)>;",
    );
    assert_eq!(names(&tables, &class(&tables, "A_and_B").order), "X");
    assert_eq!(names(&tables, &class(&tables, "A_and_B_2").order), "Y");
}
