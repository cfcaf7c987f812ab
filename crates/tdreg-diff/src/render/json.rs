//! A report for a program.

use serde_json::{Value, json};
use tdreg_source::Color;

use super::line::{Folding, Line};
use crate::Report;
use crate::both::End;
use crate::report::{Impact, Part, Piece, Statement, Tone};

/// The version of the report's format.
const FORMAT: u32 = 1;

impl Report<'_> {
    /// The whole report. Its `edits` are those of [`Diff::to_json`](crate::Diff::to_json).
    pub fn json(&self) -> Value {
        let part = |part| self.part(part).map(statement).collect::<Value>();
        let renumbered = self.renumbered().map(|(table, count)| (table.key(), count));
        let mut report = json!({
            "format": FORMAT,
            "target": self.diff.tables.new.target,
            "same": self.diff.is_empty(),
            "breaking": self.is_breaking(),
        });
        report["written"] = part(Part::Written);
        report["derived"] = part(Part::Derived);
        report["hazards"] = part(Part::Hazard);
        report["renumbered"] = renumbered.collect();
        report["affected"] = self.impacts.iter().map(impact).collect();
        report["edits"] = self.diff.to_json();
        report
    }
}

fn statement(statement: &Statement) -> Value {
    let Statement { topic, names, predicate, place, .. } = statement;
    let toned = |wanted| {
        let lists = predicate.0.iter().filter_map(move |piece| match piece {
            Piece::Names(tone, names) if *tone == wanted => Some(names),
            _ => None,
        });
        lists.flatten().collect::<Vec<_>>()
    };
    let place = place.as_ref().map(|place| {
        let side = if place.end == End::Old { "old" } else { "new" };
        json!({ "side": side, "file": place.path.to_string_lossy(), "lines": place.lines })
    });
    json!({
        "kind": topic.noun.forms().0,
        "names": names,
        "before": toned(Tone::Lost),
        "after": toned(Tone::Gained),
        "place": place,
        "message": Line::default().statement(statement, Folding::Ranges).text(Color::Never),
    })
}

fn impact(impact: &Impact) -> Value {
    let operands = impact.operands.iter();
    let operands =
        operands.map(|it| json!({ "instruction": it.instruction, "operand": it.position }));
    json!({
        "change": if impact.tone == Tone::Lost { "refuses" } else { "accepts" },
        "registers": impact.registers,
        "operands": operands.collect::<Value>(),
    })
}
