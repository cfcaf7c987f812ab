//! Sequences of indices, kept as a tree so that appending to one takes no copy.

use std::iter::successors;

use tdreg_source::{Result, Span};
use tdreg_tables::IndexId;

use super::indices::Indices;

/// A sequence in [`Spellings`].
pub(super) type SpellingId = usize;

pub(super) struct Spellings(Vec<Spelling>);

#[derive(Default)]
struct Spelling {
    /// The sequence without its last index, and that index.
    shorter: Option<(SpellingId, IndexId)>,
    longer: Vec<(IndexId, SpellingId)>,
    concatenation: Option<IndexId>,
}

impl Spellings {
    pub(super) const EMPTY: SpellingId = 0;

    pub(super) fn new() -> Self {
        Self(vec![Spelling::default()])
    }

    #[inline]
    pub(super) fn append(
        &mut self,
        id: SpellingId,
        index: IndexId,
        steps: &mut usize,
    ) -> SpellingId {
        let new = self.0.len();
        let longer = &mut self.0[id].longer;
        *steps += 4;
        match longer.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(position) => return longer[position].1,
            Err(position) => longer.insert(position, (index, new)),
        }
        // A sequence that is kept costs far more than one that is looked up.
        *steps += 128;
        self.0.push(Spelling { shorter: Some((id, index)), ..Spelling::default() });
        new
    }

    /// The index of a sequence taken together, made for the register at `span` if need be.
    pub(super) fn index(
        &mut self,
        id: SpellingId,
        indices: &mut Indices,
        span: Span,
    ) -> Result<IndexId> {
        if let Some(known) = self.0[id].concatenation {
            return Ok(known);
        }
        let backwards: Vec<_> =
            successors(self.0[id].shorter, |&(id, _)| self.0[id].shorter).collect();
        let mut parts = Vec::new();
        backwards.iter().rev().for_each(|&(_, index)| indices.spell(index, &mut parts));
        Ok(*self.0[id].concatenation.insert(indices.concatenated(&parts, span)?))
    }
}
