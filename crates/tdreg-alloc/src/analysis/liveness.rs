//! Computes each value's live range, lane by lane.
//!
//! Liveness between blocks is solved on sparse sets of 64-bit words. Ranges are then built in one
//! backward walk that looks only at the bits in which neighbouring blocks differ, so a value costs
//! next to nothing in the blocks that it merely passes.

use std::cmp::Ordering;

use tdreg_runtime::LaneMask;

use super::{Access, Program, Value, ValueId};
use crate::point::{Phase, Point, Segment};

pub(super) fn compute(program: &mut Program<'_>) {
    let layout = Layout::of(program);
    let live_ins = solve(program, &layout);
    let mut ranges = Ranges::new(program.values.len());
    let nothing = Bits::default();
    for (number, block) in program.blocks.iter().enumerate().rev() {
        let live_out = live_out(program, &live_ins, number);
        let following = live_ins.get(number + 1).unwrap_or(&nothing);
        for (word, before, after) in live_out.pairs(following) {
            layout.for_each_change(word, before, after, |value, lanes| {
                let lanes = lanes & program.class(value).lanes;
                ranges.set(value, block.span.end, lanes);
            });
        }
        let rows = &program.rows[block.span.start.row()..block.span.end.row()];
        for access in rows.iter().flat_map(|row| row.accesses.clone()).rev() {
            let whole = program.class(program.accesses[access].value).lanes;
            ranges.step_over(&mut program.accesses[access], whole);
        }
    }
    ranges.finish(&mut program.values);
}

/// A set of bits, as its non-zero words by number.
#[derive(Clone, Default, PartialEq)]
struct Bits(Vec<(u32, u64)>);

impl Bits {
    fn from_words(mut words: Vec<(u32, u64)>) -> Self {
        words.sort_unstable();
        words.dedup_by(|next, last| {
            last.1 |= if next.0 == last.0 { next.1 } else { 0 };
            next.0 == last.0
        });
        words.retain(|word| word.1 != 0);
        Self(words)
    }

    /// Each word that either set has, with the bits of both.
    fn pairs(&self, other: &Self) -> impl Iterator<Item = (u32, u64, u64)> {
        let (mut ours, mut theirs) = (&self.0[..], &other.0[..]);
        std::iter::from_fn(move || {
            let order = match (ours.first(), theirs.first()) {
                (Some(a), Some(b)) => a.0.cmp(&b.0),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let a = if order.is_le() { ours.split_off_first() } else { None };
            let b = if order.is_ge() { theirs.split_off_first() } else { None };
            Some((a.or(b)?.0, a.map_or(0, |it| it.1), b.map_or(0, |it| it.1)))
        })
    }

    fn combine(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut words = Vec::with_capacity(self.0.len().max(other.0.len()));
        let combined = self.pairs(other).map(|(word, a, b)| (word, operation(a, b)));
        words.extend(combined.filter(|word| word.1 != 0));
        Self(words)
    }
}

/// Which bits stand for which value. A value with lanes has a word of its own; the others share
/// words, in the order in which they appear.
struct Layout {
    places: Vec<(u32, Option<u32>)>,
    words: Vec<Word>,
}

enum Word {
    Lanes(ValueId),
    Shared(Vec<ValueId>),
}

impl Layout {
    fn of(program: &Program<'_>) -> Self {
        let mut layout = Self { places: vec![(0, None); program.values.len()], words: Vec::new() };
        let mut shared = 0;
        for (number, &Access { value, .. }) in program.accesses.iter().enumerate() {
            if program.values[value].accesses[0] != number {
                continue;
            }
            let next = layout.words.len() as u32;
            layout.places[value] = match layout.words.get_mut(shared as usize) {
                _ if program.class(value).has_lanes => {
                    layout.words.push(Word::Lanes(value));
                    (next, None)
                }
                Some(Word::Shared(values)) if values.len() < u64::BITS as usize => {
                    values.push(value);
                    (shared, Some(values.len() as u32 - 1))
                }
                _ => {
                    layout.words.push(Word::Shared(vec![value]));
                    shared = next;
                    (next, Some(0))
                }
            };
        }
        layout
    }

    fn word(&self, value: ValueId, lanes: LaneMask) -> (u32, u64) {
        let (word, bit) = self.places[value];
        (word, bit.map_or(lanes.0, |bit| u64::from(!lanes.is_empty()) << bit))
    }

    /// Calls `set` with each value whose bits differ in two versions of a word, and with its lanes
    /// in the first.
    fn for_each_change(
        &self,
        word: u32,
        new: u64,
        old: u64,
        mut set: impl FnMut(ValueId, LaneMask),
    ) {
        let mut changed = new ^ old;
        match &self.words[word as usize] {
            Word::Lanes(value) => set(*value, LaneMask(new)),
            Word::Shared(values) => {
                while changed != 0 {
                    let bit = changed.trailing_zeros();
                    let lanes = if new >> bit & 1 == 1 { LaneMask::ALL } else { LaneMask::NONE };
                    set(values[bit as usize], lanes);
                    changed &= changed - 1;
                }
            }
        }
    }
}

/// What is live when each block begins.
fn solve(program: &Program<'_>, layout: &Layout) -> Vec<Bits> {
    let (mut live_ins, kills) = local_effects(program, layout);
    let mut stale = vec![true; program.blocks.len()];
    while stale.contains(&true) {
        for (number, block) in program.blocks.iter().enumerate().rev() {
            if !std::mem::take(&mut stale[number]) {
                continue;
            }
            let passing =
                live_out(program, &live_ins, number).combine(&kills[number], |a, b| a & !b);
            let live_in = passing.combine(&live_ins[number], |a, b| a | b);
            if live_in != live_ins[number] {
                live_ins[number] = live_in;
                block.predecessors.iter().for_each(|it| stale[it.index()] = true);
            }
        }
    }
    live_ins
}

/// For each block, what it reads of what came before it, and what it overwrites.
fn local_effects(program: &Program<'_>, layout: &Layout) -> (Vec<Bits>, Vec<Bits>) {
    let mut killed = vec![(usize::MAX, LaneMask::NONE); program.values.len()];
    let effects = program.blocks.iter().enumerate().map(|(number, block)| {
        let (mut reads, mut kills) = (Vec::new(), Vec::new());
        let rows = &program.rows[block.span.start.row()..block.span.end.row()];
        for access in rows.iter().flat_map(|row| &program.accesses[row.accesses.clone()]) {
            let (block, lanes) = killed[access.value];
            let lanes = if block == number { lanes } else { LaneMask::NONE };
            reads.push(layout.word(access.value, access.reads & !lanes));
            kills.push(layout.word(access.value, access.kills));
            killed[access.value] = (number, lanes | access.kills);
        }
        (Bits::from_words(reads), Bits::from_words(kills))
    });
    effects.unzip()
}

fn live_out(program: &Program<'_>, live_ins: &[Bits], block: usize) -> Bits {
    let successors = program.blocks[block].successors.iter();
    successors.fold(Bits::default(), |all, next| all.combine(&live_ins[next.index()], |a, b| a | b))
}

/// Live ranges, built from the end of the function towards its start.
struct Ranges {
    /// For each value, the lanes that are live now, and the point up to which they are.
    open: Vec<(LaneMask, Point)>,
    /// Each value's finished segments, last first.
    segments: Vec<Vec<Segment>>,
}

impl Ranges {
    fn new(values: usize) -> Self {
        Self { open: vec![Default::default(); values], segments: vec![Vec::new(); values] }
    }

    /// Says which lanes of `value` are live just before `point`.
    fn set(&mut self, value: ValueId, point: Point, lanes: LaneMask) {
        let (open, end) = self.open[value];
        if lanes != open {
            if !open.is_empty() && point < end {
                self.segments[value].push(Segment { span: point.to(end), lanes: open });
            }
            self.open[value] = (lanes, point);
        }
    }

    fn step_over(&mut self, access: &mut Access, whole: LaneMask) {
        let after = self.open[access.value].0;
        access.live_after = !after.is_empty();
        // Lanes that are read later but left undefined here are defined here, as anything.
        if after.intersects(access.kills & !access.writes) {
            (access.widened, access.writes) = (true, whole);
        }
        let Access { value, row, reads, writes, early, kills, .. } = *access;
        let through = after & !kills;
        access.live_before = !(through | reads).is_empty();
        self.set(value, Point::gap(row + 1), after | writes);
        self.set(value, Point::new(row, Phase::Write), through | early | (reads & writes));
        self.set(value, Point::new(row, Phase::Clobber), through | early | reads);
        self.set(value, Point::new(row, Phase::Read), through | reads);
    }

    fn finish(mut self, values: &mut [Value]) {
        for (id, value) in values.iter_mut().enumerate() {
            self.set(id, Point::default(), LaneMask::NONE);
            value.range = std::mem::take(&mut self.segments[id]);
            value.range.reverse();
        }
    }
}
