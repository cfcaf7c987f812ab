//! Each line of a case that should get a diagnostic ends in `SEVERITY CODE: some of its words`.

use tdreg_mir::{Module, Names};
use tdreg_source::{Color, Diagnostic, Sources};
use tdreg_verify::{Assumptions, Verifier};

use crate::TOY;

const OPERANDS: &str = include_str!("cases/operands.mir");
const PHYSICAL: &str = include_str!("cases/physical.mir");
const VIRTUAL: &str = include_str!("cases/virtual.mir");
const SYNTAX: &str = include_str!("cases/syntax.mir");
const SUBTARGETS: &str = include_str!("cases/subtargets.mir");
const CASES: [&str; 5] = [OPERANDS, PHYSICAL, VIRTUAL, SYNTAX, SUBTARGETS];

fn diagnose(text: &str, assumptions: &Assumptions) -> (Sources, Vec<Diagnostic>) {
    let mut sources = Sources::default();
    let (names, verifier) = (Names::new(&TOY), Verifier::new(&TOY));
    let module = match Module::parse(text, sources.add("case.mir", text)) {
        Ok(module) => module,
        Err(error) => return (sources, vec![error]),
    };
    let diagnostics = module.functions().iter().flat_map(|text| match text.resolve(&names) {
        Ok(function) => {
            let assumptions = function.assumptions(&module.machines()).overruled_by(assumptions);
            let problems = verifier.verify(&function, &assumptions);
            problems.into_iter().map(|problem| function.diagnostic(problem)).collect()
        }
        Err(errors) => errors,
    });
    let mut diagnostics: Vec<_> = diagnostics.collect();
    names.suggest(&mut diagnostics, &sources);
    (sources, diagnostics)
}

#[track_caller]
fn check_assuming(text: &str, assumptions: &Assumptions) {
    let (sources, diagnostics) = diagnose(text, assumptions);
    let mut expected: Vec<_> = (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| {
            let start = line.find(" error ").or_else(|| line.find(" warning "))?;
            Some((number, line[start..].trim().split_once(": ")?))
        })
        .collect();
    let mut surprises = String::new();
    for it in &diagnostics {
        let said = format!("{} {}", it.message, it.help.join(" "));
        let found = expected.iter().position(|&(line, (title, words))| {
            line == sources.locate(it.span.unwrap()).line
                && title == format!("{} {}", it.severity, it.code)
                && said.contains(words)
        });
        match found {
            Some(position) => drop(expected.remove(position)),
            None => surprises += &(it.render(&sources, Color::Never) + "\n"),
        }
    }
    assert!(
        surprises.is_empty() && expected.is_empty(),
        "{surprises}\nnot reported: {expected:#?}"
    );
}

#[track_caller]
fn check(text: &str) {
    check_assuming(text, &Assumptions { lenient: true, ..Assumptions::default() });
}

#[test]
fn operands() {
    check(OPERANDS);
}

#[test]
fn physical_registers() {
    check(PHYSICAL);
}

#[test]
fn virtual_registers() {
    check(VIRTUAL);
}

#[test]
fn syntax() {
    check(SYNTAX);
    check("define void @f() { ; error mir-syntax: expected a field");
    check("body: | # error mir-syntax: has no `name`");
    check("{ name: f } # error mir-syntax: on lines of their own");
    let (_, errors) = diagnose("# Old line ends.\rname: f\r", &Assumptions::default());
    assert_eq!(errors[0].message, "this line ends in a carriage return alone");
    check("name: f\nframeInfo:\n  a: 1\n\tb: 2 # error mir-syntax: with a tab");
    check("");
}

#[test]
fn what_llvm_overlooks_is_an_error_unless_lenient() {
    for case in [OPERANDS, PHYSICAL, VIRTUAL] {
        let strict = |line: &str| match line.contains("repeated-") || line.contains("fine if") {
            true => format!("{line}\n"),
            false => format!("{}\n", line.replace("; warning ", "; error ")),
        };
        check_assuming(&case.lines().map(strict).collect::<String>(), &Assumptions::default());
    }
}

#[test]
fn a_file_settles_conditions() {
    check(SUBTARGETS);
}

#[test]
fn only_what_holds_for_every_run_line_counts() {
    let function = "name: f\nbody: |\n  bb.0:\n    $r0 = LOAD $p1";
    let short = "# RUN: llc -mtriple toy32 %s\n";
    check(&format!("{short}{function} ; error wrong-class: P1"));
    check(&format!("{short}# RUN: llc -mtriple=toy64 %s\n{function}"));
    check(&format!("# RUN: llc -mtriple=toy32 -march=toy64 %s\n{function}"));
    let ir = "--- |\n  target triple = \"toy32\"\n---\n";
    check(&format!("{ir}{function} ; error wrong-class: P1"));
    check(&format!("# RUN: llc -mtriple=toy64 %s\n{ir}{function}"));
}

#[test]
fn many_registers_are_traced_at_once() {
    let lines = |line: fn(usize) -> String| (0..300).map(line).collect::<String>();
    let defs = lines(|n| format!("    %{n}:word = LI 0\n"));
    let blocks = lines(|n| {
        format!("  bb.{}:\n    USE {}%{n}\n", n + 1, if n % 97 == 0 { "killed " } else { "" })
    });
    let reads = lines(|n| {
        format!(
            "    USE %{n}{}\n",
            if n % 97 == 0 { " ; error killed-register: killed" } else { "" }
        )
    });
    check(&format!(
        "name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n{defs}{blocks}  bb.999:\n{reads}"
    ));
}

#[test]
fn only_the_first_unknown_names_get_suggestions() {
    let text = format!("name: f\nbody: |\n  bb.0:\n{}", "    USE $flag\n".repeat(100));
    let (_, errors) = diagnose(&text, &Assumptions::default());
    assert_eq!((errors.len(), errors.iter().filter(|it| !it.help.is_empty()).count()), (100, 20));
}

#[test]
fn assumptions_settle_what_is_reserved() {
    let function =
        |body: &str| format!("name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    {body}");
    let assuming = |condition: &str, holds| Assumptions {
        conditions: [(condition.to_owned(), holds)].into(),
        ..Assumptions::default()
    };
    check_assuming(&function("USE $r6"), &assuming("frame_pointer", true));
    check_assuming(
        &function("USE $r6 ; error undefined-register: R6"),
        &assuming("frame_pointer", false),
    );
    check_assuming(
        &function("$r0 = LOAD undef $p1 ; error wrong-class: P1"),
        &assuming("long_pointers", false),
    );

    let budget = Assumptions {
        budgets: vec![(TOY.find_class("Word").unwrap(), 3)],
        ..Assumptions::default()
    };
    check_assuming(&function("USE $r2 ; error undefined-register: R2"), &budget);
    check_assuming(
        &function("USE $r3, undef renamable $p2 ; error undefined-register: R3"),
        &budget,
    );
    check_assuming(&function("USE $p1 ; warning undefined-register: only 3 of Word"), &budget);
}

#[test]
fn the_way_that_a_file_is_saved_does_not_matter() {
    for case in CASES {
        check(&case.replace('\n', "\r\n"));
        check(&case.replace('\n', " \t\n").replace(", $", ",\t$").replace(" = ", "\t=\t"));
        check(&case.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t"));
        check(case.trim_end().trim_end_matches("\n..."));
    }
}

#[test]
fn damaged_text_is_diagnosed_without_a_panic() {
    const SCRAPS: [&str; 20] = [
        "{", "}", "[", "]", "(", ")", "\"", "'", "/*", ":", ",", "=", "%", "$", ".", "-", "\n",
        "#", "é", "\n---",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for case in CASES.into_iter().cycle().take(400) {
        let mut text = case.to_owned();
        for _ in 0..rng.usize(1..8) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.ceil_char_boundary(start + rng.usize(..6));
            text.replace_range(start..end, rng.choice(SCRAPS).unwrap());
        }
        let (sources, diagnostics) = diagnose(&text, &Assumptions::default());
        assert!(!diagnostics.is_empty());
        for span in diagnostics.iter().map(|it| it.span.unwrap()) {
            assert!(sources[span.file].text.get(span.range()).is_some(), "{text}");
        }
    }
}
