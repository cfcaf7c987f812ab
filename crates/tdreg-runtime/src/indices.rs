//! Sub-register indices and lanes.

use crate::flat::{Column, Grid, Lists, Names, tables};
use crate::id::ids;
use crate::{Ids, IndexId, LaneMask, ModeId, RegInfo};

tables! {
    pub(crate) struct Indices<'a> {
        names: Names<'a>,
        lanes: Column<'a, u64>,
        covering_lanes: Column<'a, u64>,
        offsets: Column<'a, Option<u16>>,
        sizes: Column<'a, Option<u16>>,
        /// A row for each outer index.
        compositions: Grid<'a>,
        /// The lanes to select, and how far to rotate them left.
        lane_shifts: Lists<'a, (u64, u8)>,
    }
}

/// # Sub-register indices
impl<'a> RegInfo<'a> {
    /// Every sub-register index.
    pub fn indices(&self) -> Ids<IndexId> {
        ids(self.indices.names.len())
    }

    /// The index's name.
    #[inline]
    pub const fn index_name(&self, index: IndexId) -> &'a str {
        self.indices.names.get(index.position())
    }

    /// The index with this name, in any letter case.
    pub fn find_index(&self, name: &str) -> Option<IndexId> {
        self.indices.names.find_in_any_case(name)
    }

    /// The index's first bit, where known. For a given register, see [`Self::sub_reg_bits`].
    #[inline]
    pub fn index_offset(&self, index: IndexId, mode: ModeId) -> Option<u16> {
        self.indices.offsets.get(self.row_in_mode(index.position(), mode))
    }

    /// The index's width in bits, where known.
    #[inline]
    pub fn index_size(&self, index: IndexId, mode: ModeId) -> Option<u16> {
        self.indices.sizes.get(self.row_in_mode(index.position(), mode))
    }

    /// The lanes that the index covers.
    #[inline]
    pub const fn index_lanes(&self, index: IndexId) -> LaneMask {
        LaneMask(self.indices.lanes.at(index.position()))
    }

    /// The lanes whose registers are wholly covered by their sub-registers.
    #[inline]
    pub const fn covering_lanes(&self) -> LaneMask {
        LaneMask(self.indices.covering_lanes.at(0))
    }

    /// The index of part `inner` of part `outer`.
    #[inline]
    pub fn compose(&self, outer: IndexId, inner: IndexId) -> Option<IndexId> {
        self.indices.compositions.id(outer.position(), inner)
    }

    /// The index that gives `composed` when it is applied after `outer`.
    pub fn decompose(&self, outer: IndexId, composed: IndexId) -> Option<IndexId> {
        self.indices().find(|&inner| self.compose(outer, inner) == Some(composed))
    }

    /// The lanes of a whole register that are `lanes` of its part `index`.
    #[inline]
    pub fn compose_lanes(&self, index: IndexId, lanes: LaneMask) -> LaneMask {
        let shifts = self.indices.lane_shifts.get(index.position());
        LaneMask(shifts.fold(0, |all, (mask, by)| all | (lanes.0 & mask).rotate_left(by.into())))
    }

    /// The lanes of part `index` that are among `lanes` of the whole register.
    #[inline]
    pub fn decompose_lanes(&self, index: IndexId, lanes: LaneMask) -> LaneMask {
        let inside = lanes.0 & self.index_lanes(index).0;
        let shifts = self.indices.lane_shifts.get(index.position());
        LaneMask(shifts.fold(0, |all, (_, by)| all | inside.rotate_right(by.into())))
    }
}
