use crate::check;

const EMPTY: &str = "def A : Reg; def G : Class<i32, (add A)>;
    foreach i = 1...7 in def E#i : Class<i32, (sub G, A)>;\n";

#[test]
fn findings_at_one_place_make_one_warning() {
    check(
        EMPTY,
        &["3: empty-class: class `E1` is empty (likewise `E2`, `E3`, `E4`, `E5`, and 2 more)"],
    );
}

#[test]
fn a_lint_is_allowed_everywhere_or_for_some_records() {
    check(&format!(r#"{EMPTY}def : AllowLint<"empty-class">;"#), &[]);
    check(
        &format!(r#"{EMPTY}def : AllowLint<"empty-class", (add E1, E2, E3, E4, E5, E7)>;"#),
        &["3: empty-class: class `E6` is empty"],
    );
}

#[test]
fn an_unknown_code_allows_nothing() {
    let body = EMPTY.replace("1...7", "1...1") + r#"def : AllowLint<"empty-clas">;"#;
    check(
        &body,
        &["3: empty-class: class `E1` is empty", "4: unknown-lint: no lint is named `empty-clas`"],
    );
}
