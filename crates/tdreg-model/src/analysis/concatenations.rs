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
    let mut shapes = Shapes::new(walk, sub_regs);
    let mut search = Search::new(description);
    let mut pairs: usize = sub_regs.iter().map(Vec::len).sum();
    for (reg, _) in registers.entries().filter(|(_, register)| register.covered_by_sub_regs) {
        let span = description.register_spans[reg];
        let found = search.run(reg, &sub_regs[reg], indices)?;
        pairs += found.len();
        limits::check(pairs, limits::SUB_REG_PAIRS, "sub-registers in all", span)?;
        limits::check(search.steps, limits::STEPS, "steps in finding sub-registers", span)?;
        if found.is_empty() {
            continue;
        }
        sub_regs[reg] = search.map.to_sub_regs();
        let shape = shapes.extend(reg, &found);
        for &(outer, whole) in &found {
            // A part that is no smaller than `reg` holds `reg` too, which is an error in any shape.
            if shape == Shape::New || sub_regs[whole].len() >= sub_regs[reg].len() {
                for &(inner, sub) in &sub_regs[whole] {
                    let composed = search.map.index_of(sub);
                    let composed = composed.ok_or_else(|| unnamed(description, reg, whole, sub))?;
                    indices.add_composition(outer, inner, composed);
                }
            }
        }
    }
    Ok(())
}

struct Search<'a> {
    description: &'a Description,
    /// For each register, the covered registers that list it first among several.
    starts: List<RegId, Vec<Candidate<'a>>>,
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
            for next in 1..candidates.len() {
                let pairs = parts(&candidates[next - 1]).zip(parts(&candidates[next]));
                candidates[next].shared = pairs.take_while(|(a, b)| a == b).count();
            }
        }
        let (map, spellings) = (SubRegMap::new(registers.len()), Spellings::new());
        Self { description, starts, map, spellings, prefixes: vec![Spellings::EMPTY], steps: 0 }
    }

    /// The further sub-registers of `reg`, in the order in which their indices are needed.
    fn run(&mut self, reg: RegId, known: &SubRegs, indices: &mut Indices) -> Result<SubRegs> {
        let span = self.description.register_spans[reg];
        self.map.load(known);
        let mut queue = known.clone();
        let mut inside = Vec::new();
        let mut next = 0;
        while next < queue.len() {
            let (_, first) = queue[next];
            next += 1;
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
