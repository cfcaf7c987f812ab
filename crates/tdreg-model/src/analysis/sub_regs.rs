//! Gives an index to every sub-register that a register has through those that it lists.
//!
//! A sub-register of a sub-register keeps its own index where that is free. The others, here called
//! nameless, take a composed index: a written one if there is one, else a synthesised one.

use tdreg_source::{Diagnostic, Result};
use tdreg_tables::{IndexId, List, RegId};

use super::indices::Indices;
use super::sub_reg_map::{SubRegMap, SubRegs};
use super::tree::Walk;
use crate::description::Description;
use crate::limits;

pub(super) fn inherit(
    description: &Description,
    walk: &Walk,
    indices: &mut Indices,
) -> Result<List<RegId, SubRegs>> {
    let count = description.registers.len();
    let mut naming = Naming {
        description,
        indices,
        sub_regs: vec![SubRegs::new(); count].into(),
        map: SubRegMap::new(count),
        nameless_in: vec![None; count].into(),
    };
    let mut by_arrival: Vec<RegId> = description.registers.ids().collect();
    by_arrival.sort_by_key(|&reg| walk.reached_at[reg]);
    let mut arrivals = by_arrival.into_iter().peekable();
    let mut pairs = 0;
    for (finished, &reg) in walk.bottom_up.iter().enumerate() {
        while let Some(reached) = arrivals.next_if(|&reg| walk.reached_at[reg] <= finished) {
            naming.note_real_indices(reached);
        }
        naming.name_sub_regs(reg)?;
        naming.note_concatenations(reg);
        pairs += naming.sub_regs[reg].len();
        let span = description.register_spans[reg];
        limits::check(pairs, limits::SUB_REG_PAIRS, "sub-registers in all", span)?;
    }
    Ok(naming.sub_regs)
}

struct Naming<'a> {
    description: &'a Description,
    indices: &'a mut Indices,
    sub_regs: List<RegId, SubRegs>,
    /// Those of the register at hand.
    map: SubRegMap,
    /// For each register, the one in which it still lacks an index.
    nameless_in: List<RegId, Option<RegId>>,
}

impl Naming<'_> {
    fn note_real_indices(&mut self, reg: RegId) {
        let registers = &self.description.registers;
        for &(index, sub) in &registers[reg].direct_sub_regs {
            self.indices.list[index].artificial &= registers[sub].artificial;
        }
    }

    fn name_sub_regs(&mut self, reg: RegId) -> Result<()> {
        let register = &self.description.registers[reg];
        self.map.load(&register.direct_sub_regs);
        self.keep_free_indices(reg);
        let mut named = register.direct_sub_regs.clone();
        self.use_known_compositions(reg, &mut named);
        self.compose_the_rest(reg, &named)?;
        self.sub_regs[reg] = self.map.to_sub_regs();
        for &(index, sub) in &self.sub_regs[reg] {
            self.indices.list[index].covers &= register.covered_by_sub_regs;
            if let Some(other) = self.map.index_of(sub).filter(|&other| other != index) {
                return Err(self.two_indices(reg, sub, [other, index]));
            }
        }
        Ok(())
    }

    fn keep_free_indices(&mut self, reg: RegId) {
        for &(_, direct) in &self.description.registers[reg].direct_sub_regs {
            for &(index, sub) in &self.sub_regs[direct] {
                match self.map.get(index) {
                    None => self.map.insert(index, sub),
                    Some(_) => self.nameless_in[sub] = Some(reg),
                }
            }
        }
    }

    /// Each sub-register that gets its index this way joins `named` and is searched in turn.
    fn use_known_compositions(&mut self, reg: RegId, named: &mut SubRegs) {
        let mut next = 0;
        while let Some(&(outer, part)) = named.get(next) {
            next += 1;
            for &(inner, sub) in &self.sub_regs[part] {
                if self.nameless_in[sub] == Some(reg)
                    && let Some(composed) = self.indices[outer].compose(inner)
                    && self.map.get(composed).is_none()
                {
                    self.nameless_in[sub] = None;
                    self.map.insert(composed, sub);
                    named.push((composed, sub));
                }
            }
        }
    }

    /// Starts from the smallest parts, whose compositions other registers are likeliest to share.
    fn compose_the_rest(&mut self, reg: RegId, named: &SubRegs) -> Result<()> {
        let span = self.description.register_spans[reg];
        for &(outer, part) in named.iter().rev() {
            for &(inner, sub) in &self.sub_regs[part] {
                if self.nameless_in[sub] != Some(reg) {
                    continue;
                }
                self.nameless_in[sub] = None;
                let composed = self.indices.composed(outer, inner, span)?;
                if let Some(other) = self.map.get(composed).filter(|&other| other != sub) {
                    return Err(self.two_sub_regs(reg, composed, [other, sub]));
                }
                self.map.insert(composed, sub);
            }
        }
        Ok(())
    }

    /// The index of a covered sub-register is the concatenation of the indices of its parts.
    fn note_concatenations(&mut self, reg: RegId) {
        let registers = &self.description.registers;
        for &(index, sub) in &registers[reg].direct_sub_regs {
            let sub = &registers[sub];
            if self.indices[index].parts.is_empty()
                && sub.covered_by_sub_regs
                && !sub.artificial
                && !sub.direct_sub_regs.iter().any(|&(inner, _)| self.indices[inner].artificial)
            {
                let parts =
                    sub.direct_sub_regs.iter().filter_map(|&(_, part)| self.map.index_of(part));
                self.indices.list[index].parts = parts.collect();
            }
        }
    }

    fn two_indices(&self, reg: RegId, sub: RegId, indices: [IndexId; 2]) -> Diagnostic {
        let [whole, sub] = [reg, sub].map(|reg| &self.description.registers[reg].name);
        let [first, second] = indices.map(|index| &self.indices[index].name);
        let message = format!("`{whole}` holds `{sub}` twice, as `{first}` and as `{second}`");
        Diagnostic::error("sub-reg-twice", message)
            .at(self.description.register_spans[reg])
            .help("the sub-registers that a register lists must not overlap")
    }

    fn two_sub_regs(&self, reg: RegId, index: IndexId, subs: [RegId; 2]) -> Diagnostic {
        let name = |reg: RegId| &self.description.registers[reg].name;
        let (whole, [first, second], index) =
            (name(reg), subs.map(name), &self.indices[index].name);
        let message = format!("in `{whole}`, `{index}` would name both `{first}` and `{second}`");
        Diagnostic::error("index-twice", message).at(self.description.register_spans[reg])
    }
}
