//! Values and bang operators.

use crate::check;

const RECORDS: &str =
    "class K<int n> { int v = n; } def a : K<1>; def b : K<2>; def op; def other;";

/// Each case is a type, an expression and its value. It is checked as a constant, and again where
/// it depends on a template argument, which takes it through evaluation rather than folding.
#[track_caller]
fn check_values(cases: &[(&str, &str, &str)]) {
    for (ty, expression, value) in cases {
        let text = format!(
            "{RECORDS} def X {{ {ty} f = {expression}; }}
             class C<bit yes> {{ {ty} f = !if(yes, {expression}, ?); }} def Y : C<1>;"
        );
        check(&text, &[("X.f", value), ("Y.f", value)]);
    }
}

#[test]
fn numbers() {
    check_values(&[
        ("int", "!add(1, 0x10, 0b11, -2)", "18"),
        ("int", "!mul(0x7fffffffffffffff, 2)", "-2"),
        ("int", "!div(-7, 2)", "-3"),
        ("int", "!sub(1, 3)", "-2"),
        ("int", "!xor(!and(12, 6), !or(1, 8))", "13"),
        ("list<int>", "[!shl(1, 63), !sra(-8, 1), !srl(-1, 60)]", "[-9223372036854775808, -4, 15]"),
        ("list<int>", "[!logtwo(1025), !not(0), !not(7)]", "[10, 1, 0]"),
        (
            "list<bit>",
            r#"[!lt(1, 2), !ge("a", "b"), !eq(a, a), !ne(a, b), !eq(0b10, 2)]"#,
            "[1, 0, 1, 1, 1]",
        ),
        ("int", "!cond(!eq(1, 2): 5, true: 6)", "6"),
    ]);
}

#[test]
fn bits() {
    check_values(&[
        ("bits<4>", "5", "{ 0, 1, 0, 1 }"),
        ("bits<3>", "-1", "{ 1, 1, 1 }"),
        ("bits<4>", "{1, ?, 0b01}", "{ 1, ?, 0, 1 }"),
        ("bits<4>", "0b0011{0...2, 3}", "{ 1, 1, 0, 0 }"),
        ("bits<2>", "6{2-1}", "{ 1, 1 }"),
        ("int", "!cast<bits<70>>(-2){69...62}", "3"),
    ]);
}

#[test]
fn strings() {
    check_values(&[
        ("string", r#""a" "b" # 0b11 # a # text"#, r#""ab3atext""#),
        ("string", r#"!strconcat("a", [{b}])"#, "[{ab}]"),
        ("string", r#"!interleave([1, 2, 3], "-")"#, r#""1-2-3""#),
        ("string", r#"!subst("aa", "b", "aaaaa")"#, r#""bba""#),
        ("string", r#"!substr("abcdef", 2, 3) # !substr("xy", 2)"#, r#""cde""#),
        ("string", r#"!toupper("aB") # !tolower("cD")"#, r#""ABcd""#),
        ("list<int>", r#"[!find("abab", "b", 2), !find("a", "z"), !size("é")]"#, "[3, -1, 2]"),
        ("list<bit>", r#"[!match("r12", "^r[0-9]+$"), !match("r", "x|y")]"#, "[1, 0]"),
        ("string", "!repr([a, b])", r#""[a, b]""#),
        ("string", "!repr(a)", "\"a {\t// K\n  int v = 1;\n}\n\""),
    ]);
}

#[test]
fn lists() {
    check_values(&[
        ("list<int>", "[1] # [2] # !listconcat([], [3], [4])", "[1, 2, 3, 4]"),
        ("list<int>", "[10, 11, 12, 13][3...2, 0, [1]]", "[13, 12, 10, 11]"),
        ("list<int>", "[[10, 11][1], !head([5, 6]), !size([a]), !empty([a])]", "[11, 5, 1, 0]"),
        ("list<int>", "[10, 11][1,] # !tail([1, 2]) # !listsplat(7, 2)", "[11, 2, 7, 7]"),
        (
            "list<int>",
            "!range(2) # !range(9, 0, -4) # !range([a]) # !range(3, 1)",
            "[0, 1, 9, 5, 1, 0]",
        ),
        ("list<int>", "!listremove(!listflatten([[1, 2], [3, 1]]), [1])", "[2, 3]"),
        ("list<int>", "!foreach(k, !filter(k, [a, b], !gt(k.v, 1)), !mul(k.v, 3))", "[6]"),
        ("string", r#"!foldl("", [1, 2], sum, x, x # sum)"#, r#""21""#),
        ("list<bits<2>>", "[1, 2]", "[{ 0, 1 }, { 1, 0 }]"),
    ]);
}

#[test]
fn dags() {
    check_values(&[
        ("dag", "!con((? 1:$x), (op:$n), (op $y))", "(op:$n 1:$x, ?:$y)"),
        ("dag", r#"!dag(op, [1, 2], ["x", ?])"#, "(op 1:$x, 2)"),
        ("dag", "!foreach(x, (op a, (op a:$n, b)), !subst(a, b, x))", "(op b, (op b:$n, b))"),
        (
            "dag",
            r#"!setdagname(!setdagarg(!setdagop((op 1:$x), other), "x", 2), 0, "y")"#,
            "(other 2:$y)",
        ),
        (
            "dag",
            r#"!setdagopname((op), !getdagopname((op:$n)) # !getdagname((op $x), 0))"#,
            "(op:$nx)",
        ),
        (
            "list<int>",
            r#"[!getdagop<K>((b)).v, !getdagarg<int>((op 4:$x), "x"), !getdagarg<int>((op a), 0)]"#,
            "[2, 4, ?]",
        ),
    ]);
}

#[test]
fn records() {
    check_values(&[
        ("int", r#"!cast<K>("b").v"#, "2"),
        ("int", "K<n = 7>.v", "7"),
        (
            "list<int>",
            r#"[!isa<K>(a), !isa<K>(op), !exists<K>("a"), !exists<K>("op"), !exists<K>("z")]"#,
            "[1, 0, 1, 0, 0]",
        ),
        ("list<K>", r#"!instances<K>("^[b-z]")"#, "[b]"),
        ("list<int>", "[!initialized(?), !initialized({?})]", "[0, 1]"),
    ]);
}

#[test]
fn what_cannot_matter_is_not_computed() {
    let text = "class C<int n> { list<int> f = [!if(n, !div(1, n), 5), !and(n, !div(1, n)), !cond(true: 1, !div(1, n): 2)]; }
                def X : C<0>;";
    check(text, &[("X.f", "[5, 0, 1]")]);
}

#[test]
fn a_class_can_recurse() {
    let text = "class Sum<int n> { int r = !if(n, !add(n, Sum<!sub(n, 1)>.r), 0); } def X { int f = Sum<2000>.r; }";
    check(text, &[("X.f", "2001000")]);
}
