//! Finds the sub-registers that straddle the listed ones.
//!
//! A quad made of the pairs `R0_R1` and `R2_R3` also holds `R1_R2`: any covered register whose
//! parts all lie in another covered register is a sub-register of it.

use tdreg_source::Result;
use tdreg_tables::{IndexId, List, RegId};

use super::compositions::unnamed;
use super::indices::Indices;
use super::shapes::{Shape, Shapes};
use super::spellings::{SpellingId, Spellings};
use super::sub_reg_map::{SubRegMap, SubRegs};
use super::tree::Walk;
use crate::description::Description;
use crate::limits;

pub(super) fn add(
    description: &Description,
    walk: &Walk,
    indices: &mut Indices,
    sub_regs: &mut List<RegId, SubRegs>,
) -> Result<()> {
    indices.flatten_concatenations()?;
    let registers = &description.registers;
    let mut shapes = Shapes::new(&walk.bottom_up, sub_regs);
    let mut search = Search::new(description);
    let mut pairs: usize = sub_regs.iter().map(Vec::len).sum();
    // The last register that was searched, its sub-registers before that, and those it gained.
    let (mut last, mut known, mut found) = (None, SubRegs::new(), SubRegs::new());
    for (reg, _) in registers.entries().filter(|(_, register)| register.covered_by_sub_regs) {
        let span = description.register_spans[reg];
        let before = std::mem::replace(&mut known, std::mem::take(&mut sub_regs[reg]));
        // In a row of tuples, one search stands for all: each has the parts of the last, moved up.
        sub_regs[reg] = match last.replace(reg) {
            Some(last)
                if next(last) == reg
                    && follows(&before, &known)
                    && search.repeats_after(&sub_regs[last]) =>
            {
                found = moved_up(&found);
                moved_up(&sub_regs[last])
            }
            _ => {
                found = search.run(reg, &known, indices)?;
                search.map.to_sub_regs()
            }
        };
        pairs += found.len();
        limits::check(pairs, limits::SUB_REG_PAIRS, "sub-registers in all", span)?;
        limits::check(search.steps, limits::STEPS, "steps in finding sub-registers", span)?;
        // A part that is no smaller than `reg` holds `reg` too, which is an error in any shape.
        let len = sub_regs[reg].len();
        if !found.is_empty() && shapes.extend(reg, &found) == Shape::New
            || found.iter().any(|&(_, part)| sub_regs[part].len() >= len)
        {
            search.compose(reg, &found, sub_regs, indices)?;
        }
    }
    Ok(())
}

fn next(reg: RegId) -> RegId {
    RegId(reg.0.wrapping_add(1))
}

fn moved_up(sub_regs: &[(IndexId, RegId)]) -> SubRegs {
    sub_regs.iter().map(|&(index, sub)| (index, next(sub))).collect()
}

/// Whether `later` has the indices of `earlier`, each for the next register.
fn follows(earlier: &[(IndexId, RegId)], later: &[(IndexId, RegId)]) -> bool {
    let is_next = |(a, b): (&(IndexId, RegId), &(IndexId, RegId))| (a.0, next(a.1)) == *b;
    earlier.len() == later.len() && earlier.iter().zip(later).all(is_next)
}

struct Search<'a> {
    description: &'a Description,
    /// For each register, the covered registers that list it first among several.
    starts: List<RegId, Vec<Candidate<'a>>>,
    /// For each register, whether the next one starts the same candidates, moved up by one.
    repeats: List<RegId, bool>,
    map: SubRegMap,
    spellings: Spellings,
    /// How the register at hand spells the first 0, 1, 2 and so on parts of a candidate.
    prefixes: Vec<SpellingId>,
    steps: usize,
}

/// Candidates are sorted by their parts, so that each goes on from where the one before stopped.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    reg: RegId,
    parts: &'a [(IndexId, RegId)],
    /// How many parts it starts with that the one before does too.
    shared: usize,
}

impl<'a> Search<'a> {
    fn new(description: &'a Description) -> Self {
        let registers = &description.registers;
        let mut starts: List<RegId, Vec<Candidate>> = vec![Vec::new(); registers.len()].into();
        for (reg, register) in registers.entries() {
            if let parts @ &[(_, first), _, ..] = &register.direct_sub_regs[..]
                && register.covered_by_sub_regs
            {
                starts[first].push(Candidate { reg, parts, shared: 0 });
            }
        }
        let parts = |candidate: &Candidate<'a>| candidate.parts.iter().map(|&(_, part)| part);
        for candidates in starts.iter_mut() {
            candidates.sort_by(|a, b| parts(a).cmp(parts(b)));
            for later in 1..candidates.len() {
                let pairs = parts(&candidates[later - 1]).zip(parts(&candidates[later]));
                candidates[later].shared = pairs.take_while(|(a, b)| a == b).count();
            }
        }
        let is_next =
            |(a, b): (&Candidate, &Candidate)| next(a.reg) == b.reg && follows(a.parts, b.parts);
        let repeats = |pair: &[Vec<Candidate>]| {
            pair[0].len() == pair[1].len() && pair[0].iter().zip(&pair[1]).all(is_next)
        };
        let repeats = starts.windows(2).map(repeats).chain([false]).collect();
        let (map, spellings) = (SubRegMap::new(registers.len()), Spellings::new());
        Self {
            description,
            starts,
            repeats,
            map,
            spellings,
            prefixes: vec![Spellings::EMPTY],
            steps: 0,
        }
    }

    /// Whether a search that ended with `sub_regs` takes the same course one register further on.
    fn repeats_after(&self, sub_regs: &SubRegs) -> bool {
        sub_regs.iter().all(|&(_, sub)| self.repeats[sub])
    }

    /// Records how the indices of the parts `found` in `reg` compose with those of their own parts.
    fn compose(
        &mut self,
        reg: RegId,
        found: &SubRegs,
        sub_regs: &List<RegId, SubRegs>,
        indices: &mut Indices,
    ) -> Result<()> {
        self.map.load(&sub_regs[reg]);
        for &(outer, part) in found {
            self.steps += 4 * sub_regs[part].len();
            for &(inner, sub) in &sub_regs[part] {
                let composed = self.map.index_of(sub);
                let composed = composed.ok_or_else(|| unnamed(self.description, reg, part, sub))?;
                indices.add_composition(outer, inner, composed);
            }
        }
        Ok(())
    }

    /// The further sub-registers of `reg`, in the order in which their indices are needed.
    fn run(&mut self, reg: RegId, known: &SubRegs, indices: &mut Indices) -> Result<SubRegs> {
        let span = self.description.register_spans[reg];
        self.map.load(known);
        let mut queue = known.clone();
        let mut inside = Vec::new();
        let mut visited = 0;
        while visited < queue.len() {
            let (_, first) = queue[visited];
            visited += 1;
            if self.starts[first].is_empty() {
                continue;
            }
            self.find_inside(reg, first, &mut inside);
            inside.sort_unstable();
            for (part, spelling) in inside.drain(..) {
                let index = self.spellings.index(spelling, indices, span)?;
                if self.map.get(index).is_none() {
                    self.map.insert(index, part);
                    queue.push((index, part));
                }
            }
        }
        Ok(queue.split_off(known.len()))
    }

    /// Lists the candidates that start with `first`, lie in `reg`, and have no index there yet.
    fn find_inside(&mut self, reg: RegId, first: RegId, inside: &mut Vec<(RegId, SpellingId)>) {
        let Self { map, spellings, prefixes, steps, .. } = self;
        *steps += self.starts[first].len();
        'candidates: for candidate in &self.starts[first] {
            if candidate.shared >= prefixes.len() {
                continue;
            }
            prefixes.truncate(candidate.shared + 1);
            let mut spelling = prefixes[candidate.shared];
            for &(_, part) in &candidate.parts[candidate.shared..] {
                let Some(index) = map.index_of(part) else { continue 'candidates };
                spelling = spellings.append(spelling, index, steps);
                prefixes.push(spelling);
            }
            if candidate.reg != reg && map.index_of(candidate.reg).is_none() {
                inside.push((candidate.reg, spelling));
            }
        }
    }
}
