//! Follows reads of virtual registers backwards through the blocks that do not provide them.
//!
//! Neighbouring registers mostly cross the same blocks, so a word's worth go together, one bit each.
//! Only where that finds a fault are the register's reads traced apart, to tell which are to blame.

use std::ops::Range;

use crate::{Block, Place, VirtReg};

/// What one block has done to one register so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub is_live: bool,
    /// Whether a read already needs the register from the predecessors.
    pub is_needed: bool,
    pub killed_at: Option<Place>,
}

/// What each block does to each register that it touches.
pub(super) struct Effects {
    /// Each with the row of the register's previous effect.
    rows: Vec<(Block, Effect, Option<u32>)>,
    /// For each register, the row of its last effect.
    last: Vec<Option<u32>>,
}

impl Effects {
    pub fn new(reg_count: usize) -> Self {
        Self { rows: Vec::with_capacity(2 * reg_count), last: vec![None; reg_count] }
    }

    /// The effect so far of `block`, which is the latest block to be asked about.
    #[inline]
    pub fn of(&mut self, block: Block, reg: VirtReg) -> &mut Effect {
        let last = &mut self.last[reg.index()];
        let row = last.filter(|&row| self.rows[row as usize].0 == block).unwrap_or_else(|| {
            let row = self.rows.len() as u32;
            self.rows.push((block, Effect::default(), last.replace(row)));
            row
        });
        &mut self.rows[row as usize].1
    }

    fn on(&self, reg: VirtReg) -> impl Iterator<Item = (Block, &Effect)> {
        let row = |row: Option<u32>| Some(&self.rows[row? as usize]);
        let rows = std::iter::successors(row(self.last[reg.index()]), move |it| row(it.2));
        rows.map(|(block, effect, _)| (*block, effect))
    }
}

/// A read whose value must come from another block.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub reg: VirtReg,
    pub place: Place,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// The value must be there when this block begins.
    StartOf(Block),
    /// A `PHI` needs it when this block ends.
    EndOf(Block),
}

/// Why a read has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Killed(Place),
    /// Some path leads back through the entry block.
    Unreached,
    /// It is in the entry block, before any definition there.
    EarlyInEntry,
}

/// A set of the groups that are being traced together. A group is some reads of one register.
type Groups = u128;

/// What one block means to the groups at hand.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// Those whose register it leaves live.
    provided: Groups,
    /// Those whose value must pass through it.
    passed: Groups,
}

pub(super) struct Trace<'a> {
    predecessors: &'a [Vec<Block>],
    effects: &'a Effects,
    marks: Vec<Mark>,
    marked: Vec<Block>,
    /// The blocks whose predecessors are yet to hear of new groups.
    pending: Pending,
}

impl<'a> Trace<'a> {
    pub fn new(predecessors: &'a [Vec<Block>], effects: &'a Effects) -> Self {
        let marks = vec![Mark::default(); predecessors.len()];
        let pending = Pending::new(predecessors.len());
        Self { predecessors, effects, marks, marked: Vec::new(), pending }
    }

    /// The reads that some path leaves without a value.
    pub fn faults(mut self, mut needs: Vec<Need>) -> Vec<(Need, Verdict)> {
        needs.sort_unstable_by_key(|need| need.reg);
        let by_register = self.faulty(needs.chunk_by(|a, b| a.reg == b.reg).collect());
        let by_read = self.faulty(by_register.iter().flat_map(|(it, _)| it.chunks(1)).collect());
        by_read.into_iter().map(|(group, verdict)| (group[0], verdict)).collect()
    }

    fn faulty<'n>(&mut self, groups: Vec<&'n [Need]>) -> Vec<(&'n [Need], Verdict)> {
        let mut faulty = Vec::new();
        for groups in groups.chunks(Groups::BITS as usize) {
            let groups = groups.iter().enumerate().map(|(bit, &group)| (group, 1 << bit));
            groups.clone().for_each(|(group, bit)| self.start(group, bit));
            while let Some(block) = self.pending.pop_last() {
                self.require_at_start(block, self.marks[block.index()].passed);
            }
            faulty.extend(groups.filter_map(|(group, bit)| Some((group, self.judge(group, bit)?))));
            self.marked.drain(..).for_each(|block| self.marks[block.index()] = Mark::default());
        }
        faulty
    }

    fn start(&mut self, group: &[Need], bit: Groups) {
        for (block, _) in self.effects.on(group[0].reg).filter(|(_, effect)| effect.is_live) {
            self.marks[block.index()].provided |= bit;
            self.marked.push(block);
        }
        for need in group {
            match need.source {
                Source::StartOf(block) => self.require_at_start(block, bit),
                Source::EndOf(block) => self.require_at_end(block, bit),
            }
        }
    }

    #[inline]
    fn require_at_start(&mut self, block: Block, groups: Groups) {
        self.predecessors[block.index()].iter().for_each(|&it| self.require_at_end(it, groups));
    }

    #[inline]
    fn require_at_end(&mut self, block: Block, groups: Groups) {
        let mark = &mut self.marks[block.index()];
        let new = groups & !(mark.provided | mark.passed);
        if new != 0 {
            mark.passed |= new;
            self.marked.push(block);
            self.pending.insert(block);
        }
    }

    fn judge(&self, group: &[Need], bit: Groups) -> Option<Verdict> {
        let passes = |block: Block| self.marks[block.index()].passed & bit != 0;
        let mut effects = self.effects.on(group[0].reg);
        let kill = effects.find_map(|(block, effect)| effect.killed_at.filter(|_| passes(block)));
        let is_early = |need: &Need| matches!(need.source, Source::StartOf(Block::ENTRY));
        match kill {
            Some(kill) => Some(Verdict::Killed(kill)),
            None if passes(Block::ENTRY) => Some(Verdict::Unreached),
            None => group.iter().any(is_early).then_some(Verdict::EarlyInEntry),
        }
    }
}

/// A set of blocks. Taking the last in the layout first lets the most groups catch up with it.
struct Pending {
    words: Vec<u64>,
    /// The words outside this range are empty.
    used: Range<usize>,
}

impl Pending {
    fn new(block_count: usize) -> Self {
        let words = vec![0; block_count.div_ceil(64)];
        Self { used: 0..0, words }
    }

    #[inline]
    fn insert(&mut self, block: Block) {
        let word = block.index() / 64;
        self.words[word] |= 1 << (block.0 % 64);
        self.used = match self.used.is_empty() {
            true => word..word + 1,
            false => self.used.start.min(word)..self.used.end.max(word + 1),
        };
    }

    #[inline]
    fn pop_last(&mut self) -> Option<Block> {
        loop {
            let word = self.used.clone().next_back()?;
            if let Some(bit) = self.words[word].checked_ilog2() {
                self.words[word] ^= 1 << bit;
                return Some(Block(word as u32 * 64 + bit));
            }
            self.used.end = word;
        }
    }
}
