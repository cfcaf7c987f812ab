//! Spill rules.

use crate::{FILE, refuses, tables, tables_of, with_prelude};

const BASE: &str = r#"
    include "tdreg/Spills.td"
    def A : R; def G : RC<i32, (add A)>;
    foreach name = ["ST1", "ST2", "LD"] in def "" # name : Instruction;
"#;

#[test]
fn rules_keep_their_order_across_includes() {
    let rule = |store| format!("def : Spill<G, ({store} $value, $slot), (LD $value, $slot)>;");
    let files = with_prelude(&format!("{BASE} include \"first.td\" {}", rule("ST2")));
    let rules = tables_of(FILE, &files.with("first.td", rule("ST1"))).spills.rules;
    assert!(rules.iter().map(|rule| &rule.store.opcode).eq(["ST1", "ST2"]));
}

#[test]
fn a_rule_can_have_an_anonymous_class() {
    let rule = "def B : R; def : Spill<RC<i32, (add B)>, (ST1 $value, $slot), (LD $value, $slot)>;";
    let tables = tables(&format!("{BASE}{rule}"));
    assert_eq!(tables.classes[tables.spills.rules[0].class].name, "anonymous_1000");
}

#[test]
fn a_misspelt_role_is_no_missing_register() {
    let rule = r#"def : Spill<G, (ST1 $value, $slot, "A":$implict), (LD $value, $slot)>; // here"#;
    refuses(&format!("{BASE}{rule}"), "operand 2 means nothing");
}
