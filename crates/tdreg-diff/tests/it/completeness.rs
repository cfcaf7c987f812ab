//! The diff misses nothing: for random edits to random descriptions, it is empty exactly when the
//! JSON tables are equal, and the old tables with its edits are the new ones.
//!
//! `TDREG_DIFF_CASES` sets the number of cases.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};
use tdreg_diff::{Detail, Diff, Report, Scope, apply};
use tdreg_source::Color;

use crate::{read, saved};

const CASES: u64 = 100;

#[test]
fn the_diff_misses_nothing() {
    let cases = std::env::var("TDREG_DIFF_CASES").map_or(CASES, |count| count.parse().unwrap());
    let mut edited = BTreeSet::new();
    let mut same = 0;
    for seed in 0..cases {
        let edits = check(seed);
        same += u64::from(edits.is_empty());
        for (key, edit) in edits {
            edited.extend(edit.as_object().unwrap().keys().map(|kind| format!("{key} {kind}")));
        }
    }
    println!("{same} of {cases} cases leave the tables the same; the others have {edited:#?}");
    assert!((cases / 20..cases * 3 / 4).contains(&same));
    let lists = ["registers", "classes", "units", "pressure_sets", "reserved"];
    let wanted = lists
        .iter()
        .flat_map(|it| ["added", "removed", "changed"].map(|kind| format!("{it} {kind}")));
    let others = ["classes renamed", "classes order", "callee_saved changed", "hw_modes new"];
    for edit in wanted.chain(others.map(String::from)) {
        assert!(edited.contains(&edit), "no case has `{edit}`");
    }
}

/// Checks one case, and gives its edits.
fn check(seed: u64) -> serde_json::Map<String, Value> {
    let mut unedited = Choices::new(seed, Vec::new());
    let old = describe(&mut unedited);
    let mut rng = Rng::with_seed(!seed);
    let edits = (0..rng.usize(1..=4)).map(|_| rng.usize(..unedited.made)).collect();
    let new = describe(&mut Choices::new(seed, edits));
    let case = format!("seed {seed}\n{}", diffy::create_patch(&old, &new));

    let sides = read(&old, &new).unwrap_or_else(|failure| panic!("{failure}\n{case}"));
    let report = Report::new(&sides, Scope::Instructions);
    assert_eq!(report.diff().is_empty(), saved(&sides.old) == saved(&sides.new), "{case}");

    let json: Value = serde_json::from_str(&report.json().to_string()).unwrap();
    assert_eq!(json["edits"] == json!({}), report.diff().is_empty(), "{case}");
    assert!(apply(&sides.old.tables, &json["edits"]).as_ref() == Ok(&sides.new.tables), "{case}");
    let back = Diff::new(&sides.new.tables, &sides.old.tables, Scope::Instructions).to_json();
    assert!(apply(&sides.new.tables, &back).as_ref() == Ok(&sides.old.tables), "{case}");

    let text = report.text(Detail::Folded, Color::Never);
    let tells = text.contains("\nWritten\n") || text.contains("\nDerived\n");
    assert_eq!(tells, !report.diff().is_empty(), "{text}\n{case}");
    json["edits"].as_object().unwrap().clone()
}

#[test]
fn edits_for_other_tables_are_refused() {
    let text = describe(&mut Choices::new(0, Vec::new()));
    let tables = read(&text, &text).unwrap().old.tables;
    for (edits, reason) in [
        (json!({"classes": {"removed": ["Nowhere"]}}), "`classes` has no `Nowhere`"),
        (json!({"classes": {"renamed": {"Nowhere": "X"}}}), "`classes` has no `Nowhere`"),
        (json!({"units": {"added": [{"position": 999, "entry": {}}]}}), "no position 999"),
        (json!({"registers": {"removed": ["R0"]}}), "R0"),
    ] {
        let error = apply(&tables, &edits).unwrap_err();
        assert!(error.code == "diff-misfit" && error.message.contains(reason), "{error}");
    }
}

/// The choices that make a description. An edit makes one of them differently, and since their
/// number is fixed, it leaves the others as they were.
struct Choices {
    rng: Rng,
    edits: Vec<usize>,
    made: usize,
}

impl Choices {
    fn new(seed: u64, edits: Vec<usize>) -> Self {
        Self { rng: Rng::with_seed(seed), edits, made: 0 }
    }

    fn below(&mut self, bound: usize) -> usize {
        let (choice, shift) = (self.rng.usize(..bound), self.rng.usize(1..bound));
        self.made += 1;
        if self.edits.contains(&(self.made - 1)) { (choice + shift) % bound } else { choice }
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn maybe(&mut self, text: String) -> String {
        self.pick(&[text, String::new()])
    }

    /// Some members of `class`, which has at least four.
    fn subset(&mut self, class: &str) -> String {
        let n = 1 + self.below(3);
        let set = format!("({} {class}, {n})", self.pick(&["trunc", "shl", "rotl", "decimate"]));
        self.pick(&[format!("(add {set})"), format!("(rotr {set}, 1)"), set])
    }
}

fn describe(choices: &mut Choices) -> String {
    let parts = [registers, classes, conventions].map(|part| part(choices));
    format!("include \"tdreg/Target.td\"\ninclude \"tdreg/Reserved.td\"\n{}", parts.concat())
}

fn registers(c: &mut Choices) -> String {
    let last = 7 + c.below(3);
    let (special, encoding, dwarf, cost) = (c.below(7), c.below(3), c.below(3), c.below(2));
    let (target, high) = (c.pick(&["Toy", "Play"]), c.pick(&["hi", "upper"]));
    let alias = c.maybe("let Aliases = [R1] in ".into());
    let extra = format!(
        "def {} : Register<\"x\"> {{ let isConstant = {}; }}",
        c.pick(&["A", "Z"]),
        c.below(2)
    );
    let (extra, stride) = (c.maybe(extra), 1 + c.below(2));
    let quads = c.maybe(format!(
        "def {high}2 : SubRegIndex<64, 64>; def lo2 : SubRegIndex<64>;
         def Quads : RegisterTuples<[lo2, {high}2], [(trunc Pairs, 1), (trunc (shl Pairs, 2), 1)]>;
         def Q : RegisterClass<\"\", [v4i32], 128, (add Quads)>;"
    ));
    let (offset, prefix) = (c.pick(&[32, -1]), c.pick(&["r", "x"]));
    format!(
        "def {target} : Target;
         def lo : SubRegIndex<32>;
         def {high} : SubRegIndex<32, {offset}>;
         foreach n = 0...{last} in def R#n : Register<\"{prefix}\"#n> {{
           let HWEncoding = !if(!eq(n, {special}), !add(16, {encoding}), n);
           let DwarfNumbers = [!if(!eq(n, 2), !add(16, {dwarf}), n)];
           let CostPerUse = [!if(!eq(n, 3), {cost}, 0)];
         }}
         {alias}def Flags : Register<\"flags\">;
         {extra}
         def GPR : RegisterClass<\"\", [i32], 32, (sequence \"R%u\", 0, {last})>;
         def Pairs : RegisterTuples<[lo, {high}], [(decimate GPR, {stride}), (decimate (shl GPR, 1), {stride})]>;
         def Wide : RegisterClass<\"\", [i64], 64, (add Pairs)>;
         {quads}\n"
    )
}

fn classes(c: &mut Choices) -> String {
    let mut text = String::new();
    for (n, (base, size)) in [("GPR", 32), ("GPR", 32), ("Wide", 64)].into_iter().enumerate() {
        let (name, kind, members) = (c.pick(&["Few", "Some"]), c.pick(&["i", "f"]), c.subset(base));
        let property = c.pick(&[
            "",
            "let CopyCost = 2;",
            "let isAllocatable = false;",
            "let AllocationPriority = 3;",
            "let AltOrders = [(add)];",
        ]);
        text += &c.maybe(format!(
            "def {name}{n} : RegisterClass<\"\", [{kind}{size}], {size}, {members}> {{ {property} }}\n"
        ));
    }
    let size = c.pick(&[64, 128]);
    text + &c.maybe(format!(
        "def Big : HwMode<\"+big\", []>;
         def Sized : RegisterClass<\"\", [i32], 32, (add Flags)> {{
           let RegInfos = RegInfoByHwMode<[DefaultMode, Big], [RegInfo<32, 32, 32>, RegInfo<{size}, {size}, 64>]>;
         }}\n"
    ))
}

fn conventions(c: &mut Choices) -> String {
    let (saved, kept) = (c.subset("GPR"), c.pick(&["(add)", "(add Flags)"]));
    let mut text =
        format!("def CSR : CalleeSavedRegs<{saved}> {{ let OtherPreserved = {kept}; }}\n");
    for when in ["", "let When = \"small\";", "let When = \"frame\";"] {
        let (register, extent) = (c.below(7), c.pick(&["", "let Extent = Exact;"]));
        text += &c.maybe(format!("def : Reserved<(add R{register})> {{ {when} {extent} }}\n"));
    }
    let (bank, class) = (c.pick(&["GPR", "Wide"]), c.pick(&["GPR", "Wide"]));
    text += &c.maybe(format!("def Bank : RegisterBank<\"bank\", [{bank}]>;\n"));
    text += &c.maybe(format!("def Kind : RegisterCategory<[{bank}]>;\n"));
    text += &c.maybe("// A comment changes nothing.\n".into());
    text + &c.maybe(format!(
        "def MOV : Instruction {{ let OutOperandList = (outs {class}:$d); let InOperandList = (ins); }}\n"
    ))
}
