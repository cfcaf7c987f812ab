//! Saving and loading tables.
//!
//! `format-1.json` was written by the first release. It is never regenerated: it stands for the
//! files that users have saved.

mod damage;

use serde_json::Value;
use tdreg_json::Saved;
use tdreg_model::{Instructions, Options};
use tdreg_source::{Memory, Sources};
use tdreg_tables::Tables;

const FORMAT_1: &str = include_str!("format-1.json");

fn compile() -> Tables {
    let files = Memory::default().with("Toy.td", include_str!("Toy.td"));
    let options = Options { instructions: Instructions::All, ..Options::new("Toy.td") };
    tdreg_model::compile(&options, &files, &mut Sources::default()).unwrap().tables
}

fn write(tables: &Tables) -> String {
    let mut json = Vec::new();
    tdreg_json::write(tables, &mut json).unwrap();
    String::from_utf8(json).unwrap()
}

/// The tables, or the error's message and the text that it points at.
fn load(json: &str) -> Result<Saved, (String, String)> {
    let mut sources = Sources::default();
    let file = sources.add("toy.json", json);
    tdreg_json::load(&sources, file).map_err(|error| {
        error.render(&sources, tdreg_source::Color::Never);
        (error.message.clone(), sources.text(error.span.unwrap()).to_owned())
    })
}

fn format_1() -> Value {
    serde_json::from_str(FORMAT_1).unwrap()
}

#[test]
fn a_round_trip_is_exact() {
    let mut tables = compile();
    assert_eq!(load(&write(&tables)), Ok(Saved { tables: tables.clone(), core_only: false }));
    tables.instructions = None;
    assert_eq!(load(&write(&tables)).unwrap().tables, tables);
}

#[test]
fn every_value_in_format_1_keeps_its_key_and_meaning() {
    fn is_within(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), _) => old.iter().all(|(key, old)| is_within(old, &new[key])),
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
            }
            _ => old == new,
        }
    }
    let rewritten = write(&load(FORMAT_1).unwrap().tables);
    assert!(is_within(&format_1(), &serde_json::from_str(&rewritten).unwrap()));
}

#[test]
fn layout_and_unknown_keys_and_the_order_of_sets_do_not_matter() {
    let mut json = format_1();
    json["registers"][0]["colour"] = "red".into();
    json["callee_saved"][0]["preserved"].as_array_mut().unwrap().reverse();
    json["reserved"].as_array_mut().unwrap().reverse();
    assert_eq!(load(&format!("{json:#}").replace('\n', "\r\n")), load(FORMAT_1));
}

#[test]
fn a_file_with_only_the_core_keys_opens() {
    let core = [
        ("", "target hw_modes registers sub_reg_indices classes units pressure_sets callee_saved"),
        (
            "registers",
            "name encoding dwarf cost_per_use constant artificial covered_by_sub_regs \
            sub_regs units unit_lane_masks",
        ),
        ("sub_reg_indices", "name lane_mask offset size"),
        (
            "classes",
            "name order alt_orders size spill_size spill_align value_types allocatable \
            allocation_priority copy_cost lane_mask sub_classes sub_class_with_sub_reg sub_reg_class \
            weight weight_limit pressure_sets",
        ),
    ];
    let mut json = format_1();
    for (list, keys) in core {
        let objects = match list {
            "" => std::slice::from_mut(&mut json),
            _ => json[list].as_array_mut().unwrap(),
        };
        for object in objects {
            object.as_object_mut().unwrap().retain(|key, _| keys.split(' ').any(|it| it == key));
        }
    }
    let mut tables = Tables { instructions: None, ..load(FORMAT_1).unwrap().tables };
    tdreg_json::keep_core(&mut tables);
    assert_eq!(load(&json.to_string()), Ok(Saved { tables, core_only: true }));
}
