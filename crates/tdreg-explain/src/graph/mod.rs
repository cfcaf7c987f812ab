//! Answers as graphs, in Graphviz's DOT.

mod classes;
mod overlaps;

use std::fmt::Write;

use tdreg_source::printable;

/// Light fills that stay apart from each other, for black text.
const FILLS: [&str; 8] =
    ["#dbeafe", "#dcfce7", "#fef3c7", "#fce7f3", "#ede9fe", "#cffafe", "#ffedd5", "#ecfccb"];
/// Marks the subject that a graph was asked for.
const FOCUS: &str = "penwidth=3";

/// A graph's text. Nodes are numbers, so that a description's names appear only within quotes.
struct Dot(String);

impl Dot {
    fn new(title: &str, [arrows, colours]: [&str; 2], layout: &str) -> Self {
        let (name, label) = (quote([title]), quote([title, arrows, colours]));
        Self(format!(
            "digraph {name} {{\n  \
             graph [label={label}, labelloc=t, fontname=\"Helvetica\", {layout}];\n  \
             node [shape=box, style=\"rounded,filled\", fontname=\"Helvetica\", fontsize=11, \
             color=\"#475569\"];\n  \
             edge [fontname=\"Helvetica\", fontsize=9, color=\"#64748b\", arrowsize=0.7];\n"
        ))
    }

    fn node(&mut self, id: usize, label: &[String], fill: &str, attributes: &[&str]) {
        let own =
            format!("label={}, fillcolor=\"{fill}\"", quote(label.iter().map(|line| &**line)));
        self.statement(format_args!("n{id} [{}]", [&[&*own], attributes].concat().join(", ")));
    }

    fn edge(&mut self, from: usize, to: usize, attributes: Option<&str>) {
        match attributes {
            Some(attributes) => self.statement(format_args!("n{from} -> n{to} [{attributes}]")),
            None => self.statement(format_args!("n{from} -> n{to}")),
        }
    }

    fn statement(&mut self, statement: std::fmt::Arguments) {
        writeln!(self.0, "  {statement};").expect("a string grows");
    }

    fn finish(self) -> String {
        self.0 + "}\n"
    }
}

/// Lines of text as one DOT string. Graphviz reads escapes and HTML entities in labels.
fn quote<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escape =
        |line| printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}
