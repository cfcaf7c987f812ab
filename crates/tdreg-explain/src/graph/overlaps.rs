//! The registers that overlap one register.

use indexmap::IndexMap;
use tdreg_tables::RegId;

use super::{Dot, FILLS, FOCUS, quote};
use crate::lattice::nearest;
use crate::words::count;
use crate::{Detail, Explainer};

const LEGEND: [&str; 2] = [
    "Arrows lead to direct sub-registers.",
    "Green holds it, pink is part of it, violet shares some of it.",
];
const LAYOUT: &str = "nodesep=0.25, ranksep=0.35";
/// In a brief graph with more registers than this, like registers share a node.
const MOST_NODES: usize = 16;
/// The ranges that one node names.
const MOST_RANGES: usize = 3;

/// How a register overlaps the one that the graph is about. The numbers pick a fill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Overlap {
    Whole = 1,
    Same = 2,
    Part = 3,
    Partial = 4,
}

impl Explainer<'_> {
    /// Every register that overlaps `focus`, and which of them contain which.
    pub fn overlap_graph(&self, focus: RegId) -> String {
        let nodes = self.overlap_nodes(focus);
        let title = format!("Registers that overlap {}", self.register_name(focus));
        let mut dot = Dot::new(&title, LEGEND, LAYOUT);
        for (id, registers) in nodes.iter().enumerate() {
            let overlap = self.overlap(focus, registers[0]);
            let attributes: &[_] = if overlap == Overlap::Same { &[FOCUS] } else { &[] };
            dot.node(id, &self.node_label(registers), FILLS[overlap as usize], attributes);
        }
        let holds_any = |outer: &[RegId], inner: &[RegId]| {
            outer.iter().any(|&whole| inner.iter().any(|&part| self.info.has_sub_reg(whole, part)))
        };
        let holds: Vec<Vec<_>> =
            nodes.iter().map(|a| nodes.iter().map(|b| holds_any(a, b)).collect()).collect();
        let ids: Vec<_> = (0..nodes.len()).collect();
        for &whole in &ids {
            for part in nearest(whole, &ids, |a, b| a != b && holds[a][b]) {
                let index = match (&nodes[whole][..], &nodes[part][..]) {
                    (&[whole], &[part]) => self.info.sub_reg_index(whole, part),
                    _ => None,
                };
                let label = index
                    .map(|it| format!("label={}", quote([&*format!(" {}", self.index_name(it))])));
                dot.edge(whole, part, label.as_deref());
            }
        }
        self.add_alias_edges(&mut dot, &nodes);
        dot.finish()
    }

    /// The aliases of `focus`, one a node or gathered by definition, size and kind of overlap.
    fn overlap_nodes(&self, focus: RegId) -> Vec<Vec<RegId>> {
        let mut aliases: Vec<_> = self.info.aliases(focus).chain([focus]).collect();
        aliases.sort_unstable();
        aliases.dedup();
        if self.detail == Detail::Full || aliases.len() <= MOST_NODES {
            return aliases.into_iter().map(|alias| vec![alias]).collect();
        }
        let mut nodes = IndexMap::<_, Vec<_>>::new();
        for alias in aliases {
            let shape = self.tables.registers[alias].sub_regs.len();
            let likeness = (self.origins.registers[alias].span, shape, self.overlap(focus, alias));
            nodes.entry(likeness).or_default().push(alias);
        }
        nodes.into_values().collect()
    }

    fn overlap(&self, focus: RegId, other: RegId) -> Overlap {
        if other == focus {
            Overlap::Same
        } else if self.info.has_sub_reg(other, focus) {
            Overlap::Whole
        } else if self.info.has_sub_reg(focus, other) {
            Overlap::Part
        } else {
            Overlap::Partial
        }
    }

    fn node_label(&self, registers: &[RegId]) -> Vec<String> {
        let ranges = self.set(registers.iter().copied());
        let mut lines: Vec<_> =
            ranges.iter().take(MOST_RANGES).map(|(range, _)| range.clone()).collect();
        lines.extend((ranges.len() > MOST_RANGES).then(|| "…".to_owned()));
        lines.extend((registers.len() > lines.len()).then(|| count(registers.len(), "register")));
        lines
    }

    /// A dashed line between registers that the description declares to be aliases.
    fn add_alias_edges(&self, dot: &mut Dot, nodes: &[Vec<RegId>]) {
        let node_of = |register| nodes.iter().position(|node| node.contains(&register));
        for unit in &self.tables.units {
            if let [a, b] = unit.roots[..]
                && let Some((a, b)) = node_of(a).zip(node_of(b))
            {
                dot.edge(a, b, Some("label=\" alias\", style=dashed, dir=none, constraint=false"));
            }
        }
    }
}
