//! Lists of registers as runs of consecutive numbers.

use std::mem;

use rustc_hash::FxHashMap;
use tdreg_runtime::flat::RegListPlace;

use super::writer::{Writer, offset};
use crate::{Id, List, RegId};

/// Registers are listed one by one up to the first run of this length. A shorter run costs more to
/// walk than it saves.
const LONG_RUN: u32 = 4;

/// The registers whose numbers are `start..end`.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    /// Takes in `other`, if that starts within this run or right after it.
    #[inline]
    fn absorb(&mut self, other: Self) -> bool {
        let joins = self.start <= other.start && other.start <= self.end;
        if joins && other.end > self.end {
            self.end = other.end;
        }
        joins
    }
}

/// Makes `all` the registers of two ascending lists, ascending.
pub(super) fn union<'a>(mut a: &'a [Run], mut b: &'a [Run], all: &mut Vec<Run>) {
    all.clear();
    loop {
        match (a, b) {
            ([], []) => return,
            ([x, ..], [y, ..]) if y.start < x.start => (a, b) = (b, a),
            ([], _) => (a, b) = (b, a),
            ([run, rest @ ..], _) => {
                if !all.last_mut().is_some_and(|last| last.absorb(*run)) {
                    all.push(*run);
                }
                a = rest;
            }
        }
    }
}

/// A list for each id, growing at its end. The last runs lie side by side, since nearly every
/// register only lengthens one.
pub(super) struct Growing<I> {
    last: List<I, Run>,
    earlier: List<I, Vec<Run>>,
}

impl<I: Id> Growing<I> {
    pub(super) fn new(count: usize) -> Self {
        Self { last: vec![Run::default(); count].into(), earlier: vec![Vec::new(); count].into() }
    }

    /// Appends `reg` to a list, unless it is the last one there already.
    #[inline]
    pub(super) fn push(&mut self, list: I, reg: RegId) {
        let (run, last) =
            (Run { start: reg.0.into(), end: reg.0 as u32 + 1 }, &mut self.last[list]);
        if !last.absorb(run) {
            self.start(list, run);
        }
    }

    pub(super) fn finish(mut self) -> List<I, Vec<Run>> {
        self.last.ids().for_each(|list| self.start(list, Run::default()));
        self.earlier
    }

    fn start(&mut self, list: I, run: Run) {
        let ended = mem::replace(&mut self.last[list], run);
        if ended.start < ended.end {
            self.earlier[list].push(ended);
        }
    }
}

/// Packs a `RegLists`, given each register's list in any order.
pub(super) struct RegLists {
    places: List<RegId, RegListPlace>,
    pool: Vec<u16>,
    starts: FxHashMap<Vec<u16>, u32>,
}

impl RegLists {
    pub(super) fn new(registers: usize) -> Self {
        let places = vec![RegListPlace { start: 0, singles: 0, runs: 0 }; registers].into();
        Self { places, pool: Vec::new(), starts: FxHashMap::default() }
    }

    pub(super) fn set(&mut self, owner: RegId, list: &[Run]) {
        let Self { places, pool, starts } = self;
        let delta = |number: u32| (number as u16).wrapping_sub(owner.0);
        let short = list.iter().take_while(|run| run.end - run.start < LONG_RUN).count();
        let (singles, runs) = list.split_at(short);

        let end = pool.len();
        singles.iter().for_each(|run| pool.extend((run.start..run.end).map(delta)));
        let singles = (pool.len() - end) as u16;
        pool.extend(runs.iter().flat_map(|run| [delta(run.start), (run.end - run.start) as u16]));
        let start = if let Some(&start) = starts.get(&pool[end..]) {
            pool.truncate(end);
            start
        } else {
            starts.insert(pool[end..].to_vec(), offset(end));
            offset(end)
        };
        places[owner] = RegListPlace { start, singles, runs: runs.len() as u16 };
    }

    pub(super) fn write(self, out: &mut Writer) {
        out.column("places", self.places);
        out.column("pool", self.pool);
    }
}
