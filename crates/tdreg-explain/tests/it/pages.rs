use tdreg_explain::{Detail, Explainer};
use tdreg_source::Color;

use crate::ask;

fn show(explainer: &Explainer, names: &str) -> String {
    let find = |name| explainer.find(name).unwrap().subject;
    let page = match names.split_whitespace().map(find).collect::<Vec<_>>()[..] {
        [] => explainer.summary(),
        [subject] => explainer.describe(subject),
        [first, second, ..] => explainer.relate(first, second),
    };
    page.render(Color::Never)
}

#[test]
fn each_question_in_the_transcript_gets_its_answer() {
    let transcript = include_str!("transcript.txt").replace('\r', "");
    ask("", Detail::Brief, |explainer| {
        for exchange in transcript.strip_prefix("$ show").unwrap().split("\n$ show") {
            let (names, answer) = exchange.split_once('\n').unwrap();
            assert_eq!(show(&explainer, names), answer, "show{names}");
        }
    });
}

#[test]
fn every_two_kinds_of_subject_relate_in_either_order() {
    let names = ["W0_W1", "Wide", "hi", "Saved"];
    ask("", Detail::Brief, |explainer| {
        for (a, b) in names.into_iter().flat_map(|a| names.map(|b| (a, b))) {
            let answer = show(&explainer, &format!("{a} {b}"));
            let title = answer.lines().next().unwrap();
            assert!(title.contains(a) && title.contains(b), "{title}");
            assert_eq!(answer, show(&explainer, &format!("{b} {a}")));
        }
    });
}

#[test]
fn a_full_answer_names_inferred_classes() {
    let answer = |detail| ask("", detail, |explainer| show(&explainer, "W0_W1"));
    assert!(answer(Detail::Brief).contains("Wide, 3 inferred"));
    assert!(answer(Detail::Full).contains("Wide_with_lo_in_Low"));
}

#[test]
fn a_register_from_a_multiclass_is_defined_at_its_defm() {
    let more = "multiclass Inner { def _A : Register<NAME>; }
        multiclass Outer { defm _B : Inner; }
        defm X : Outer;";
    let answer = ask(more, Detail::Brief, |explainer| show(&explainer, "X_B_A"));
    let words = answer.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("defined Toy.td:45 through Toy.td:43"), "{answer}");
}

#[test]
fn a_long_list_is_cut_short_and_counted() {
    let more = r#"foreach i = 0...199 in def Keep#i#x : CalleeSavedRegs<(add W0)>;"#;
    let answer = |detail| ask(more, detail, |explainer| show(&explainer, "W0"));
    let brief = answer(Detail::Brief);
    assert!(brief.contains(&format!("and {} more", 200 - brief.matches("Keep").count())));
    assert_eq!(answer(Detail::Full).matches("Keep").count(), 200);
}

#[test]
fn a_description_cannot_steer_the_terminal() {
    let more = "def : Reserved<(add W0)> { let Reason = \"a\x1b[2J\\nb\"; }";
    let answer = ask(more, Detail::Brief, |explainer| show(&explainer, "W0"));
    assert!(answer.contains("always: a [2J b\n"), "{answer}");
}
