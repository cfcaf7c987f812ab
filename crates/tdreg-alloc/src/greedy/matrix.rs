//! Which piece has each register unit at each point.

use tdreg_runtime::{LaneMask, RegId, UnitId};

use super::piece::{Piece, PieceId};
use super::spans::SpanMap;
use crate::analysis::{Program, UnitSet};
use crate::point::{Point, Span, within};

pub(super) struct Matrix<'p> {
    program: &'p Program<'p>,
    units: Vec<SpanMap<Occupant>>,
    /// The callee-saved units that nothing has used yet.
    unsaved: UnitSet,
}

/// A piece, or else a physical register of the function.
pub(super) type Occupant = Option<u32>;

impl<'p> Matrix<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        let info = program.info;
        let units = info.all_units().map(|unit| {
            let (mut map, fixed) = (SpanMap::new(), program.fixed.spans(unit));
            let mut regs = info.unit_roots(unit).flat_map(|root| info.aliases(root));
            // Flags are written all the time, and are in no value's way.
            if !fixed.is_empty() && regs.any(|reg| info.is_in_allocatable_class(reg)) {
                fixed.iter().for_each(|&span| map.insert(span, None));
            }
            map
        });
        Self { program, units: units.collect(), unsaved: program.classes.callee_saved.clone() }
    }

    pub fn insert(&mut self, id: PieceId, piece: &Piece<'_>, reg: RegId) {
        for (unit, span) in footprint(self.program, piece, reg) {
            self.units[unit.position()].insert(span, Some(id as u32));
            self.unsaved.remove(unit);
        }
    }

    pub fn remove(&mut self, piece: &Piece<'_>, reg: RegId) {
        for (unit, span) in footprint(self.program, piece, reg) {
            self.units[unit.position()].remove(span);
        }
    }

    /// Whether using `reg` would make the function save one more register.
    pub fn needs_saving(&self, reg: RegId) -> bool {
        self.program.info.units(reg).any(|unit| self.unsaved.contains(unit))
    }

    /// Whether `reg` keeps its value across the calls in `piece`.
    pub fn survives(&self, piece: &Piece<'_>, reg: RegId) -> bool {
        piece.masks.iter().all(|&mask| self.program.fixed.masks[mask].preserved.contains(reg))
    }

    pub fn is_free(&self, piece: &Piece<'_>, reg: RegId) -> bool {
        self.survives(piece, reg) && self.conflicts(piece, reg).next().is_none()
    }

    /// What `piece` would meet in `reg`, with repetitions.
    pub fn conflicts(&self, piece: &Piece<'_>, reg: RegId) -> impl Iterator<Item = Occupant> {
        footprint(self.program, piece, reg).flat_map(|(unit, span)| {
            let later = self.units[unit.position()].after(span.start);
            later
                .take_while(move |(taken, _)| taken.start < span.end)
                .map(|&(_, occupant)| occupant)
        })
    }

    /// Tells of spans whether all of `reg` is free throughout. They must be asked for in order.
    pub fn scan(&self, reg: RegId) -> impl FnMut(Span) -> bool {
        let mut obstacle = Span::default();
        move |span| {
            if obstacle.end <= span.start {
                obstacle = self.next_obstacle(reg, span.start).unwrap_or(Point::END.to(Point::END));
            }
            span.is_empty() || span.end <= obstacle.start
        }
    }

    /// The first span that ends after `point` in which a part of `reg` is taken or destroyed.
    fn next_obstacle(&self, reg: RegId, point: Point) -> Option<Span> {
        let units = self.program.info.units(reg);
        let taken =
            units.filter_map(|unit| Some(self.units[unit.position()].after(point).next()?.0));
        let masks = self.program.fixed.masks.iter().filter(|mask| !mask.preserved.contains(reg));
        let calls = masks.filter_map(|mask| within(&mask.calls, point.to(Point::END)).next());
        taken.chain(calls.copied()).min()
    }
}

/// The units of `reg` that `piece` needs, and when.
fn footprint(
    program: &Program<'_>,
    piece: &Piece<'_>,
    reg: RegId,
) -> impl Iterator<Item = (UnitId, Span)> {
    let whole = program.class(piece.value).lanes;
    program.info.unit_lanes(reg).flat_map(move |(unit, lanes)| {
        // A unit that holds none of the class's lanes goes with all of them.
        let lanes = if lanes.intersects(whole) { lanes } else { LaneMask::ALL };
        let live = piece.range.iter().filter(move |segment| segment.lanes.intersects(lanes));
        live.map(move |segment| (unit, segment.span))
    })
}
