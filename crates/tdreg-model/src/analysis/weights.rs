//! Weighs the units so that registers which can stand in for each other weigh the same.
//!
//! Allocatable classes that overlap form a family. A register that is lighter than the heaviest of
//! its family has its one unit made heavier or, where that would upset others, gets a padding unit.
//! Padding units count towards pressure only, and are numbered after the real ones.

use rustc_hash::FxHashSet;
use tdreg_tables::{List, RegId};

use super::sub_reg_map::SubRegs;
use super::units::Units;
use crate::description::Description;
use crate::limits;

/// No description that settles comes near this weight.
const RUNAWAY_WEIGHT: u64 = 1 << 14;

#[derive(Clone)]
pub(super) struct Weights {
    /// By position, for real and padding units.
    pub of_unit: Vec<u32>,
    /// By position, for real and padding units.
    pub artificial: Vec<bool>,
    /// The positions of each register's real and padding units.
    pub units: List<RegId, Vec<usize>>,
    pub of_register: List<RegId, u64>,
}

/// Where no weights can be equal, as in a class that holds a pair and one of its halves, every
/// unit of an allocatable register weighs 1.
pub(super) fn compute(
    description: &Description,
    sub_regs: &List<RegId, SubRegs>,
    units: &Units,
) -> Weights {
    let families = families(description);
    let plain = || plain_weights(description, units, &families);
    Balance::new(plain(), &families, sub_regs, units).settle().unwrap_or_else(plain)
}

/// For each allocatable register, the register that stands for its family.
type Families = List<RegId, Option<RegId>>;

fn families(description: &Description) -> Families {
    fn leader(parents: &mut Families, mut reg: RegId) -> RegId {
        while let Some(parent) = parents[reg].filter(|&parent| parent != reg) {
            parents[reg] = parents[parent];
            reg = parent;
        }
        reg
    }
    let mut parents: Families = vec![None; description.registers.len()].into();
    for class in description.classes.iter().map(|written| &written.class) {
        let Some(&first) = class.order.first().filter(|_| class.allocatable) else { continue };
        let family = leader(&mut parents, first);
        for &reg in &class.order {
            let other = leader(&mut parents, reg);
            parents[other] = Some(family);
        }
    }
    parents.ids().map(|reg| parents[reg].map(|_| leader(&mut parents, reg))).collect()
}

fn plain_weights(description: &Description, units: &Units, families: &Families) -> Weights {
    let is_artificial =
        |roots: &Vec<RegId>| roots.iter().any(|&root| description.registers[root].artificial);
    let artificial: Vec<bool> = units.roots.iter().map(is_artificial).collect();
    let units: List<RegId, Vec<usize>> =
        units.of.iter().map(|own| own.iter().map(|unit| unit.position()).collect()).collect();
    let mut of_unit = vec![0; artificial.len()];
    for (_, own) in units.entries().filter(|&(reg, _)| families[reg].is_some()) {
        for &unit in own {
            of_unit[unit] = u32::from(!artificial[unit]);
        }
    }
    let weigh = |own: &Vec<usize>| own.iter().map(|&unit| u64::from(of_unit[unit])).sum();
    Weights { of_register: units.iter().map(weigh).collect(), of_unit, artificial, units }
}

struct Balance<'a> {
    weights: Weights,
    families: &'a Families,
    sub_regs: &'a List<RegId, SubRegs>,
    /// By leader, the weight of the heaviest member as last reckoned.
    family_weights: List<RegId, u64>,
    /// Units that have alone given a member of a family its full weight, and so must keep theirs.
    fixed: FxHashSet<(RegId, usize)>,
    /// For each real unit, the registers that have it.
    holders: Vec<Vec<RegId>>,
    /// Each register's own alias and padding units, which its super-registers must get too.
    extra_units: List<RegId, Vec<usize>>,
    /// Whether a register may lack an extra unit of a sub-register.
    stale: List<RegId, bool>,
    /// The number of the last descent that reached each register.
    reached_by: List<RegId, usize>,
    descent: usize,
    adjusted: bool,
    steps: usize,
}

impl<'a> Balance<'a> {
    fn new(
        weights: Weights,
        families: &'a Families,
        sub_regs: &'a List<RegId, SubRegs>,
        units: &Units,
    ) -> Self {
        let count = families.len();
        let mut holders = vec![Vec::new(); units.roots.len()];
        for (reg, own) in weights.units.entries() {
            own.iter().for_each(|&unit| holders[unit].push(reg));
        }
        let mut balance = Self {
            weights,
            families,
            sub_regs,
            family_weights: vec![0; count].into(),
            fixed: FxHashSet::default(),
            holders,
            extra_units: vec![Vec::new(); count].into(),
            stale: vec![false; count].into(),
            reached_by: vec![0; count].into(),
            descent: 0,
            adjusted: false,
            steps: 0,
        };
        for (unit, roots) in units.roots.iter().enumerate().filter(|(_, roots)| roots.len() > 1) {
            roots.iter().for_each(|&root| balance.offer(root, unit));
        }
        balance.reckon(&families.ids().collect::<Vec<_>>());
        balance
    }

    fn settle(mut self) -> Option<Weights> {
        while !self.families.ids().all(|reg| self.is_settled(reg)) {
            for reg in self.families.ids() {
                self.descent += 1;
                self.descend(reg)?;
            }
            if !std::mem::take(&mut self.adjusted) {
                break;
            }
        }
        Some(self.weights)
    }

    /// Balances `reg` after its sub-registers, unless the weights run away.
    fn descend(&mut self, reg: RegId) -> Option<()> {
        let sub_regs = &self.sub_regs[reg];
        self.reached_by[reg] = self.descent;
        self.steps += 4 * (sub_regs.len() + 1);
        let settled = sub_regs.iter().all(|&(_, sub)| self.is_settled(sub));
        for &(_, sub) in sub_regs {
            if settled {
                self.reached_by[sub] = self.descent;
            } else if self.reached_by[sub] != self.descent {
                self.descend(sub)?;
            }
        }
        if std::mem::take(&mut self.stale[reg]) {
            self.inherit(reg);
        }
        self.adjust(reg);
        (self.weights.of_register[reg] < RUNAWAY_WEIGHT && self.steps < limits::STEPS).then_some(())
    }

    #[inline]
    fn is_settled(&self, reg: RegId) -> bool {
        !self.stale[reg] && self.shortfall(reg) == 0
    }

    fn shortfall(&self, reg: RegId) -> u64 {
        let Some(family) = self.families[reg] else { return 0 };
        self.family_weights[family].saturating_sub(self.weights.of_register[reg])
    }

    fn inherit(&mut self, reg: RegId) {
        let offered = self.sub_regs[reg].iter().flat_map(|&(_, sub)| &self.extra_units[sub]);
        let mut missing: Vec<usize> = offered.copied().collect();
        self.steps += 16 * missing.len();
        missing.retain(|unit| self.weights.units[reg].binary_search(unit).is_err());
        missing.sort_unstable();
        missing.dedup();
        self.weights.units[reg].extend(&missing);
        self.weights.units[reg].sort_unstable();
        for unit in missing {
            self.weights.of_register[reg] += u64::from(self.weights.of_unit[unit]);
            if let Some(holders) = self.holders.get_mut(unit) {
                holders.push(reg);
            }
            let weightless = self.weights.of_unit[unit] == 0 && !self.weights.artificial[unit];
            if weightless && self.families[reg].is_some() {
                self.raise(unit, 1);
            }
        }
        self.reckon(&[reg]);
    }

    fn adjust(&mut self, reg: RegId) {
        let (Some(family), shortfall @ 1..) = (self.families[reg], self.shortfall(reg)) else {
            return;
        };
        match self.weights.units[reg][..] {
            [unit] if self.sub_regs[reg].is_empty() && !self.fixed.contains(&(family, unit)) => {
                if self.weights.artificial[unit] {
                    return;
                }
                self.raise(unit, shortfall);
            }
            _ => self.pad(reg, shortfall),
        }
        self.adjusted = true;
    }

    fn raise(&mut self, unit: usize, by: u64) {
        self.weights.of_unit[unit] += by as u32;
        let holders = self.holders[unit].clone();
        holders.iter().for_each(|&reg| self.weights.of_register[reg] += by);
        self.reckon(&holders);
    }

    fn pad(&mut self, reg: RegId, weight: u64) {
        let unit = self.weights.of_unit.len();
        self.weights.of_unit.push(weight as u32);
        self.weights.artificial.push(false);
        self.weights.units[reg].push(unit);
        self.weights.of_register[reg] += weight;
        self.steps += 256;
        self.offer(reg, unit);
    }

    /// Makes `unit` an extra unit of `reg`. Its super-registers are among those that share a unit.
    fn offer(&mut self, reg: RegId, unit: usize) {
        self.extra_units[reg].push(unit);
        let sharers = &self.holders[self.weights.units[reg][0]];
        self.steps += sharers.len();
        sharers.iter().for_each(|&sharer| self.stale[sharer] = true);
    }

    /// Brings the families of `regs` up to date with their weights.
    fn reckon(&mut self, regs: &[RegId]) {
        self.steps += 4 * regs.len();
        let members = || regs.iter().filter_map(|&reg| Some((reg, self.families[reg]?)));
        for (reg, family) in members() {
            self.family_weights[family] =
                self.family_weights[family].max(self.weights.of_register[reg]);
        }
        for (reg, family) in members() {
            if let [unit] = self.weights.units[reg][..]
                && self.weights.of_register[reg] == self.family_weights[family]
            {
                self.fixed.insert((family, unit));
            }
        }
    }
}
