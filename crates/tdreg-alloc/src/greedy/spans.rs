//! A sorted map of spans that do not overlap.

use crate::point::{Point, Span};

/// A leaf is halved when it outgrows this.
const LEAF_SIZE: usize = 64;

/// Two levels of sorted vectors. The allocator spends most of its time looking spans up, which
/// takes two binary searches here.
pub(super) struct SpanMap<T> {
    /// For each leaf but the last, a point that none of its spans ends after, and all later ones do.
    bounds: Vec<Point>,
    leaves: Vec<Vec<(Span, T)>>,
}

impl<T: Copy> SpanMap<T> {
    pub fn new() -> Self {
        Self { bounds: Vec::new(), leaves: Vec::new() }
    }

    /// The spans that end after `point`, in order.
    pub fn after(&self, point: Point) -> impl Iterator<Item = &(Span, T)> {
        let mut leaves = self.leaves[self.leaf_for(point)..].iter();
        let first = leaves.next().map_or(&[][..], Vec::as_slice);
        first[first.partition_point(|it| it.0.end <= point)..].iter().chain(leaves.flatten())
    }

    pub fn insert(&mut self, span: Span, value: T) {
        let number = self.leaf_for(span.end);
        if self.leaves.is_empty() {
            self.leaves.push(Vec::with_capacity(LEAF_SIZE + 1));
        }
        let leaf = &mut self.leaves[number];
        leaf.insert(leaf.partition_point(|it| it.0.end < span.end), (span, value));
        if leaf.len() > LEAF_SIZE {
            let mut later = Vec::with_capacity(LEAF_SIZE + 1);
            later.extend(leaf.drain(LEAF_SIZE / 2..));
            self.bounds.insert(number, leaf[leaf.len() - 1].0.end);
            self.leaves.insert(number + 1, later);
        }
    }

    /// Removes a span that was inserted.
    pub fn remove(&mut self, span: Span) {
        let number = self.leaf_for(span.end);
        let leaf = &mut self.leaves[number];
        leaf.remove(leaf.partition_point(|it| it.0.end < span.end));
        if leaf.is_empty() && number < self.bounds.len() {
            self.bounds.remove(number);
            self.leaves.remove(number);
        }
    }

    fn leaf_for(&self, end: Point) -> usize {
        self.bounds.partition_point(|&bound| bound < end)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn agrees_with_a_sorted_set() {
        let (mut map, mut rows) = (SpanMap::new(), BTreeSet::new());
        let mut rng = fastrand::Rng::with_seed(1);
        let span = |row| Point::gap(row).to(Point::gap(row + 1));
        for round in 0..12_000 {
            let (row, is_growing) = (rng.usize(0..600), round / 3000 % 2 == 0);
            if is_growing && rows.insert(row) {
                map.insert(span(row), row);
            } else if !is_growing && rows.remove(&row) {
                map.remove(span(row));
            }
            let from = rng.usize(0..600);
            let found = map.after(Point::gap(from)).map(|it| &it.1);
            assert!(found.take(3).eq(rows.range(from..).take(3)));
        }
    }
}
