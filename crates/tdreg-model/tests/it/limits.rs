//! Input past a limit gets a located error.

use crate::{refuses, tables};

fn with_lanes(lanes: usize) -> String {
    format!(
        r##"foreach i = !range({lanes}) in def e#i : SubRegIndex<8, !mul(i, 8)>; // here
           foreach i = !range({lanes}) in def B#i : R;
           def V : R<!foreach(i, !range({lanes}), !cast<Register>("B"#i)),
                     !foreach(i, !range({lanes}), !cast<SubRegIndex>("e"#i))>;
           def G : RC<untyped, (add V)>;"##
    )
}

#[test]
fn lanes() {
    let indices = tables(&with_lanes(64)).sub_reg_indices;
    assert!(indices.iter().map(|index| index.lane_mask.0).eq((0..64).map(|lane| 1 << lane)));
    refuses(&with_lanes(65), "limit of 64 lanes");
}

#[test]
fn registers() {
    refuses(
        r#"def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;
           foreach i = 0...299 in def X#i : R;
           def G : RC<i32, (sequence "X%u", 0, 299)>;
           foreach i = 1...299 in def T#i : RegisterTuples<[lo, hi], [(add G), (rotl G, i)]>; // here"#,
        "limit of 65535 registers",
    );
}

#[test]
fn what_is_repeated_for_each_register() {
    let long = r#"include "tdreg/Reserved.td"
        def A : R; def G : RC<i32, (add A)>; defvar long = !interleave(!range(2000), " ");"#;
    refuses(
        &format!("{long}\ndef : Reserved<(add A)> {{ let Reason = long; }} // here"),
        "4096 bytes in a reason",
    );
    refuses(
        &format!("{long}\ndef !strconcat(long, long) : RC<i32, (add A)>; // here"),
        "4096 bytes",
    );
}

#[test]
fn the_names_of_a_sequence_count_by_their_length() {
    refuses(
        r#"def A : R; defvar pattern = !interleave(!range(2000), "_") # "%u";
           def G : RC<i32, (sequence pattern, 0, 1000000)>; // here"#,
        "members in all",
    );
}

#[test]
fn written_classes() {
    refuses(
        "def A : R; foreach i = 0...8192 in def G#i : RC<i32, (add A)>; // here",
        "limit of 8192",
    );
}

#[test]
fn intersections_that_explode() {
    refuses(
        r#"foreach i = 0...39 in def X#i : R;
           foreach i = 0...39 in def G#i : RC<i32, (shl (rotl (sequence "X%u", 0, 39), i), 1)>; // here"#,
        "limit of 8192 classes",
    );
}

#[test]
fn sub_registers_that_nest_deeply() {
    refuses(
        r##"def X0 : R;
           foreach i = 1...5000 in def part#i : SubRegIndex<8>; // here
           foreach i = 1...5000 in
             def X#i : R<[!cast<Register>("X"#!sub(i, 1))], [!cast<SubRegIndex>("part"#i)]>;
           def G : RC<i32, (add X0)>;"##,
        "limit of 4096",
    );
}

#[test]
fn sets_that_nest_deeply() {
    refuses(
        r##"def A : R;
           def G9000 : RC<i32, (add A)>;
           foreach i = 8999...2000 in def G#i : RC<i32, (add !cast<RegisterClass>("G"#!add(i, 1)))>; // here"##,
        "sets nest over",
    );
}

#[test]
fn lists_that_are_copied_to_every_register_or_class() {
    refuses("def A : R, DwarfRegNum<!range(33)>; // here", "limit of 32 DWARF flavours");
    refuses("def A : R { let CostPerUse = !range(33); } // here", "limit of 32 cost models");
    refuses(
        "def A : R; def G : RC<i32, (add A)> { let AltOrders = !listsplat((add A), 33); } // here",
        "limit of 32 alternative orders",
    );
    refuses(
        "def A : R; def G : RC<i32, (add A)> { let RegTypes = !listsplat(i32, 2049); } // here",
        "limit of 2048 value types",
    );
}

#[test]
fn a_sequence_without_end() {
    refuses(
        r#"def A : R; def G : RC<i32, (sequence "A", 0, 4000000000)>; // here"#,
        "a sequence has over",
    );
}
