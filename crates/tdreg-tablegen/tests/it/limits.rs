//! Input that asks for too much is refused, at a place, without overflowing the stack.

use crate::failure;

#[track_caller]
fn check_limit(text: &str, what: &str) {
    let (error, _) = failure(text);
    assert_eq!(error.code, "limit", "{}", error.message);
    assert!(error.message.contains(what) && error.span.is_some(), "{}", error.message);
}

#[test]
fn an_include_cycle() {
    let (error, sources) = failure("include \"main.td\"");
    assert_eq!((error.code, sources.text(error.span.unwrap())), ("include-cycle", "\"main.td\""));
}

#[test]
fn long_lists() {
    check_limit("defvar x = !range(1000000000000);", "size of a list");
    check_limit("foreach i = 0...1000000000000 in def R#i;", "size of a list");
    check_limit("defvar x = !listsplat(!listsplat(0, 3000), 3000);", "size of a list");
    check_limit("def op; defvar x = !foldl((op), !range(64), d, i, (op d, d));", "size of a list");
}

#[test]
fn long_strings() {
    check_limit(r#"defvar x = !foldl("x", !range(64), s, i, s # s);"#, "length of a string");
    check_limit(
        r#"defvar x = !foldl("xx", !range(64), s, i, !subst("x", s, s));"#,
        "length of a string",
    );
}

#[test]
fn wide_bits() {
    check_limit("def A { bits<4000000000> b; }", "width of `bits`");
    check_limit("def A { bits<65536> b; int x = {b, b}; }", "width of `bits`");
}

#[test]
fn deep_text() {
    for (open, close) in
        [("[", "]"), ("{", "}"), ("(? ", ")"), ("!not(", ")"), ("K<", ">"), ("a # ", "")]
    {
        check_limit(
            &format!("defvar x = {}1{};", open.repeat(100_000), close.repeat(100_000)),
            "depth of nesting",
        );
    }
    check_limit(&"if 1 then ".repeat(100_000), "depth of nesting");
    check_limit(&format!("defvar x = 0b1{};", "{0}".repeat(100_000)), "depth of recursion");
}

#[test]
fn deep_values() {
    check_limit(
        "def op; defvar x = !foldl((op), !range(100000), d, i, (op d));",
        "depth of a value",
    );
}

#[test]
fn endless_recursion() {
    check_limit("class K<int n> { int r = K<!add(n, 1)>.r; } def A : K<0>;", "depth of recursion");
    check_limit("class K<int n> { int r = K<1>.r; }", "depth of recursion");
    check_limit(
        r#"class K<int n> { int r = 1; assert K<!add(n, 1)>.r, ""; } def A : K<0>;"#,
        "depth of recursion",
    );
    check_limit(
        r#"class K<int n> { string r = !repr(K<!add(n, 1)>); } def A : K<0>;"#,
        "depth of recursion",
    );
}

#[test]
fn many_superclasses() {
    let diamonds = (1..40)
        .map(|n| format!("class L{n} : C{0}; class R{n} : C{0}; class C{n} : L{n}, R{n};", n - 1));
    check_limit(&format!("class C0; {}", String::from_iter(diamonds)), "superclasses");
}

#[test]
fn many_records() {
    check_limit(
        "foreach i = !range(100000) in foreach j = !range(100000) in def;",
        "number of records",
    );
}
