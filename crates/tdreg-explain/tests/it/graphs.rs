use std::collections::HashMap;

use tdreg_explain::{Detail, Explainer, Subject};

use crate::ask;

/// Each edge of a graph, with its ends named by the first lines of their labels.
fn edges(dot: &str) -> Vec<String> {
    let nodes = dot.lines().filter_map(|line| line.trim().split_once(" [label=\""));
    let names: HashMap<_, _> =
        nodes.map(|(id, label)| (id, label.split(['\\', '"']).next().unwrap())).collect();
    let ends = dot.lines().filter_map(|line| line.trim().split_once(" -> "));
    ends.map(|(from, to)| [names[from], names[to.split([' ', ';']).next().unwrap()]].join(" > "))
        .collect()
}

fn graph(explainer: &Explainer, name: &str) -> String {
    match explainer.find(name).unwrap().subject {
        Subject::Register(register) => explainer.overlap_graph(register),
        Subject::Class(class) => explainer.class_graph(Some(class)),
        other => panic!("{other:?} has no graph"),
    }
}

#[test]
fn the_lattice_has_direct_edges_and_hides_inferred_classes() {
    let lattice = |detail| edges(&ask("", detail, |explainer| explainer.class_graph(None)));
    assert_eq!(lattice(Detail::Brief), ["All > NoSP", "NoSP > Low"]);
    assert!(lattice(Detail::Full).iter().any(|edge| edge.starts_with("Wide > Wide_with_")));
}

#[test]
fn equal_classes_share_a_box() {
    let more = r#"def Same : RegisterClass<"Toy", [f32], 32, (add Low)>;"#;
    let dot = ask(more, Detail::Brief, |explainer| graph(&explainer, "NoSP"));
    assert_eq!(edges(&dot), ["All > NoSP", "NoSP > Low"]);
    assert!(dot.contains(r"Low\nSame") && !dot.contains("Wide"), "{dot}");
}

#[test]
fn overlaps_lead_from_wholes_to_parts_and_between_aliases() {
    ask("", Detail::Brief, |explainer| {
        let edges = |name| edges(&graph(&explainer, name));
        assert_eq!(edges("H1"), ["H1 > B1", "W1 > H1", "W0_W1 > W1", "W1_W2 > W1"]);
        assert_eq!(edges("FLAGS"), ["CARRY > FLAGS"]);
    });
}

#[test]
fn a_name_stays_text() {
    let more = r#"def "a\"\\&lt;" : RegisterClass<"Toy", [i32], 32, (add CARRY)>;"#;
    let dot = ask(more, Detail::Brief, |explainer| explainer.class_graph(None));
    assert!(dot.contains(r#"[label="a\"\\&amp;lt;\n1 × 32 bits""#), "{dot}");
}
