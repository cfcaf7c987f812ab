//! Evaluation on demand does only what is asked, and gives what evaluating everything gives.

use std::fmt::Write;

use tdreg_source::{Memory, Result};
use tdreg_tablegen::{Records, Value, natural_order};

use crate::{MAIN, failure, names, read, run};

#[test]
fn an_error_in_what_is_not_read_is_left_alone() {
    let text = r#"class Wanted { int good = 1; int bad = !div(1, !sub(good, 1)); } class Other;
                  def W : Wanted; def O : Other { int x = missing; } foreach i = [1, 1] in def twice : Other;"#;
    assert_eq!(read(text, |records| records.instances("Wanted")?[0].get::<i64>("good")), 1);
    assert_eq!(failure(text).0.code, "operator");
}

#[test]
fn a_syntax_error_is_found_in_what_is_not_read() {
    let files = Memory::default().with(MAIN, "class K; def Unread { int x = [1 2]; }");
    let (result, _) = run(&files, |records| Ok(records.has_class("K")));
    assert_eq!(result.unwrap_err().message, "expected `]`, found `2`");
}

#[test]
fn a_record_that_is_read_has_its_asserts_checked() {
    let files = Memory::default()
        .with(MAIN, r#"class K<int n> { int v = 1; assert n, "zero"; } def A : K<0>;"#);
    let (result, _) = run(&files, |records| records.instances("K")?[0].get::<i64>("v"));
    assert_eq!(result.unwrap_err().message, "assertion failed: zero");
}

#[test]
fn inline_instances_are_shared_and_listed() {
    let text = "class K<int n>; class Holder<int n> { K k = K<n>; } class Deep<int n> { Holder h = Holder<n>; }
                def A : Holder<1>; def B : Holder<1>; def C : Deep<2>; def : K<1>; defvar unused = K<3>;";
    assert_eq!(names(text, "K").len(), 4);
}

#[test]
fn a_name_is_found_whatever_statement_makes_it() {
    let text = r#"class K; multiclass M<string s> { def s : K; def "P" # NAME : K; } multiclass Free { def !strconcat("zz", "z") : K; }
                  defm AB : M<"1">; defm ABC : M<"2">; defm "" : Free;"#;
    for (name, is_there) in [("AB1", true), ("PABC", true), ("zzz", true), ("AB2", false)] {
        assert_eq!(read(text, |records| Ok(records.get(name)?.is_some())), is_there, "{name}");
        assert_eq!(
            read(text, |records| Ok(records.get_of("K", name)?.is_some())),
            is_there,
            "{name}"
        );
    }
}

#[test]
fn names_sort_with_their_numbers() {
    let mut names = ["R10", "R9", "R", "Q2_10", "Q2_9", "R1a", "R1"];
    names.sort_by(|a, b| natural_order(a, b));
    assert_eq!(names, ["Q2_9", "Q2_10", "R", "R1", "R1a", "R9", "R10"]);
}

/// Statements that refer to one another by name, by search and through inline instances.
fn random_description(rng: &mut fastrand::Rng) -> String {
    let mut text = String::from(
        r#"class K<int n> { int v = n; } class Other;
           class Wrap<int n> { K k = K<!and(n, 3)>; int v = k.v; }
           class Look<string name> : K<!if(!exists<K>(name), !add(!cast<K>(name).v, 1), 0)>;
           multiclass Pair<int n> { def a : K<n>; def : Wrap<n>; def b : Look<NAME # "a">; }"#,
    );
    for index in 0..rng.usize(1..25) {
        let (n, other) = (
            rng.u8(..9),
            format!("R{}{}", (index + rng.usize(1..25)) % 25, ["", "a", "b", "_1"][rng.usize(..4)]),
        );
        _ = match rng.u8(..8) {
            0 => writeln!(text, "def R{index} : K<{n}>;"),
            1 => writeln!(text, "def R{index} : Look<\"{other}\">;"),
            2 => writeln!(text, "defm R{index} : Pair<{n}>;"),
            3 => writeln!(text, "defm : Pair<{n}>, Other;"),
            4 => writeln!(text, "foreach i = 0...{n} in def R{index}_#i : K<Wrap<i>.v>;"),
            5 => writeln!(text, "if !exists<K>(\"{other}\") then def R{index} : K<{n}>;"),
            6 => writeln!(text, "let v = {n} in def : K<0>;"),
            _ => writeln!(text, "def R{index} : K<!size(!instances<K>())>;"),
        };
    }
    text
}

#[test]
fn the_order_of_questions_does_not_change_the_answers() {
    fn answers<'a>(records: &'a Records<'a>, name: &str) -> Result<Vec<String>> {
        let asked = records.get(name)?.into_iter().map(Ok);
        let listed =
            std::iter::once_with(|| records.instances("K")).flatten().flatten().rev().map(Ok);
        asked
            .chain(listed)
            .map(|record: Result<_>| {
                Ok(format!("{} = {}", record.clone()?, record?.get::<Value<'_>>("v")?))
            })
            .collect()
    }
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (text, name) = (random_description(&mut rng), format!("R{}", rng.u8(..25)));
        let in_full =
            read(&text, |records| records.evaluate_all().and_then(|()| answers(records, &name)));
        assert_eq!(read(&text, |records| answers(records, &name)), in_full, "seed {seed}:\n{text}");
    }
}

/// A description this long is checked from both ends at once.
#[test]
fn a_long_description_gives_its_first_error_and_all_its_notes() {
    let with = |changes: &[(usize, &str)]| {
        let mut lines = Vec::from_iter((0..4000).map(|n| format!("def R{n} : K<1>;")));
        changes.iter().for_each(|&(line, text)| lines[line] = text.to_owned());
        format!(
            "class K<int n> {{ int v = !div(1, n); }} multiclass M {{ def x; }}\n{}",
            lines.join("\n")
        )
    };
    let line_of_error = |changes: &[(usize, &str)]| {
        let (error, sources) = failure(&with(changes));
        sources.locate(error.labels[0].span).line - 2
    };
    assert_eq!(line_of_error(&[(3990, "def A : K<0>;")]), 3990);
    assert_eq!(line_of_error(&[(2500, "def A : K<0>;"), (3990, "def B : K<0>;")]), 2500);
    assert_eq!(failure(&with(&[(10, "defm A : M;"), (3990, "defm A : M;")])).0.code, "redefined");
    let text = with(&[(3990, "def A { dump \"late\"; }")]);
    assert_eq!(
        read(&text, |records| records.evaluate_all().map(|()| records.take_notes())).len(),
        1
    );
}
