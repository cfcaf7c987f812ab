//! Classes, records and the statements that make them.

use crate::{check, names, read};

#[test]
fn fields_bind_late_and_arguments_early() {
    let text = "class C<int n> { int w = n; int twice = !mul(w, 2); int arg = n; }
                let w = 8 in { def A : C<2>; def B : C<2> { let w = 5; } }";
    check(text, &[("A.twice", "16"), ("A.arg", "2"), ("B.twice", "10")]);
}

#[test]
fn the_first_parent_gives_the_type_and_the_last_the_value() {
    check(
        "class A { bits<2> f = 0; } class B { int f = 3; } def X : A, B;",
        &[("X.f", "{ 1, 1 }")],
    );
}

#[test]
fn defaults_see_earlier_arguments() {
    let text = "class C<int a, int b = !add(a, 1), string c = NAME> { string f = c # b; }
                def X : C<1>; def Y : C<1, c = \"n\">;";
    check(text, &[("X.f", "\"X2\""), ("Y.f", "\"n2\"")]);
}

#[test]
fn an_unset_bit_says_where_it_is_from() {
    let text = "class I { field bits<6> Inst; bits<2> rd; bit flag; let Inst{1-0} = rd; let Inst{2} = flag; let Inst{3} = 1; }
                def A : I; def B : I { let rd{1} = 1; let Inst{5} = Inst{3}; }";
    check(
        text,
        &[("A.Inst", "{ ?, ?, 1, flag, rd{1}, rd{0} }"), ("B.Inst", "{ 1, ?, 1, flag, 1, rd{0} }")],
    );
}

#[test]
fn a_let_can_set_bits_or_join_values() {
    let text = r#"def op; class C { list<int> l = [2]; string s = "b"; dag d = (op 2); bits<4> b = 0; list<int> u; }
                  let append l = [3], prepend s = "a", b{3-2} = 1, b<0> = 1 in
                  def X : C { let prepend l = [1]; let append d = (op 3); let append u = [9]; }"#;
    check(
        text,
        &[
            ("X.l", "[1, 2, 3]"),
            ("X.s", "\"ab\""),
            ("X.d", "(op 2, 3)"),
            ("X.b", "{ 0, 1, 0, 1 }"),
            ("X.u", "[9]"),
        ],
    );
}

#[test]
fn names_in_a_multiclass_start_with_its_name_unless_they_use_it() {
    let text = r#"class K;
        multiclass Inner { def _a : K; def x # NAME : K; }
        multiclass Outer<int n> : Inner { foreach i = !range(n) in defm _ # i : Inner; if !gt(n, 1) then def big : K; else def "" : K; }
        defm M : Outer<1>;"#;
    assert_eq!(names(text, "K"), ["M_a", "xM", "M_0_a", "xM_0", "M"]);
}

#[test]
fn a_defm_adds_its_classes_and_lets_last() {
    let text =
        "class K { int a = 1; int b = 1; } class Extra<int n> { int a = n; string who = NAME; }
                multiclass M { let b = 2 in def x : K { let a = 2; } }
                let b = 4 in defm D : M, Extra<3>;";
    check(text, &[("Dx.a", "3"), ("Dx.b", "4"), ("Dx.who", "\"Dx\"")]);
    assert_eq!(names(text, "Extra"), ["Dx"]);
}

#[test]
fn the_arguments_of_a_multiclass_parent_are_not_checked() {
    assert_eq!(
        names(
            "class K; def r; multiclass A<dag d> { def a : K; } multiclass B : A<r>; defm X : B;",
            "K"
        ),
        ["Xa"]
    );
}

#[test]
fn a_loop_variable_captures_the_field_of_its_name() {
    let text = "class K { int Size = 64; int inherited = Size; int own; }
                foreach Size = [2] in def A : K { let own = Size; }";
    check(text, &[("A.Size", "64"), ("A.inherited", "2"), ("A.own", "2")]);
}

#[test]
fn loops_run_over_ranges_in_either_direction() {
    assert_eq!(
        names("class K; foreach i = {2-1, 7} in foreach j = 0...1 in def R#i#j : K;", "K"),
        ["R20", "R21", "R10", "R11", "R70", "R71"]
    );
}

#[test]
fn variables_sets_and_types_have_names() {
    let text = "deftype Row = list<int>; defvar n = 1; class K;
                defset list<K> All = { def a : K; defset list<K> Some = { foreach i = [n] in def b#i : K; } }
                def X { defvar n = 2; Row r = [n]; list<list<K>> sets = [All, Some]; }";
    check(text, &[("X.r", "[2]"), ("X.sets", "[[a, b1], [b1]]")]);
}

#[test]
fn only_earlier_records_are_seen() {
    let text = r#"class K; class Look { bit has = !exists<K>("k"); int count = !size(!instances<K>()); Look me = !cast<Look>(NAME); }
                  def Early : Look; def k : K; def Late : Look;"#;
    check(
        text,
        &[
            ("Late.has", "1"),
            ("Late.count", "1"),
            ("Early.has", "0"),
            ("Early.count", "0"),
            ("Early.me", "Early"),
        ],
    );
}

#[test]
fn a_class_can_be_declared_ahead() {
    check(
        "class B; class A<B b> { B other = b; } class B<int n> { int v = n; } def X : A<B<3>> { int f = other.v; }",
        &[("X.f", "3")],
    );
}

#[test]
fn a_dump_is_a_note() {
    let text = r#"class K<int n> { dump "n is " # n; } def A : K<1>; dump "top";"#;
    let notes = read(text, |records| records.evaluate_all().map(|()| records.take_notes()));
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.message.as_str())), ["top", "n is 1"]);
}
