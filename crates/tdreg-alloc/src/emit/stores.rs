//! Places the stores that keep a value's spill slot up to date.
//!
//! From a definition on, the slot is stale. That must end before the value leaves its last register
//! or is reloaded, so the stores are a minimum cut between the definitions and those places.

use rustc_hash::FxHashMap;
use tdreg_runtime::RegId;
use tdreg_verify::Block;

use crate::analysis::{Program, ValueId};
use crate::cut::{Network, Node, UNCUTTABLE};
use crate::point::{Phase, Point, Span, at, reach};

/// The rows before which to store `value`, and the register that holds it there.
///
/// `held` lists which register has the value when, and `reloads` the rows before which it is
/// reloaded. Both ascend.
pub(super) fn place(
    program: &Program<'_>,
    value: ValueId,
    held: &[(Span, RegId)],
    reloads: &[usize],
) -> Vec<(usize, RegId)> {
    let accesses = program.values[value].accesses.iter().map(|&it| &program.accesses[it]);
    let defs = Vec::from_iter(accesses.filter(|access| access.is_def()).map(|access| access.row));
    let mut flow = Flow {
        program,
        value,
        held,
        reloads,
        defs: &defs,
        network: Network::default(),
        entries: FxHashMap::default(),
        pending: Vec::new(),
        candidates: Vec::new(),
    };
    for &row in &defs {
        let node = flow.network.add_node();
        flow.network.supply(node, UNCUTTABLE);
        flow.pending.push((node, program.rows[row].block, row + 1));
    }
    while let Some((node, block, row)) = flow.pending.pop() {
        flow.follow(node, block, row);
    }
    let Flow { mut network, candidates, .. } = flow;
    network.cut();
    let cut =
        candidates.into_iter().filter(|it| network.is_near(it.from) && !network.is_near(it.to));
    cut.filter_map(|it| Some((it.row, at(held, Point::gap(it.row))?.1))).collect()
}

struct Flow<'f> {
    program: &'f Program<'f>,
    value: ValueId,
    held: &'f [(Span, RegId)],
    reloads: &'f [usize],
    defs: &'f [usize],
    network: Network,
    entries: FxHashMap<Block, Node>,
    /// The nodes to follow, each from a row of a block.
    pending: Vec<(Node, Block, usize)>,
    candidates: Vec<Candidate>,
}

/// An edge that a store before `row` would cut.
struct Candidate {
    from: Node,
    to: Node,
    row: usize,
}

impl Flow<'_> {
    /// Follows a stale slot from the gap before `row`, up to the next definition or the block's end.
    fn follow(&mut self, from: Node, block: Block, row: usize) {
        let (program, value) = (self.program, self.value);
        let data = program.block(block);
        let next = |rows: &[usize]| {
            let later = &rows[rows.partition_point(|&it| it < row)..];
            later.first().copied().filter(|&it| it < data.span.end.row())
        };
        let def = next(self.defs);
        let end = def.map_or(data.span.end, |def| Point::new(def, Phase::Read));
        let span = Point::gap(row).to(end);
        let leaves =
            reach(self.held, span).min(next(self.reloads).map_or(Point::END, Point::enter));
        if !program.is_live(value, span.start) {
            return;
        }

        let store = row.max(data.first_gap);
        let mut to = from;
        if store <= data.last_gap && Point::gap(store) < leaves.min(end) {
            to = self.network.add_node();
            self.network.connect(from, to, data.frequency);
            self.candidates.push(Candidate { from, to, row: store });
        }
        if leaves < end {
            if program.is_live(value, leaves) {
                self.network.drain(to, UNCUTTABLE);
            } else {
                return;
            }
        }
        // A landing pad is reached from the call, whatever comes after that.
        let unwinds = (row..=end.row()).contains(&data.unwind_gap);
        for &successor in &data.successors {
            let next = program.block(successor);
            let is_reached = def.is_none() || (next.is_landing_pad && unwinds);
            if leaves < end || !is_reached || !program.is_live(value, next.span.start) {
                continue;
            }
            let entry = *self.entries.entry(successor).or_insert_with(|| {
                let entry = self.network.add_node();
                self.pending.push((entry, successor, next.span.start.row()));
                entry
            });
            self.network.connect(to, entry, UNCUTTABLE);
        }
    }
}
