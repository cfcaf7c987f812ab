//! Each kind of mistake that leaves a description without tables gets one located error.

use crate::toy;

/// Asserts that `check` and `gen` both stop at `line`, with an error that holds all of `words`.
#[track_caller]
fn refused(body: &str, line: usize, words: &[&str]) {
    let sandbox = toy::sandbox(body);
    let [error] = &sandbox.run(&["check", "Toy.td", "--format", "json"]).exits(1).json_lines()[..]
    else {
        panic!("expected one diagnostic");
    };
    assert_eq!(error["severity"], "error");
    let notes = error["notes"].as_array().unwrap();
    let is_here = |place: &serde_json::Value| place["file"] == "Toy.td" && place["line"] == line;
    assert!(is_here(error) || notes.iter().any(is_here), "{error}");
    let message = error["message"].as_str().unwrap();
    for word in words {
        assert!(message.contains(word), "no {word} in: {message}");
    }
    assert_eq!(sandbox.run(&["gen", "Toy.td"]).exits(1).reports(message).stdout, "");
}

#[test]
fn an_alternative_order_with_an_outsider() {
    let body = "def A : Reg; def B : Reg;
        def G : Class<i32, (add A)> { let AltOrders = [(add A, B)]; }";
    refused(body, 3, &["`B`", "`G`"]);
}

#[test]
fn a_class_that_lists_itself() {
    let body = r#"def A : Reg;
        def G : Class<i32, (add A)> { let MemberList = (add A, !cast<RegisterClass>("G")); }"#;
    refused(body, 3, &["`G`"]);
}

#[test]
fn one_index_for_two_parts() {
    let body = "def L : Reg; def H : Reg;
        def W : Reg<[L, H], [lo, lo]>;
        def G : Class<i64, (add W)>;";
    refused(body, 3, &["`lo`", "`W`"]);
}

#[test]
fn an_encoding_that_does_not_fit() {
    let body = "foreach i = 0...1 in def X#i : Reg { let HWEncoding = !shl(i, 16); }
        def G : Class<i32, (add X0, X1)>;";
    refused(body, 2, &["65536", "16"]);
}

#[test]
fn a_member_that_is_no_register() {
    refused("def A : Reg;\ndef G : Class<i32, (add A, lo)>;", 3, &["`lo`", "not a register"]);
}

#[test]
fn a_sequence_past_the_last_register() {
    let body = r#"foreach i = 0...3 in def X#i : Reg;
        def G : Class<i32, (sequence "X%u", 0, 4)>;"#;
    refused(body, 3, &["`X4`", "`G`"]);
}

#[test]
fn registers_that_contain_each_other() {
    let forward = r#"def A : Reg<[!cast<Register>("B")], [lo]>;
        def B : Reg<[A], [lo]>;
        def G : Class<i32, (add A, B)>;"#;
    refused(forward, 2, &["`B`"]);
    let inline = "def A : Reg<[], [lo]> { let SubRegs = [Reg<[A], [lo]>]; }
        def G : Class<i32, (add A)>;";
    refused(inline, 2, &["`A`"]);
}

#[test]
fn more_parts_than_indices() {
    let body = "def L : Reg; def H : Reg;
        def W : Reg<[L, H], [lo]>;
        def G : Class<i64, (add W)>;";
    refused(body, 3, &["`W`", "2", "1"]);
}

#[test]
fn fewer_names_than_tuples() {
    let body = r#"foreach i = 0...3 in def X#i : Reg;
        def T : RegisterTuples<[lo, hi], [(add X0, X2), (add X1, X3)], ["p0"]>;
        def P : Class<i64, (add T)>;"#;
    refused(body, 3, &["2", "1"]);
}

#[test]
fn one_tuple_made_twice() {
    let body = "foreach i = 0...2 in def X#i : Reg;
        def All : RegisterTuples<[lo, hi], [(add X0, X1), (add X1, X2)]>;
        def Even : RegisterTuples<[lo, hi], [(add X0), (add X1)]>;
        def P : Class<i64, (add All)>;";
    refused(body, 3, &["`X0_X1`"]);
    refused(body, 4, &["`X0_X1`"]);
}

#[test]
fn a_type_for_each_mode_without_sizes() {
    let body = "def Big : HwMode<[]>; def A : Reg;
        def Word : ValueTypeByHwMode<[DefaultMode, Big], [i32, i64]>;
        def G : Class<Word, (add A)>;";
    refused(body, 4, &["size of `G` cannot be determined"]);
}

#[test]
fn more_lanes_than_a_mask_has() {
    let lanes = |count: usize| {
        format!(
            r##"defvar all = !range({count});
            foreach i = all in {{ def e#i : SubRegIndex<8, !mul(i, 8)>; def B#i : Reg; }}
            def V : Reg<!foreach(i, all, !cast<Register>("B"#i)), !foreach(i, all, !cast<SubRegIndex>("e"#i))>;
            def G : Class<v128i8, (add V)>;"##
        )
    };
    // `lo` and `hi` take a lane each.
    toy::sandbox(&lanes(62)).run(&["show", "Toy.td", "V"]).exits(0).prints("B61");
    toy::sandbox(&lanes(63)).run(&["check", "Toy.td"]).exits(1).reports("64").reports("Toy.td:");
}

#[test]
fn only_check_finds_an_error_in_a_record_that_the_tables_do_not_need() {
    let sandbox = toy::sandbox(&format!("{}def Unread {{ int x = !div(1, 0); }}", toy::PAIRS));
    sandbox.run(&["gen", "Toy.td"]).exits(0);
    sandbox.run(&["check", "Toy.td"]).exits(1).reports("Toy.td:7");
}
