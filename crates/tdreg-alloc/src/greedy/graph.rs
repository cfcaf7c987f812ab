//! A piece as a graph, whose parts can be kept in a register or given up one by one.
//!
//! A *station* is a stretch in which no code can be inserted: a row that accesses the value, the
//! *head* of a block up to the end of its prologue, or its *tail* from the first terminator. A *link*
//! joins a station to the one before it in its block. Giving up a link costs a fill.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tdreg_verify::Block;

use super::piece::Piece;
use crate::analysis::Program;
use crate::point::{Phase, Point, Span, at, covers};

/// How many blocks are explored for each access. The rest of a range stays on the stack, which keeps
/// the work linear where many values pass through many blocks.
const BLOCKS_PER_ACCESS: usize = 12;

pub(super) type StationId = usize;

pub(super) struct Graph {
    pub stations: Vec<Station>,
    /// The first station can be in a register only if the second is in the same one.
    pub needs: Vec<(StationId, StationId)>,
    /// Every station, in the order of their spans.
    pub in_order: Vec<StationId>,
}

pub(super) struct Station {
    pub kind: Kind,
    pub block: Block,
    pub span: Span,
    /// Its accesses, as positions in the piece's.
    pub accesses: Range<usize>,
    pub writes: bool,
    pub frequency: u64,
    /// Whether the value is live where it begins.
    pub is_entered: bool,
    /// The station at the other end of its link.
    pub previous: Option<StationId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Head,
    /// A head that no access is reached through. It lets a store sink out of a loop.
    Exit,
    Row,
    Tail,
}

/// For each station, whether it and its link are part of something.
pub(super) type Selection = Vec<Selected>;

#[derive(Clone, Copy, Default)]
pub(super) struct Selected {
    pub station: bool,
    pub link: bool,
}

impl Graph {
    pub fn of(program: &Program<'_>, piece: &Piece<'_>) -> Self {
        let budget = BLOCKS_PER_ACCESS * piece.accesses.len();
        let most_blocks = budget.min(program.blocks.len());
        let graph = Self {
            stations: Vec::with_capacity(piece.accesses.len() + 2 * most_blocks),
            needs: Vec::with_capacity(most_blocks),
            in_order: Vec::new(),
        };
        let blocks = FxHashMap::with_capacity_and_hasher(most_blocks, Default::default());
        let mut builder = Builder { program, piece, graph, blocks, budget };
        builder.add_accesses();
        let mut explored = 0;
        while explored < builder.graph.stations.len() {
            builder.explore(explored);
            explored += 1;
        }
        builder.add_exits();
        let mut graph = builder.graph;
        graph.in_order = (0..graph.stations.len()).collect();
        graph.in_order.sort_unstable_by_key(|&id| graph.stations[id].span.start);
        graph
    }

    /// What lies between a station and the one before it.
    pub fn link(&self, id: StationId) -> Option<Span> {
        let station = &self.stations[id];
        Some(self.stations[station.previous?].span.end.to(station.span.start))
    }

    /// What it costs to give up the station's link: a fill, and a store if it follows a write.
    pub fn link_cost(&self, id: StationId) -> u64 {
        let station = &self.stations[id];
        let follows_write = station.previous.is_some_and(|it| self.stations[it].writes);
        station.frequency * (u64::from(station.is_entered) + u64::from(follows_write))
    }
}

struct Builder<'b> {
    program: &'b Program<'b>,
    piece: &'b Piece<'b>,
    graph: Graph,
    blocks: FxHashMap<Block, Stations>,
    budget: usize,
}

/// Some stations of one block.
#[derive(Clone, Copy, Default)]
struct Stations {
    head: Option<StationId>,
    last_row: Option<StationId>,
    tail: Option<StationId>,
}

impl Builder<'_> {
    fn add_accesses(&mut self) {
        for (position, &id) in self.piece.accesses.iter().enumerate() {
            let access = &self.program.accesses[id];
            let block = self.program.rows[access.row].block;
            let data = self.program.block(block);
            let station = if access.row < data.first_gap {
                self.head(block)
            } else if access.row >= data.last_gap {
                self.tail(block)
            } else {
                // An input is done with before results are written, so they can share a register.
                let end = match access.is_def() {
                    true => Point::enter(access.row + 1),
                    false => Point::new(access.row, Phase::Clobber),
                };
                let station = self.add(Kind::Row, block, Point::enter(access.row).to(end));
                self.blocks.entry(block).or_default().last_row = Some(station);
                station
            };
            let station = &mut self.graph.stations[station];
            let first = if station.accesses.is_empty() { position } else { station.accesses.start };
            station.accesses = first..position + 1;
            station.writes |= access.is_def();
        }
    }

    fn explore(&mut self, id: StationId) {
        let Station { kind, block, is_entered, writes, ref accesses, .. } = self.graph.stations[id];
        let (data, has_accesses) = (self.program.block(block), !accesses.is_empty());
        if is_entered && kind == Kind::Head {
            for &predecessor in &data.predecessors {
                let tail = self.tail(predecessor);
                self.graph.needs.push((id, tail));
                self.graph.needs.extend(has_accesses.then_some((tail, id)));
            }
        } else if is_entered {
            self.graph.stations[id].previous = self.previous(id);
        }
        // What a terminator writes can be stored only in the successors.
        for &successor in data.successors.iter().filter(|_| kind == Kind::Tail && writes) {
            if self.program.is_live(self.piece.value, self.program.block(successor).span.start) {
                let head = self.head(successor);
                self.graph.needs.push((id, head));
            }
        }
    }

    /// The station before `id` in its block, if the piece holds the value all the way from there.
    fn previous(&mut self, id: StationId) -> Option<StationId> {
        let stations = &self.graph.stations;
        let Station { kind, block, span, .. } = stations[id];
        let (data, known) = (self.program.block(block), self.blocks[&block]);
        let row = match kind {
            Kind::Tail => known.last_row,
            _ => id.checked_sub(1).filter(|&it| stations[it].block == block),
        };
        if let Some(previous) = row.or(known.head) {
            let link = stations[previous].span.end.to(span.start);
            return covers(&self.piece.range, link).then_some(previous);
        }
        // An edge to a landing pad leaves before the tail, where a fill would come too late.
        if data.is_landing_pad || !covers(&self.piece.range, data.span.start.to(span.start)) {
            return None;
        }
        self.budget = self.budget.checked_sub(data.predecessors.len())?;
        Some(self.head(block))
    }

    fn add_exits(&mut self) {
        for id in 0..self.graph.stations.len() {
            let Station { kind, block, frequency, .. } = self.graph.stations[id];
            for &next in self.program.block(block).successors.iter().filter(|_| kind == Kind::Tail)
            {
                let data = self.program.block(next);
                let is_exit = data.frequency < frequency
                    && data.predecessors.len() == 1
                    && !data.is_landing_pad
                    && data.first_gap == data.span.start.row()
                    && !self.blocks.contains_key(&next)
                    && at(&self.piece.range, data.span.start).is_some();
                if is_exit {
                    let exit = self.add(Kind::Exit, next, data.span.start.alone());
                    self.blocks.entry(next).or_default().head = Some(exit);
                    self.graph.needs.push((exit, id));
                }
            }
        }
    }

    fn head(&mut self, block: Block) -> StationId {
        let data = self.program.block(block);
        let known = self.blocks.get(&block).and_then(|stations| stations.head);
        known.unwrap_or_else(|| {
            let id = self.add(Kind::Head, block, data.span.start.to(Point::enter(data.first_gap)));
            *self.blocks.entry(block).or_default().head.insert(id)
        })
    }

    fn tail(&mut self, block: Block) -> StationId {
        let data = self.program.block(block);
        let known = self.blocks.get(&block).and_then(|stations| stations.tail);
        known.unwrap_or_else(|| {
            let id = self.add(Kind::Tail, block, Point::enter(data.last_gap).to(data.span.end));
            *self.blocks.entry(block).or_default().tail.insert(id)
        })
    }

    fn add(&mut self, kind: Kind, block: Block, span: Span) -> StationId {
        let id = self.graph.stations.len();
        self.graph.stations.push(Station {
            kind,
            block,
            span,
            accesses: 0..0,
            writes: false,
            frequency: self.program.block(block).frequency,
            is_entered: self.program.is_live(self.piece.value, span.start),
            previous: None,
        });
        id
    }
}
