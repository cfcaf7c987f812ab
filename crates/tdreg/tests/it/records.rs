//! `tdreg records`. The language is tested in tdreg-tablegen.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn records(text: &str) -> Value {
    let run = Sandbox::new().file("A.td", text).run(&["records", "A.td"]).exits(0);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn equal_inline_records_are_one_and_anonymous_defs_are_not() {
    let all = records(
        "class K<int n>; def U { K a = K<1>; K b = K<1>; K c = K<2>; } def : K<1>; def : K<1>;",
    );
    assert_eq!(all["U"]["a"], all["U"]["b"]);
    assert_ne!(all["U"]["a"], all["U"]["c"]);
    assert_eq!(all["!instanceof"]["K"].as_array().unwrap().len(), 4);
}

#[test]
fn a_record_sees_only_earlier_ones() {
    let all = records(
        r#"class K;
        class Probe { bit has = !exists<K>("Z"); int count = !size(!instances<K>()); }
        def Early : Probe; def Z : K; def Late : Probe;"#,
    );
    let seen = ["Early", "Late"].map(|name| [&all[name]["has"], &all[name]["count"]]);
    assert_eq!(json!(seen), json!([[0, 0], [1, 1]]));
    let forward = "class K;\ndef A { K k = !cast<K>(\"Z\"); }\ndef Z : K;";
    Sandbox::new()
        .file("A.td", forward)
        .run(&["records", "A.td"])
        .exits(1)
        .reports("A.td:2:")
        .reports("`Z`");
}

#[test]
fn fields_bind_late_and_arguments_early() {
    let all = records(
        "class K<int n> { int w = n; int twice = !mul(w, 2); int arg = !mul(n, 2); }
        let w = 8 in { def A : K<1>; def B : K<1> { let w = 5; } }",
    );
    let fields = ["A", "B"].map(|name| ["w", "twice", "arg"].map(|field| &all[name][field]));
    assert_eq!(json!(fields), json!([[8, 16, 2], [5, 10, 2]]));
}

#[test]
fn a_condition_can_fill_a_slice() {
    let all = records(
        "class K<bit wide> { int bank = 3; bits<4> e = 0; let e{2...1} = !cond(wide : bank, true : 0b00); }
        def Z : K<1>;",
    );
    assert_eq!(all["Z"]["e"], json!([0, 1, 1, 0]));
}

#[test]
fn dumps_go_to_standard_error() {
    let run = Sandbox::new().file("A.td", r#"dump "seen";"#).run(&["records", "A.td"]);
    assert!(!run.exits(0).reports("seen").stdout.contains("seen"));
}
