//! Turns pieces with registers into the code to emit.

mod fills;
mod operands;
mod slots;
mod stores;

use std::iter::Peekable;

use rustc_hash::FxHashMap;
use tdreg_runtime::{LaneMask, RegId};
use tdreg_verify::{Block, Flags, Function, Inst, LiveIn, Operand};

use self::fills::Fill;
use crate::analysis::{Failure, Program, RowKind, ValueId};
use crate::greedy::{Assignment, Piece};
use crate::operands::Role;
use crate::point::{Point, Span};
use crate::{Allocation, Options, SlotId, Step};

/// A store before a row.
type Store = (usize, ValueId, RegId);

pub(crate) fn emit<'a>(
    options: &Options<'a>,
    function: &impl Function,
    program: &Program<'_>,
    assignment: &Assignment<'_>,
) -> Result<Allocation<'a>, Failure> {
    let fills = fills::find(program, assignment);
    let (stores, spilled) = place_stores(program, assignment, &fills);
    let (slots, slot_of) = slots::assign(options, program, spilled)?;
    let mut allocation = Allocation {
        steps: Vec::new(),
        live_ins: live_ins(function, program, assignment),
        slots,
        operands: program.operands.clone(),
        choices: operands::choose(options, function, program, assignment),
    };

    let stores = stores.iter().map(|&(row, value, reg)| (row, Step::Spill(slot_of[&value], reg)));
    let fills = fills.iter().map(|fill| (fill.row, fill_step(program, &slot_of, fill)));
    let mut inserted = Vec::from_iter(stores.chain(fills));
    inserted.sort_by_key(|&(row, _)| row);
    let mut inserted = inserted.into_iter().peekable();
    let writer = Writer { function, program, assignment, allocation: &allocation };
    let steps = Block::all(function).map(|block| writer.block(block, &mut inserted)).collect();
    allocation.steps = steps;
    Ok(allocation)
}

/// The stores, and the values that need a slot.
fn place_stores(
    program: &Program<'_>,
    assignment: &Assignment<'_>,
    fills: &[Fill],
) -> (Vec<Store>, Vec<ValueId>) {
    let mut reloads: FxHashMap<ValueId, Vec<usize>> = FxHashMap::default();
    for fill in fills.iter().filter(|fill| fill.from.is_none()) {
        if program.values[fill.value].repeatable.is_none() {
            reloads.entry(fill.value).or_default().push(fill.row);
        }
    }
    let (mut stores, mut spilled) = (Vec::new(), Vec::new());
    for pieces in assignment.by_value() {
        let value = pieces[0].0.value;
        if let Some(reloads) = reloads.get(&value) {
            let placed = stores::place(program, value, &held(pieces), reloads);
            stores.extend(placed.into_iter().map(|(row, reg)| (row, value, reg)));
            spilled.push(value);
        }
    }
    (stores, spilled)
}

/// A register that has the value, wherever any of its pieces does.
fn held(pieces: &[(Piece<'_>, RegId)]) -> Vec<(Span, RegId)> {
    let spans = pieces.iter().flat_map(|(piece, reg)| piece.range.iter().map(|it| (it.span, *reg)));
    let mut spans = Vec::from_iter(spans);
    spans.sort_unstable();
    let mut covered = Point::default();
    spans.retain_mut(|(span, _)| {
        span.start = span.start.max(covered);
        covered = covered.max(span.end);
        !span.is_empty()
    });
    spans
}

fn fill_step(program: &Program<'_>, slots: &FxHashMap<ValueId, SlotId>, fill: &Fill) -> Step {
    let &Fill { row, value, to, from } = fill;
    match (from, &program.values[value].repeatable) {
        (Some(from), _) => Step::Copy { to, from },
        (None, None) => Step::Reload(slots[&value], to),
        (None, Some(repeatable)) => {
            let is_live = |&reg| program.fixed.holds(program.info, reg, Point::enter(row));
            let substitute = repeatable.clobbers.iter().any(is_live);
            Step::Repeat { inst: repeatable.inst, to, substitute }
        }
    }
}

fn live_ins(
    function: &impl Function,
    program: &Program<'_>,
    assignment: &Assignment<'_>,
) -> Vec<Vec<LiveIn>> {
    let mut all = Vec::from_iter(Block::all(function).map(|it| function.live_ins(it).to_vec()));
    for &(ref piece, reg) in &assignment.pieces {
        let whole = program.class(piece.value).lanes;
        for segment in piece.range.iter() {
            let lanes = if segment.lanes == whole { LaneMask::ALL } else { segment.lanes };
            let first = program.block_at(segment.span.start).index();
            let starts = program.blocks[first..].iter().map(|block| block.span.start);
            let inside = starts.take_while(|&start| start < segment.span.end);
            for (start, live_ins) in inside.zip(&mut all[first..]) {
                live_ins.extend((start >= segment.span.start).then_some(LiveIn { reg, lanes }));
            }
        }
    }
    for live_ins in &mut all {
        live_ins.sort_unstable();
        live_ins.dedup_by(|next, last| {
            last.lanes |= if next.reg == last.reg { next.lanes } else { LaneMask::NONE };
            next.reg == last.reg
        });
    }
    all
}

/// Lists each block's steps.
struct Writer<'w, F> {
    function: &'w F,
    program: &'w Program<'w>,
    assignment: &'w Assignment<'w>,
    allocation: &'w Allocation<'w>,
}

impl<F: Function> Writer<'_, F> {
    fn block(
        &self,
        block: Block,
        inserted: &mut Peekable<impl Iterator<Item = (usize, Step)>>,
    ) -> Vec<Step> {
        let Span { start, end } = self.program.block(block).span;
        let mut insts = self.function.insts(block).peekable();
        let mut steps = Vec::with_capacity(insts.len());
        for number in start.row()..end.row() {
            let row = &self.program.rows[number];
            let is_debug = |inst: &Inst| self.program.roles[inst.index()] == Role::Debug;
            steps.extend(std::iter::from_fn(|| insts.next_if(is_debug)).map(Step::Keep));
            steps.extend(std::iter::from_fn(|| Some(inserted.next_if(|it| it.0 == number)?.1)));
            match (&row.kind, &self.assignment.regs[row.accesses.clone()]) {
                (RowKind::Insts(own), [None]) if own.len() == 1 => {
                    steps.extend(insts.next().map(Step::Drop));
                }
                (RowKind::Insts(own), _) if own.len() == 1 => {
                    steps.extend(insts.next().map(|inst| self.single(inst)));
                }
                (RowKind::Insts(own), _) => {
                    steps.extend(insts.by_ref().take(own.len()).map(Step::Keep));
                }
                (RowKind::TieCopy(_), &[Some(from), Some(to)]) if from != to => {
                    steps.push(Step::Copy { to, from });
                }
                (RowKind::TieCopy(_) | RowKind::End, _) => {}
            }
        }
        steps
    }

    /// The step for an instruction outside a bundle.
    fn single(&self, inst: Inst) -> Step {
        if self.program.roles[inst.index()] != Role::Copy {
            return Step::Keep(inst);
        }
        match &self.allocation.rewrite(self.program.info, self.function, inst)[..] {
            [Operand::Reg(to), Operand::Reg(from), more @ ..] if to.reg == from.reg => {
                let defines_more = !more.is_empty() || from.flags.has(Flags::UNDEF);
                if defines_more { Step::Mark(inst) } else { Step::Drop(inst) }
            }
            _ => Step::Keep(inst),
        }
    }
}
