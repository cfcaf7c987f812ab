//! Each mistake is reported at its token.

use tdreg_source::{Color, Memory};

use crate::{MAIN, check_error, failure, run};

#[test]
fn syntax() {
    check_error("def A { int x = 1 }", "}", "expected `;`");
    check_error("def A { int x = !ad(1, 2); }", "!ad", "no operator");
    check_error("def A { int x = !sub(1); }", "!sub", "takes 2 operands");
    check_error("def A { int x = 99999999999999999999; }", "99999999999999999999", "64 bits");
    check_error("def A { string s = \"open; }", "\"", "not closed");
    check_error("/* /* */ def A;", "/", "never closed");
    check_error("#ifdef X\ndef A;", "#ifdef", "no `#endif`");
    check_error("multiclass M { def a; } defm A;", "defm", "needs `:` and a multiclass");
    check_error("multiclass M { def a; } defm A : M {}", "defm", "has no body");
    check_error("def \"A\"<int n>;", "<", "only a class or a multiclass");
    check_error("foreach i = [1] in class C;", "C", "only at the top level");
}

#[test]
fn names() {
    check_error("def A : Later; class Later;", "Later", "no class");
    check_error("def A { int x = y; int y = 1; }", "y", "not defined");
    check_error("class K; def A { K k = B; } def B : K;", "B", "not defined");
    check_error(
        r#"class K; def A { K k = !cast<K>("B"); } def B : K;"#,
        r#"!cast<K>("B")"#,
        "`B` is not defined",
    );
    check_error(
        "class K<K k = K<?>> { K other = k; } def A : K<?> { let other = K<A>; }",
        "A",
        "`A` is not defined",
    );
    check_error("def A; foreach n = [\"A\"] in def n;", "n", "already defined");
    check_error("class K; def A : K { let x = 1; }", "x", "no field `x`");
    check_error("class K; class L : K; def A : L, K;", "K", "superclass already");
    check_error("def A { defvar x = 1; int x; }", "x", "already defined");
}

#[test]
fn arguments() {
    check_error("class K<int n = ?>; def A : K;", "K", "needs a value for `n`");
    check_error("class K<int n>; def A : K<1, 2>;", "2", "too many");
    check_error("class K<int n>; def A : K<1, n = 2>;", "2", "given twice");
    check_error("class K<int n>; def A : K<\"1\">;", "\"1\"", "expected `int`, found `string`");
}

#[test]
fn types_are_checked_even_where_no_record_is_made() {
    check_error("class K<string s> { int x = !add(s, 1); }", "s", "expected `int`");
    check_error("multiclass M<bits<3> b> { def a { bits<2> x = b; } }", "b", "found `bits<3>`");
    check_error("class K { bits<4> b; let b{4} = 1; }", "4", "outside `bits<4>`");
    check_error("class K { bits<4> b; let b{1, 1} = 1; }", "b", "set twice");
    check_error("class K; defset list<K> S = { def A; }", "A", "is not one");
}

#[test]
fn values() {
    check_error(
        "foreach i = [65536] in def A { bits<16> e = i; }",
        "i",
        "65536 does not fit in `bits<16>`",
    );
    check_error(
        "class K<int n> { int x = !div(1, n); } def A : K<0>;",
        "!div(1, n)",
        "cannot divide 1 by 0",
    );
    check_error("def A { int x = !shl(1, 64); }", "!shl(1, 64)", "cannot shift");
    check_error("def A { int x = [1][3]; }", "[1][3]", "index 3 is outside");
    check_error("def A { int u; int x = !add(u, 1); }", "u", "`u` is unset");
    check_error("def A { int a; int b = a; let a = b; }", "a", "depends on itself");
    check_error("assert !eq(1, 2), \"no\";", "!eq(1, 2)", "assertion failed: no");
}

#[test]
fn near_names_are_suggested() {
    for (text, name) in [
        ("class Register; def A : Regster;", "Register"),
        ("class K { int Size; } def A : K { let size = 1; }", "Size"),
        ("def EXEC_LO; def A { dag d = (EXEC_L0); }", "EXEC_LO"),
        ("class K<int width> { int w = widht; }", "width"),
    ] {
        assert_eq!(failure(text).0.help, [format!("did you mean `{name}`?")]);
    }
}

#[test]
fn an_error_shows_how_it_was_reached() {
    let files = Memory::default()
        .with(MAIN, "include \"lib.td\"\ndefm X : M<0>;\n")
        .with("lib.td", "class Base<int n> { int x = !div(8, n); }\nclass Mid<int n> : Base<n>;\nmulticlass M<int n> { def a : Mid<n>; }\n");
    let (result, sources) = run(&files, |records| records.evaluate_all());
    let error = result.unwrap_err();
    let remarks = error
        .labels
        .iter()
        .map(|label| format!("{}: {}", sources.locate(label.span), label.message));
    assert_eq!(
        Vec::from_iter(remarks),
        [
            "lib.td:2:20: in `Base`, inherited here",
            "lib.td:3:31: in `Mid`, inherited here",
            "lib.td:3:27: in the record `Xa`",
            "main.td:2:6: in this `defm`",
        ]
    );
    assert!(error.render(&sources, Color::Never).contains("included from main.td:1:9"));
}

/// Whatever is done to a valid text, the result is records or a located error.
#[test]
fn damaged_text_never_panics() {
    let text = r#"def op ; class K < int n , bits < 2 > b = 1 > { field bits < 4 > I = { b , ? , 1 } ; list < int > l = !range ( n ) ;
        let I { 1 } = I { 0 } ; dag d = ( op n : $x ) ; string s = NAME # n ; assert !le ( 0 , n ) , "no" ; }
        multiclass M < int n > { foreach i = 0 ... 2 in if i then def _ # i : K < !foldl ( n , [ 1 , 2 ] , a , x , !add ( a , x ) ) > ; }
        defset list < K > S = { let l = [ 1 ] [ 0 , ] in defm X : M < K < 2 > . l [ 1 ] > ; }
        defvar v = !foreach ( k , S , !size ( !con ( k . d , !cast < K > ( "X_1" ) . d ) ) ) ;"#;
    let tokens = Vec::from_iter(text.split_whitespace());
    let mut accepted = 0;
    for seed in 0..2000 {
        let (mut rng, mut damaged) = (fastrand::Rng::with_seed(seed), tokens.clone());
        for _ in 0..rng.u8(..3) {
            damaged[rng.usize(..tokens.len())] =
                if rng.u8(..4) == 0 { "" } else { tokens[rng.usize(..tokens.len())] };
        }
        match run(&Memory::default().with(MAIN, damaged.join(" ")), |records| {
            records.evaluate_all()
        })
        .0
        {
            Ok(()) => accepted += 1,
            Err(error) => assert!(error.span.is_some(), "seed {seed}: {error}"),
        }
    }
    assert!((600..1000).contains(&accepted), "{accepted}");
}
