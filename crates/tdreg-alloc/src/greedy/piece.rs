//! The parts of live ranges that get one register each.

use std::borrow::Cow;

use tdreg_runtime::RegId;

use crate::analysis::{AccessId, Program, ValueId};
use crate::point::{Segment, within};

pub(crate) type PieceId = usize;

/// What a reload or a store costs, in a block that runs once.
const MEMORY_COST: u64 = 4;
/// What it costs there to repeat a definition.
const REPEAT_COST: u64 = 1;
/// What it costs to save a callee-saved register and restore it.
pub(super) const SAVE_COST: u64 = MEMORY_COST;
/// Added to a piece's length, so that among short pieces the number of accesses decides.
const LENGTH_BIAS: u32 = 16;

/// Part of a value's live range. Wherever no piece holds a live value, its spill slot does.
///
/// A piece begins at a definition, or in a gap, where it is *filled*, or with a block. In the last
/// case it also holds the end of every predecessor, so no edge ever needs code.
pub(crate) struct Piece<'p> {
    pub value: ValueId,
    pub range: Cow<'p, [Segment]>,
    pub accesses: Cow<'p, [AccessId]>,
    pub reg: Option<RegId>,
    pub(super) stage: Stage,
    /// What keeping it in a register saves.
    pub(super) benefit: u64,
    pub(super) rows: u32,
    /// The call masks that it must survive.
    pub(super) masks: Vec<usize>,
    pub(super) evictions: u32,
}

/// How far a piece is from its whole value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It came of so many splits.
    Splittable(u32),
    /// Nothing smaller would do, so it must get a register.
    Minimal,
}

impl<'p> Piece<'p> {
    /// All of a value's live range.
    pub(super) fn whole(program: &'p Program<'_>, value: ValueId) -> Self {
        let data = &program.values[value];
        let can_leave = data.repeatable.is_some() || program.class(value).rule.is_some();
        let stage = if can_leave { Stage::Splittable(0) } else { Stage::Minimal };
        Self::new(program, value, Cow::from(&data.range), Cow::from(&data.accesses), stage)
    }

    pub(super) fn new(
        program: &Program<'_>,
        value: ValueId,
        range: Cow<'p, [Segment]>,
        accesses: Cow<'p, [AccessId]>,
        stage: Stage,
    ) -> Self {
        let moves = accesses.iter().map(|&id| {
            let access = &program.accesses[id];
            let stores = access.is_def() && program.values[value].repeatable.is_none();
            program.frequency(id) * (u64::from(access.live_before) + u64::from(stores))
        });
        let masks = program.fixed.masks.iter().enumerate().filter(|(_, mask)| {
            range.iter().any(|segment| within(&mask.calls, segment.span).next().is_some())
        });
        Self {
            value,
            reg: None,
            stage,
            benefit: moves.sum::<u64>() * move_cost(program, value),
            rows: range.iter().map(|segment| segment.span.rows()).sum(),
            masks: masks.map(|(number, _)| number).collect(),
            evictions: 0,
            range,
            accesses,
        }
    }

    /// How much it deserves a register: its benefit for each row that it takes one for.
    pub(super) fn weight(&self) -> f32 {
        match self.stage {
            Stage::Minimal => f32::INFINITY,
            Stage::Splittable(_) => self.benefit as f32 / (self.rows + LENGTH_BIAS) as f32,
        }
    }
}

/// What it costs to bring `value` into a register, in a block that runs once.
pub(super) fn move_cost(program: &Program<'_>, value: ValueId) -> u64 {
    if program.values[value].repeatable.is_some() { REPEAT_COST } else { MEMORY_COST }
}
