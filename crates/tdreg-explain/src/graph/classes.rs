//! The lattice of classes.

use std::collections::BTreeSet;

use tdreg_tables::ClassId;

use super::{Dot, FILLS, FOCUS};
use crate::Explainer;

const LEGEND: [&str; 2] =
    ["Arrows lead to direct sub-classes.", "Colour follows size; white is not allocatable."];
/// Names are wide, so ranks run sideways, and unconnected families are packed side by side.
const LAYOUT: &str = "rankdir=LR, nodesep=0.12, ranksep=0.35, pack=16";
/// An inferred class's name is broken into lines of about this length.
const LINE_LENGTH: usize = 28;

impl Explainer<'_> {
    /// The sub-class relation: all of it, or the classes above and below `focus`.
    ///
    /// Classes that are sub-classes of each other share a node. Inferred classes appear only in
    /// [`Detail::Full`](crate::Detail::Full), or as the focus.
    pub fn class_graph(&self, focus: Option<ClassId>) -> String {
        let is_related = |class| {
            focus.is_none_or(|it| {
                self.info.has_sub_class(it, class) || self.info.has_sub_class(class, it)
            })
        };
        let shown = self.info.classes().filter(|&it| self.shows(it) || Some(it) == focus);
        let mut nodes: Vec<Vec<ClassId>> = Vec::new();
        for class in shown.filter(|&class| is_related(class)) {
            match nodes.iter_mut().find(|node| self.are_equal(node[0], class)) {
                Some(node) => node.push(class),
                None => nodes.push(vec![class]),
            }
        }
        let leaders: Vec<_> = nodes.iter().map(|node| node[0]).collect();
        let sizes: BTreeSet<_> = leaders.iter().map(|&class| self.size(class)).collect();
        let mut dot =
            Dot::new(&format!("Register classes of {}", self.tables.target), LEGEND, LAYOUT);
        for node in &nodes {
            let fill = FILLS[sizes.range(..self.size(node[0])).count() % FILLS.len()];
            self.add_class_node(&mut dot, node, fill, focus);
        }
        for &class in &leaders {
            for sub in self.nearest_below(class, &leaders) {
                dot.edge(class.position(), sub.position(), None);
            }
        }
        dot.finish()
    }

    fn add_class_node(
        &self,
        dot: &mut Dot,
        classes: &[ClassId],
        fill: &str,
        focus: Option<ClassId>,
    ) {
        let leader = &self.tables.classes[classes[0]];
        let mut label: Vec<_> =
            classes.iter().flat_map(|&it| break_name(self.class_name(it))).collect();
        label.push(self.shape(leader));
        let is_allocatable = classes.iter().any(|&class| self.info.is_allocatable(class));
        let attributes = [
            leader.inferred.then_some("style=\"rounded,filled,dashed\""),
            focus.filter(|focus| classes.contains(focus)).map(|_| FOCUS),
        ];
        let attributes: Vec<_> = attributes.into_iter().flatten().collect();
        dot.node(
            classes[0].position(),
            &label,
            if is_allocatable { fill } else { "white" },
            &attributes,
        );
    }

    fn size(&self, class: ClassId) -> u32 {
        self.tables.classes[class].layout[self.mode].size
    }
}

/// A name as lines, broken after underscores.
fn break_name(name: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_inclusive('_') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() <= LINE_LENGTH => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
