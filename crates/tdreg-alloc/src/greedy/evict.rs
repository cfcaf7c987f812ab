//! Takes a register away from pieces that deserve it less.

use tdreg_runtime::RegId;

use super::Greedy;
use super::piece::{Piece, PieceId, Stage};

/// A piece that could be split instead evicts no more pieces than this at once,
const MOST_VICTIMS: usize = 12;
/// and none after it was evicted this often itself.
const MOST_EVICTIONS: u32 = 3;
/// Minimal pieces push each other around until they fit, or one was evicted this often.
const MOST_MINIMAL_EVICTIONS: u32 = 64;

/// What an eviction costs. Lower is better, field by field.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Cost {
    /// Grows with each eviction of a minimal victim, so that the next attempt looks elsewhere.
    contention: u32,
    heaviest: f32,
    benefit: u64,
}

impl Cost {
    fn add(&mut self, victim: &Piece<'_>) {
        if victim.stage == Stage::Minimal {
            self.contention += 1 + victim.evictions;
        } else {
            self.heaviest = self.heaviest.max(victim.weight());
            self.benefit += victim.benefit;
        }
    }
}

impl Greedy<'_> {
    /// Frees the cheapest of `candidates` for the piece, if it deserves one.
    pub(super) fn evict_for(
        &mut self,
        id: PieceId,
        candidates: impl Iterator<Item = RegId>,
    ) -> Option<RegId> {
        let piece = &self.pieces[id];
        let limit = match piece.stage {
            Stage::Minimal => MOST_MINIMAL_EVICTIONS,
            Stage::Splittable(_) => MOST_EVICTIONS,
        };
        if piece.evictions >= limit {
            return None;
        }
        let (mut best, mut victims, mut trial) = (None, Vec::new(), Vec::new());
        for reg in candidates.filter(|&reg| self.matrix.survives(piece, reg)) {
            let bound = best.map(|(_, cost)| cost);
            if let Some(cost) = self.eviction_cost(piece, reg, bound, &mut trial) {
                best = Some((reg, cost));
                std::mem::swap(&mut victims, &mut trial);
            }
        }
        for victim in victims {
            self.unassign(victim);
            self.pieces[victim].evictions += 1;
            self.enqueue(victim);
        }
        best.map(|(reg, _)| reg)
    }

    /// Lists the pieces in the way, unless one may not be evicted or their cost reaches `bound`.
    fn eviction_cost(
        &self,
        piece: &Piece<'_>,
        reg: RegId,
        bound: Option<Cost>,
        victims: &mut Vec<PieceId>,
    ) -> Option<Cost> {
        victims.clear();
        let mut cost = Cost::default();
        for occupant in self.matrix.conflicts(piece, reg) {
            let victim = occupant? as PieceId;
            if victims.contains(&victim) {
                continue;
            }
            victims.push(victim);
            cost.add(&self.pieces[victim]);
            let deserved = piece.stage == Stage::Minimal
                || (self.pieces[victim].weight() < piece.weight() && victims.len() <= MOST_VICTIMS);
            if !deserved || bound.is_some_and(|bound| cost >= bound) {
                return None;
            }
        }
        // With nothing in the way, the register was passed over as not worth saving.
        (!victims.is_empty()).then_some(cost)
    }
}
