//! Finds where each piece gets its value from.

use tdreg_runtime::{RegId, RegInfo};

use crate::analysis::{Program, ValueId};
use crate::greedy::Assignment;
use crate::point::{Phase, Point, Span};

/// The start of a piece in the gap before `row`.
#[derive(Clone, Copy)]
pub(super) struct Fill {
    pub row: usize,
    pub value: ValueId,
    pub to: RegId,
    /// The register to copy from, unless the value is reloaded or repeated.
    pub from: Option<RegId>,
}

/// Every fill that takes code, in the order in which they must run.
pub(super) fn find(program: &Program<'_>, assignment: &Assignment<'_>) -> Vec<Fill> {
    let mut fills = Vec::new();
    for pieces in assignment.by_value() {
        let value = pieces[0].0.value;
        let first = fills.len();
        for &(ref piece, to) in pieces {
            let mut end = None;
            for Span { start, end: next } in piece.range.iter().map(|segment| segment.span) {
                if end.replace(next) != Some(start) && start.is(Phase::Enter) {
                    fills.push(Fill { row: start.row(), value, to, from: None });
                }
            }
        }
        let own = &mut fills[first..];
        own.sort_by_key(|fill| fill.row);
        let can_copy = program.is_copied(value);
        for (piece, reg) in pieces {
            for segment in piece.range.iter() {
                let skipped = own.partition_point(|it| Point::gap(it.row) < segment.span.start);
                let held = own[skipped..].iter_mut();
                for fill in held.take_while(|it| Point::gap(it.row) < segment.span.end) {
                    if *reg == fill.to || (can_copy && fill.from.is_none()) {
                        fill.from = Some(*reg);
                    }
                }
            }
        }
    }
    fills.retain(|fill| fill.from != Some(fill.to));
    fills.sort_by_key(|fill| (fill.row, fill.from.is_none()));
    fills.chunk_by_mut(|a, b| a.row == b.row).for_each(|gap| sequence(program.info, gap));
    fills
}

/// Orders the fills of one gap, copies first, so that none destroys the source of another. A copy
/// that is caught in a cycle becomes a reload.
fn sequence(info: &RegInfo<'_>, fills: &mut [Fill]) {
    let (mut done, mut copies) = (0, fills.partition_point(|fill| fill.from.is_some()));
    while done < copies {
        let destroys_source = |fill: usize| {
            let mut sources =
                (done..copies).filter(|&it| it != fill).filter_map(|it| fills[it].from);
            sources.any(|source| info.overlaps(source, fills[fill].to))
        };
        if let Some(ready) = (done..copies).find(|&fill| !destroys_source(fill)) {
            fills.swap(done, ready);
            done += 1;
        } else {
            copies -= 1;
            fills[copies].from = None;
        }
    }
}
