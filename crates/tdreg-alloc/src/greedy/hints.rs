//! The registers that would make a piece's copies needless.

use std::cmp::Reverse;

use tdreg_runtime::{IndexId, RegId};

use super::Greedy;
use super::piece::PieceId;
use crate::analysis::{AccessId, Partner};

/// How many hints are worth a try.
const MOST_HINTS: usize = 8;

/// A register, and how often the copies run that it would save.
pub(super) type Hint = (RegId, u64);

/// The registers to try: the hints, and then the others of `order`.
pub(super) fn candidates(hints: &[Hint], order: &[RegId]) -> impl Iterator<Item = RegId> + Clone {
    let hinted = hints.iter().map(|&(reg, _)| reg);
    let others = order.iter().copied().filter(|&reg| hints.iter().all(|hint| hint.0 != reg));
    hinted.chain(others)
}

impl Greedy<'_> {
    /// The piece's hints, best first.
    pub(super) fn hints(&self, id: PieceId) -> Vec<Hint> {
        let piece = &self.pieces[id];
        let class = self.program.class(piece.value);
        let copies = piece.accesses.iter().filter_map(|&access| {
            let (part, partner) = self.program.accesses[access].copy?;
            let reg = match (self.partner_reg(partner)?, part) {
                (reg, None) => reg,
                (reg, Some(index)) => self.program.info.matching_super_reg(reg, index, class.id)?,
            };
            Some((reg, self.program.frequency(access)))
        });
        let neighbours = self.neighbours(id).filter_map(|access| Some((self.reg_at(access)?, 0)));
        let mut hints = Vec::from_iter(copies.chain(neighbours));
        hints.retain(|&(reg, _)| class.allowed.contains(reg));
        hints.sort_unstable();
        hints.dedup_by(|next, last| {
            last.1 += if next.0 == last.0 { next.1 } else { 0 };
            next.0 == last.0
        });
        hints.sort_by_key(|&(_, saved)| Reverse(saved));
        hints.truncate(MOST_HINTS);
        hints
    }

    /// Moves each piece to a better hint that has come free, or that was not known in its turn.
    pub(super) fn follow_hints(&mut self) {
        for id in 0..self.pieces.len() {
            let Some(current) = self.pieces[id].reg else { continue };
            let hints = self.hints(id);
            if hints.first().is_none_or(|&(best, saved)| best == current || saved == 0) {
                continue;
            }
            let saved_now = hints.iter().find(|hint| hint.0 == current).map_or(0, |hint| hint.1);
            self.unassign(id);
            let mut better = hints.iter().filter(|hint| hint.1 > saved_now).map(|hint| hint.0);
            let free = better.find(|&reg| self.matrix.is_free(&self.pieces[id], reg));
            self.assign(id, free.unwrap_or(current));
        }
    }

    /// The value's accesses just before and after the piece's.
    fn neighbours(&self, id: PieceId) -> impl Iterator<Item = AccessId> {
        let piece = &self.pieces[id];
        let all = &self.program.values[piece.value].accesses;
        let beside = |end: Option<&AccessId>, step| {
            all.get(all.binary_search(end?).ok()?.checked_add_signed(step)?).copied()
        };
        beside(piece.accesses.first(), -1).into_iter().chain(beside(piece.accesses.last(), 1))
    }

    fn partner_reg(&self, partner: Partner) -> Option<RegId> {
        let part = |reg, index: Option<IndexId>| match index {
            Some(index) => self.program.info.sub_reg(reg, index),
            None => Some(reg),
        };
        match partner {
            Partner::Fixed(reg) => Some(reg),
            Partner::Access(access, index) => part(self.reg_at(access)?, index),
        }
    }

    fn reg_at(&self, access: AccessId) -> Option<RegId> {
        self.pieces[self.owners[access]?].reg
    }
}
