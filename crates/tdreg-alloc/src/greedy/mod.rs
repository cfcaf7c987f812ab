//! Gives out registers.
//!
//! Each value starts as one [`Piece`] in a priority queue. A piece takes a free register, or evicts
//! lighter pieces, or waits until all others have had their turn and is then split. Splitting ends
//! at pieces that cannot shrink, and those evict anything.

mod evict;
mod graph;
mod hints;
mod matrix;
mod parts;
mod piece;
mod spans;
mod split;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tdreg_runtime::RegId;

use self::matrix::Matrix;
pub(crate) use self::piece::Piece;
use self::piece::{PieceId, SAVE_COST, Stage};
use crate::ErrorKind;
use crate::analysis::{AccessId, Failure, Program};
use crate::point::Point;

/// The pieces that got a register.
pub(crate) struct Assignment<'p> {
    /// In the order of their values.
    pub pieces: Vec<(Piece<'p>, RegId)>,
    /// The register of each access. A definition that is only ever repeated has none.
    pub regs: Vec<Option<RegId>>,
}

impl<'p> Assignment<'p> {
    /// The pieces of each value.
    pub fn by_value(&self) -> impl Iterator<Item = &[(Piece<'p>, RegId)]> {
        self.pieces.chunk_by(|a, b| a.0.value == b.0.value)
    }
}

pub(crate) fn assign<'p>(program: &'p Program<'p>) -> Result<Assignment<'p>, Failure> {
    let mut greedy = Greedy {
        program,
        matrix: Matrix::new(program),
        pieces: Vec::with_capacity(program.values.len()),
        owners: vec![None; program.accesses.len()],
        queue: BinaryHeap::new(),
        waiting: BinaryHeap::new(),
    };
    for value in (0..program.values.len()).filter(|&it| !program.values[it].accesses.is_empty()) {
        let id = greedy.add(Piece::whole(program, value));
        greedy.enqueue(id);
    }
    greedy.run()?;
    greedy.follow_hints();

    let regs = greedy.owners.iter().map(|&owner| greedy.pieces[owner?].reg).collect();
    let assigned = greedy.pieces.into_iter().filter_map(|it| it.reg.map(|reg| (it, reg)));
    let mut pieces = Vec::from_iter(assigned);
    pieces.sort_by_cached_key(|(piece, _)| piece.value);
    Ok(Assignment { pieces, regs })
}

struct Greedy<'p> {
    program: &'p Program<'p>,
    matrix: Matrix<'p>,
    pieces: Vec<Piece<'p>>,
    /// The piece that each access belongs to.
    owners: Vec<Option<PieceId>>,
    /// By class priority, and then by length where a piece leaves its block: long pieces are the
    /// hardest to place. Taking the local ones in order packs them without holes.
    queue: BinaryHeap<Turn>,
    /// The pieces that are to be split, by weight.
    waiting: BinaryHeap<Turn>,
}

/// A place in a queue. Higher goes first, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    class: u8,
    /// Coarse, so that pieces of about the same rank go in order, and a huge function stays in cache.
    rank: u32,
    start: Reverse<Point>,
    id: Reverse<PieceId>,
}

impl Turn {
    fn new(id: PieceId, piece: &Piece<'_>, class: u8, rank: f32) -> Self {
        // The exponent and one more bit.
        let rank = rank.to_bits() >> (f32::MANTISSA_DIGITS - 2);
        Self { class, rank, start: Reverse(piece.range[0].span.start), id: Reverse(id) }
    }
}

impl<'p> Greedy<'p> {
    fn run(&mut self) -> Result<(), Failure> {
        loop {
            if let Some(Turn { id: Reverse(id), .. }) = self.queue.pop() {
                if !self.place(id) {
                    self.postpone(id)?;
                }
            } else if let Some(Turn { id: Reverse(id), .. }) = self.waiting.pop() {
                self.split(id);
            } else {
                return Ok(());
            }
        }
    }

    /// Finds the piece a register as it is.
    fn place(&mut self, id: PieceId) -> bool {
        let (piece, hints) = (&self.pieces[id], self.hints(id));
        let candidates = hints::candidates(&hints, &self.program.class(piece.value).order);
        let worth_saving = piece.stage == Stage::Minimal || piece.benefit >= SAVE_COST;
        let free = candidates.clone().find(|&reg| {
            (worth_saving || !self.matrix.needs_saving(reg)) && self.matrix.is_free(piece, reg)
        });
        let found = free.or_else(|| self.evict_for(id, candidates));
        found.map(|reg| self.assign(id, reg)).is_some()
    }

    fn postpone(&mut self, id: PieceId) -> Result<(), Failure> {
        let piece = &self.pieces[id];
        if piece.stage != Stage::Minimal {
            self.waiting.push(Turn::new(id, piece, 0, piece.weight()));
            return Ok(());
        }
        let class = self.program.class(piece.value);
        let is_stuck =
            class.rule.is_none() && self.program.values[piece.value].repeatable.is_none();
        let kind = if is_stuck { ErrorKind::CannotSpill } else { ErrorKind::OutOfRegisters };
        Err(Failure { access: piece.accesses[0], kind: kind(class.id) })
    }

    fn add(&mut self, piece: Piece<'p>) -> PieceId {
        self.hand_over(&piece.accesses, Some(self.pieces.len()));
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    fn hand_over(&mut self, accesses: &[AccessId], owner: Option<PieceId>) {
        accesses.iter().for_each(|&access| self.owners[access] = owner);
    }

    fn enqueue(&mut self, id: PieceId) {
        let piece = &self.pieces[id];
        let start = piece.range[0].span.start;
        let end = piece.range[piece.range.len() - 1].span.end;
        let is_local = end < self.program.block(self.program.block_at(start)).span.end;
        let length = if is_local { 0.0 } else { piece.rows as f32 };
        self.queue.push(Turn::new(id, piece, self.program.class(piece.value).priority, length));
    }

    fn assign(&mut self, id: PieceId, reg: RegId) {
        self.matrix.insert(id, &self.pieces[id], reg);
        self.pieces[id].reg = Some(reg);
    }

    fn unassign(&mut self, id: PieceId) {
        if let Some(reg) = self.pieces[id].reg.take() {
            self.matrix.remove(&self.pieces[id], reg);
        }
    }
}
