//! Estimates how often each block runs, from the depth of the loops around it.

use super::BlockData;
use crate::groups::Groups;

/// How many times a loop is taken to go round.
const TRIP_COUNT: u64 = 4;
/// Deeper loops count as this deep, which keeps sums of frequencies small.
const MAX_DEPTH: u32 = 10;

pub(super) fn estimate_frequencies(blocks: &mut [BlockData]) {
    let tree = SearchTree::of(blocks);
    // Inner loops come first, and each collapses into its header.
    let mut collapsed = Groups::new(blocks.len());
    let mut enclosing_header = vec![None; blocks.len()];
    let mut is_header = vec![false; blocks.len()];
    for &header in tree.preorder.iter().rev() {
        let inner_predecessors = |block: usize| {
            let predecessors = blocks[block].predecessors.iter().map(|it| it.index());
            predecessors.filter(|&it| tree.descends(it, header))
        };
        let mut pending = Vec::from_iter(inner_predecessors(header));
        is_header[header] = !pending.is_empty();
        while let Some(block) = pending.pop() {
            let block = collapsed.leader(block);
            if block != header {
                collapsed.join(block, header);
                enclosing_header[block] = Some(header);
                pending.extend(inner_predecessors(block));
            }
        }
    }
    let mut depths = vec![0; blocks.len()];
    for &block in &tree.preorder {
        depths[block] = enclosing_header[block].map_or(0, |header| depths[header])
            + u32::from(is_header[block]);
        blocks[block].frequency = TRIP_COUNT.pow(depths[block].min(MAX_DEPTH));
    }
}

/// A depth-first search from the entry.
struct SearchTree {
    preorder: Vec<usize>,
    /// For each block that is reached, the positions of itself and its descendants in `preorder`.
    subtrees: Vec<Option<std::ops::Range<usize>>>,
}

impl SearchTree {
    fn of(blocks: &[BlockData]) -> Self {
        let mut tree = Self { preorder: Vec::new(), subtrees: vec![None; blocks.len()] };
        let mut path = Vec::new();
        let mut next = (!blocks.is_empty()).then_some(0);
        loop {
            if let Some(block) = next {
                tree.subtrees[block] = Some(0..0);
                path.push((block, tree.preorder.len(), blocks[block].successors.iter()));
                tree.preorder.push(block);
            }
            let Some((block, position, successors)) = path.last_mut() else { return tree };
            next = successors.map(|it| it.index()).find(|&it| tree.subtrees[it].is_none());
            if next.is_none() {
                tree.subtrees[*block] = Some(*position..tree.preorder.len());
                path.pop();
            }
        }
    }

    fn descends(&self, block: usize, ancestor: usize) -> bool {
        matches!((&self.subtrees[block], &self.subtrees[ancestor]),
            (Some(inner), Some(outer)) if outer.contains(&inner.start))
    }
}
