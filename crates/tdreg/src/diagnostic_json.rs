//! Diagnostics as JSON.

use serde_json::{Value, json};
use tdreg_source::{Diagnostic, Sources, Span};

/// The object that `--format json` prints for a diagnostic.
pub fn json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let mut object = located(diagnostic.span, &diagnostic.message, sources);
    let labels = diagnostic.labels.iter().map(|it| located(Some(it.span), &it.message, sources));
    object["severity"] = diagnostic.severity.to_string().into();
    object["code"] = diagnostic.code.into();
    object["notes"] = labels.collect();
    object["help"] = diagnostic.help.clone().into();
    object
}

fn located(span: Option<Span>, message: &str, sources: &Sources) -> Value {
    let place = span.map(|span| sources.locate(span));
    json!({
        "file": place.map(|place| place.path.to_string_lossy()),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "message": message,
    })
}
