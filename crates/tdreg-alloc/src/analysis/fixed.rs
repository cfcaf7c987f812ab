//! Where the function's own physical registers and call masks take registers away.

use tdreg_runtime::{RegId, RegInfo, UnitId};
use tdreg_verify::{Block, Flags, Function, Insts, Operand, Reg, RegMask};

use super::{Program, RowKind};
use crate::Options;
use crate::operands::{RegSet, preserved, registers};
use crate::point::{Phase, Point, Span, at};

#[derive(Default)]
pub(crate) struct Fixed {
    units: Vec<Unit>,
    pub masks: Vec<Mask>,
}

#[derive(Clone, Default)]
struct Unit {
    spans: Vec<Span>,
    written: bool,
    /// While the spans are built, backwards: the point up to which it is live.
    live_until: Option<Point>,
}

/// The calls that preserve the same registers.
pub(crate) struct Mask {
    id: RegMask,
    pub preserved: RegSet,
    pub calls: Vec<Span>,
}

impl Fixed {
    pub(super) fn of(
        options: &Options<'_>,
        function: &impl Function,
        program: &Program<'_>,
    ) -> Self {
        let info = options.info;
        let mut fixed = Self { units: vec![Unit::default(); info.unit_count()], masks: Vec::new() };
        let mut opened = Vec::new();
        for block in Block::all(function).rev() {
            let Span { start, end } = program.block(block).span;
            for live in function.successors(block).iter().flat_map(|&it| function.live_ins(it)) {
                let units = info.unit_lanes(live.reg).filter(|unit| unit.1.intersects(live.lanes));
                units.for_each(|(unit, _)| fixed.open(unit, end, &mut opened));
            }
            for row in (start.row()..end.row()).rev() {
                if let RowKind::Insts(insts) = &program.rows[row].kind {
                    fixed.step_over(options, function, row, insts, &mut opened);
                }
            }
            for unit in opened.drain(..) {
                let unit = &mut fixed.units[unit.position()];
                unit.spans.extend(unit.live_until.take().map(|end| start.to(end)));
            }
        }
        for unit in &mut fixed.units {
            Span::join(&mut unit.spans);
        }
        fixed.masks.iter_mut().for_each(|mask| mask.calls.reverse());
        fixed
    }

    /// Where the function's own physical registers have `unit`.
    pub fn spans(&self, unit: UnitId) -> &[Span] {
        &self.units[unit.position()].spans
    }

    /// Whether they have any part of `reg` at `point`.
    pub fn holds(&self, info: &RegInfo<'_>, reg: RegId, point: Point) -> bool {
        info.units(reg).any(|unit| at(self.spans(unit), point).is_some())
    }

    /// Whether any operand writes a part of `reg`.
    pub fn is_written(&self, info: &RegInfo<'_>, reg: RegId) -> bool {
        info.units(reg).any(|unit| self.units[unit.position()].written)
    }

    fn open(&mut self, id: UnitId, end: Point, opened: &mut Vec<UnitId>) {
        self.units[id.position()].live_until.get_or_insert_with(|| {
            opened.push(id);
            end
        });
    }

    fn step_over(
        &mut self,
        options: &Options<'_>,
        function: &impl Function,
        row: usize,
        insts: &Insts,
        opened: &mut Vec<UnitId>,
    ) {
        let info = options.info;
        let mut reads = Vec::new();
        for (_, operand) in insts.clone().flat_map(|inst| registers(options, function, inst)) {
            let Reg::Phys(reg) = operand.reg else { continue };
            if operand.is_def() {
                let early = insts.len() > 1 || operand.flags.has(Flags::EARLY_CLOBBER);
                let start = Point::new(row, if early { Phase::Read } else { Phase::Write });
                for unit in info.units(reg) {
                    let unit = &mut self.units[unit.position()];
                    unit.written = true;
                    unit.spans
                        .push(start.to(unit.live_until.take().unwrap_or(Point::gap(row + 1))));
                }
            } else if operand.reads() && !operand.flags.has(Flags::DEBUG) {
                reads.push(reg);
            }
        }
        for unit in reads.into_iter().flat_map(|reg| info.units(reg)) {
            self.open(unit, Point::new(row, Phase::Clobber), opened);
        }
        for operand in insts.clone().flat_map(|inst| function.operands(inst)) {
            if let Operand::Mask(id) = *operand {
                let known = self.masks.iter().position(|mask| mask.id == id).unwrap_or_else(|| {
                    let preserved = preserved(info, function, id);
                    self.masks.push(Mask { id, preserved, calls: Vec::new() });
                    self.masks.len() - 1
                });
                self.masks[known].calls.push(Point::new(row, Phase::Clobber).alone());
            }
        }
    }
}
