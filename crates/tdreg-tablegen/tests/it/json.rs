//! The format of `llvm-tblgen --dump-json`.

use serde_json::json;

use crate::read;

#[test]
fn every_kind_of_value_has_its_form() {
    let text = "def op; class Unused; class K { bits<1> rd; bit flag; field bits<4> I = {!not(flag), flag, rd, 1}; }
                multiclass M { def x : K { dag d = (op:$n \"a\\n\":$s, -1); } }
                defm X : M;";
    let bytes = read(text, |records| {
        let mut bytes = Vec::new();
        records.write_json(&mut bytes).map(|()| bytes)
    });
    let dump: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    let op = json!({"def": "op", "kind": "def", "printable": "op"});
    assert_eq!(dump["!instanceof"], json!({"K": ["Xx"], "Unused": []}));
    assert_eq!(
        dump["Xx"],
        json!({
            "!anonymous": false, "!fields": ["I"], "!locs": ["main.td:2", "main.td:3"], "!name": "Xx", "!superclasses": ["K"],
            "I": [
                1,
                {"index": 0, "kind": "varbit", "printable": "rd{0}", "var": "rd"},
                {"kind": "var", "printable": "flag", "var": "flag"},
                {"kind": "complex", "printable": "!cast<bit>(!not(flag))"},
            ],
            "d": {"args": [["a\n", "s"], [-1, null]], "kind": "dag", "name": "n", "operator": op, "printable": "(op:$n \"a\n\":$s, -1)"},
            "flag": null, "rd": [null],
        })
    );
}
