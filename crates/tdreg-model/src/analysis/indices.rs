//! The sub-register indices, as they grow while registers are analysed.

use std::ops;

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result, Span};
use tdreg_tables::{Id, IndexId, List, PerMode};

use super::names::Names;
use crate::description::{BitRange, WrittenIndex};
use crate::{IndexOrigin, limits};

#[derive(Clone)]
pub(super) struct Index {
    pub name: String,
    pub origin: IndexOrigin,
    /// Its definition, or that of the register that first needed it.
    pub span: Span,
    pub range: PerMode<BitRange>,
    /// The indices that it is the concatenation of, if any are known.
    pub parts: Vec<IndexId>,
    /// Whether no register lists a real one under it.
    pub artificial: bool,
    /// Whether every register that has it is covered by its sub-registers.
    pub covers: bool,
    /// By the position of the inner index.
    compositions: Vec<Option<IndexId>>,
}

impl Index {
    /// The index of part `inner` of this part.
    #[inline]
    pub(super) fn compose(&self, inner: IndexId) -> Option<IndexId> {
        *self.compositions.get(inner.position())?
    }

    /// Pairs of an inner index and its composition with this one, ascending.
    pub(super) fn compositions(&self) -> impl DoubleEndedIterator<Item = (IndexId, IndexId)> {
        let known =
            |(inner, composed): (usize, &Option<_>)| Some((IndexId::at(inner), (*composed)?));
        self.compositions.iter().enumerate().filter_map(known)
    }

    pub(super) fn is_leaf(&self) -> bool {
        self.compositions.is_empty()
    }
}

#[derive(Clone, Default)]
pub(super) struct Indices {
    pub list: List<IndexId, Index>,
    by_parts: FxHashMap<Vec<IndexId>, IndexId>,
    names: Names,
}

impl Indices {
    pub(super) fn new(written: &List<IndexId, WrittenIndex>) -> Result<Self> {
        let mut indices = Self::default();
        for index in written {
            let origin = IndexOrigin::Written(index.span);
            let id = indices.push(index.name.clone(), origin, index.range.clone(), index.span)?;
            indices.list[id].parts.clone_from(&index.parts);
        }
        for (id, index) in written.entries() {
            let Some((outer, inner)) = index.composed_of else { continue };
            if let Some(other) = indices.add_composition(outer, inner, id) {
                let [outer, inner, first] = [outer, inner, other].map(|id| &written[id].name);
                let message = format!(
                    "`{}` and `{first}` are both composed of `{outer}` and `{inner}`",
                    index.name
                );
                return Err(Diagnostic::error("index-composition", message)
                    .at(index.span)
                    .label(written[other].span, format!("`{first}` is defined here")));
            }
        }
        Ok(indices)
    }

    /// Records that part `inner` of part `outer` is `composed`, unless it is known by another
    /// index, which is then returned.
    pub(super) fn add_composition(
        &mut self,
        outer: IndexId,
        inner: IndexId,
        composed: IndexId,
    ) -> Option<IndexId> {
        for mode in self[composed].range.ids() {
            if self[composed].range[mode].offset.is_none()
                && let Some(start) = self[outer].range[mode].offset
                && let part @ BitRange { offset: Some(offset), .. } = self[inner].range[mode]
            {
                let offset = BitRange::known(i64::from(start) + i64::from(offset));
                self.list[composed].range[mode] = BitRange { offset, size: part.size };
            }
        }
        let row = &mut self.list[outer].compositions;
        if row.len() <= inner.position() {
            row.resize(inner.position() + 1, None);
        }
        Some(*row[inner.position()].get_or_insert(composed)).filter(|&first| first != composed)
    }

    /// The index of part `inner` of part `outer`, made for the register at `span` if need be.
    pub(super) fn composed(
        &mut self,
        outer: IndexId,
        inner: IndexId,
        span: Span,
    ) -> Result<IndexId> {
        if let Some(composed) = self[outer].compose(inner) {
            return Ok(composed);
        }
        let name = format!("{}_then_{}", self[outer].name, self[inner].name);
        let unknown = vec![BitRange::default(); self[outer].range.len()].into();
        let composed = self.push(name, IndexOrigin::Composed { outer, inner }, unknown, span)?;
        self.add_composition(outer, inner, composed);
        Ok(composed)
    }

    /// The index of `parts` together, made for the register at `span` if need be.
    pub(super) fn concatenated(&mut self, parts: &[IndexId], span: Span) -> Result<IndexId> {
        if let Some(&whole) = self.by_parts.get(parts) {
            return Ok(whole);
        }
        let name = parts.iter().map(|&part| &*self[part].name).collect::<Vec<_>>().join("_");
        let in_mode = |mode| joined(parts.iter().map(|&part| self[part].range[mode]).collect());
        let range = self[parts[0]].range.ids().map(in_mode).collect();
        let whole = self.push(name, IndexOrigin::Concatenated(parts.to_vec()), range, span)?;
        self.list[whole].parts = parts.to_vec();
        self.by_parts.insert(parts.to_vec(), whole);
        Ok(whole)
    }

    /// Spells every concatenation in parts that have no parts themselves, so that
    /// [`concatenated`](Self::concatenated) finds it.
    pub(super) fn flatten_concatenations(&mut self) -> Result<()> {
        let mut flat = vec![false; self.list.len()].into();
        for id in self.list.ids() {
            self.flatten(id, &mut flat, &mut Vec::new())?;
            if !self[id].parts.is_empty() {
                self.by_parts.entry(self[id].parts.clone()).or_insert(id);
            }
        }
        Ok(())
    }

    /// Every index, each before those that it composes into.
    pub(super) fn outermost_first(&self) -> Vec<IndexId> {
        let mut seen: List<IndexId, bool> = vec![false; self.list.len()].into();
        let mut order = Vec::new();
        for id in self.list.ids().rev() {
            self.post_order(id, &mut seen, &mut order);
        }
        order.reverse();
        order
    }

    fn post_order(&self, id: IndexId, seen: &mut List<IndexId, bool>, order: &mut Vec<IndexId>) {
        if !std::mem::replace(&mut seen[id], true) {
            for (_, composed) in self[id].compositions().rev() {
                self.post_order(composed, seen, order);
            }
            order.push(id);
        }
    }

    fn flatten(
        &mut self,
        id: IndexId,
        flat: &mut List<IndexId, bool>,
        path: &mut Vec<IndexId>,
    ) -> Result<()> {
        if flat[id] {
            return Ok(());
        }
        if path.contains(&id) {
            let message = format!("`{}` is among the indices that cover it", self[id].name);
            return Err(Diagnostic::error("index-cycle", message).at(self[id].span));
        }
        path.push(id);
        let mut parts = Vec::new();
        for part in self[id].parts.clone() {
            self.flatten(part, flat, path)?;
            self.spell(part, &mut parts);
            limits::check(
                parts.len(),
                limits::SUB_REG_INDICES,
                "parts of an index",
                self[id].span,
            )?;
        }
        path.pop();
        self.list[id].parts = parts;
        flat[id] = true;
        Ok(())
    }

    /// Appends the parts of `id`, or `id` if it has none.
    pub(super) fn spell(&self, id: IndexId, parts: &mut Vec<IndexId>) {
        match &self[id].parts[..] {
            [] => parts.push(id),
            own => parts.extend_from_slice(own),
        }
    }

    fn push(
        &mut self,
        name: String,
        origin: IndexOrigin,
        range: PerMode<BitRange>,
        span: Span,
    ) -> Result<IndexId> {
        limits::check(self.list.len() + 1, limits::SUB_REG_INDICES, "sub-register indices", span)?;
        Ok(self.list.push(Index {
            name: self.names.take(name, span)?,
            origin,
            span,
            range,
            parts: Vec::new(),
            artificial: true,
            covers: true,
            compositions: Vec::new(),
        }))
    }
}

impl ops::Index<IndexId> for Indices {
    type Output = Index;

    fn index(&self, id: IndexId) -> &Index {
        &self.list[id]
    }
}

/// The range of `parts` together. It has an offset only if each part follows the one before.
fn joined(parts: Vec<BitRange>) -> BitRange {
    let end = |part: &BitRange| part.offset?.checked_add(part.size?);
    let contiguous = parts.is_sorted_by(|a, b| b.offset.is_some() && end(a) == b.offset);
    let size = parts.iter().map(|part| part.size.map(i64::from)).sum::<Option<i64>>();
    BitRange {
        offset: parts[0].offset.filter(|_| contiguous),
        size: size.and_then(BitRange::known),
    }
}
