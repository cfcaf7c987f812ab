//! Files that have been edited into something wrong.

use serde_json::{Value, json};
use tdreg_tables::Flat;

use crate::{FORMAT_1, format_1, load, write};

/// The pointer to the entry of `list` that has this name.
fn entry(list: &str, name: &str) -> String {
    let position = format_1()[list].as_array().unwrap().iter().position(|it| it["name"] == name);
    format!("/{list}/{}", position.unwrap())
}

/// Asserts that `value` at `pointer` gives an error with `words`, which points at the value.
#[track_caller]
fn refused(pointer: &str, value: Value, words: &str) {
    let mut json = format_1();
    *json.pointer_mut(pointer).unwrap() = value.clone();
    let (message, place) = load(&json.to_string()).unwrap_err();
    assert!(message.contains(words), "{message}");
    assert_eq!(place, value.to_string());
}

#[test]
fn wrong_values() {
    refused("/format", json!(2), "format 2");
    refused("/registers", json!({}), "expected a list");
    refused("/registers/0", json!({}), "`name` is missing");
    refused("/registers/0/encoding", json!(65536), "from 0 to 65535");
    refused("/registers/0/constant", json!("yes"), "`true` or `false`");
    refused("/classes/0/lane_mask", json!("12"), "lane mask");
}

#[test]
fn dangling_and_doubled_names() {
    refused("/classes/0/order/0", json!("R9"), "no register is named `R9`");
    refused("/registers/0/units/0", json!(99), "no unit 99");
    refused(&(entry("registers", "R1") + "/name"), json!("R0"), "a second register");
    refused("/callee_saved/0/preserved", json!(["R2", "R3", "R2"]), "twice");
    refused("/reserved/1", json!({"when": null, "registers": []}), "same `when`");
}

#[test]
fn ragged_lists() {
    refused("/classes/0/size", json!([32]), "a value per mode");
    refused("/sub_reg_indices/0/offset", json!([0, 0, 0]), "a value per mode");
    refused("/registers/1/dwarf", json!([]), "flavours");
    refused("/registers/0/unit_lane_masks", json!([]), "one lane mask for each");
    refused("/hw_modes", json!(["Big", "Default"]), "must be `Default`");
}

#[test]
fn entries_that_contradict_each_other() {
    let (pair, low) = (entry("registers", "R0_R1"), entry("classes", "Low"));
    let mut units = format_1().pointer(&format!("{pair}/units")).unwrap().clone();
    units.as_array_mut().unwrap().reverse();
    refused(&format!("{pair}/units"), units, "ascending");
    refused(&(entry("registers", "H0") + "/sub_regs"), json!({"half": "H0"}), "fewer parts");
    refused(&format!("{low}/sub_classes"), json!(["Low", "GPR"]), "only members");
    refused(&format!("{low}/sub_classes"), json!([]), "of itself");
    refused(&format!("{low}/alt_orders"), json!([["R3"]]), "only members");
    refused("/units/0/roots", json!(["R3"]), "must list this unit");
    refused(&(entry("instructions", "ADD") + "/operands/1/tied_to"), json!(3), "no such operand");
}

#[test]
fn text_that_is_not_json() {
    let deep = "[".repeat(100_000);
    for text in ["", "{\"é\": é}", "{} {}", &FORMAT_1[..FORMAT_1.len() / 2], &deep] {
        assert!(load(text).unwrap_err().0.contains("not JSON"));
    }
}

#[test]
fn whatever_loads_can_be_used() {
    fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(at, it)| pointers(it, format!("{path}/{at}"), all));
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all));
            }
            _ => {}
        }
        all.push(path);
    }
    let (original, mut all) = (format_1(), Vec::new());
    pointers(&original, String::new(), &mut all);
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..ROUNDS {
        // A value from under the same key elsewhere has the right type, and so gets furthest.
        let shape = |path: &str| path.replace(char::is_numeric, "");
        let target = random.choice(&all).unwrap();
        let alike: Vec<_> = all.iter().filter(|it| shape(it) == shape(target)).collect();
        let mut json = original.clone();
        *json.pointer_mut(target).unwrap() =
            original.pointer(random.choice(alike).unwrap()).unwrap().clone();
        if let Ok(saved) = load(&json.to_string()) {
            accepted += 1;
            Flat::new(&saved.tables);
            assert_eq!(load(&write(&saved.tables)), Ok(saved));
        }
    }
    assert!(0 < accepted && accepted < ROUNDS);
}

const ROUNDS: usize = 200;
