//! Pressure sets: the units of each allocatable class, and the unions of those that overlap.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;
use tdreg_source::{Result, Span};
use tdreg_tables::{ClassId, Id, List, PressureSet, PressureSetId, RegId, Unit, UnitId};

use super::bit_set::{BitSet, Builder, Share, Sparse};
use super::inference::Class;
use super::lattice::Lattice;
use super::units::Units;
use super::weights::Weights;
use crate::description::Description;
use crate::limits;

/// A set is merged into a superset that has fewer than this many more units.
const NEAR: usize = 3;

pub(super) struct Pressure {
    pub sets: List<PressureSetId, PressureSet>,
    pub classes: List<ClassId, ClassPressure>,
    pub units: List<UnitId, Unit>,
}

pub(super) struct ClassPressure {
    pub weight: u32,
    pub limit: u32,
    pub sets: Vec<PressureSetId>,
}

pub(super) fn compute(
    description: &Description,
    lattice: &Lattice,
    units: &Units,
    weights: &Weights,
) -> Result<Pressure> {
    let class_units = class_units(lattice, weights);
    let mut sets = prune(of_classes(description, lattice, &class_units), weights);
    sets = prune(with_unions(sets)?, weights);
    sets.sort_by_key(|set| set.units.len());
    let sets: List<PressureSetId, UnitSet> = sets.into();
    let of_class = |id| {
        let (class, units) = (&lattice.classes[id], &class_units[id]);
        let counts = description.classes[lattice.template[id]].class.allocatable && units.len() > 0;
        let first = class.members.first().filter(|_| !class.artificial);
        let computed = first.map_or(0, |reg| weights.of_register[RegId::at(reg)] as u32);
        let written =
            description.classes[class.written].weight.filter(|_| class.inference.is_none());
        ClassPressure {
            weight: written.unwrap_or(computed),
            limit: if class.artificial { 0 } else { weigh(units, weights) },
            sets: sets.ids().filter(|&set| counts && units.is_subset(&sets[set].units)).collect(),
        }
    };
    let limited =
        |set: &UnitSet| PressureSet { name: set.name.clone(), limit: weigh(&set.units, weights) };
    Ok(Pressure {
        classes: lattice.classes.ids().map(of_class).collect(),
        units: of_units(units, weights, &sets),
        sets: sets.iter().map(limited).collect(),
    })
}

#[derive(Clone)]
struct UnitSet {
    name: String,
    units: BitSet,
    /// A class that it comes from.
    span: Span,
}

/// Sets in order of insertion, one for each choice of units.
#[derive(Default)]
struct Distinct(IndexMap<Sparse, UnitSet, FxBuildHasher>);

impl Distinct {
    fn add(&mut self, units: Sparse, span: Span, name: impl FnOnce() -> String) {
        if let Entry::Vacant(entry) = self.0.entry(units) {
            let units = entry.key().clone().into();
            entry.insert(UnitSet { name: name(), units, span });
        }
    }

    fn into_sets(self) -> Vec<UnitSet> {
        self.0.into_values().collect()
    }
}

/// For each class, the units of its members, but for artificial ones.
fn class_units(lattice: &Lattice, weights: &Weights) -> List<ClassId, BitSet> {
    let mut builder = Builder::default();
    let of_register = |units: &Vec<usize>| {
        let real = units.iter().filter(|&&unit| !weights.artificial[unit]);
        real.for_each(|&unit| builder.insert(unit));
        builder.take()
    };
    let of_register: Vec<Sparse> = weights.units.iter().map(of_register).collect();
    let of_class = |class: &Class| {
        class.members.iter().for_each(|reg| builder.insert_all(&of_register[reg]));
        builder.take().into()
    };
    lattice.classes.iter().map(of_class).collect()
}

fn weigh(units: &BitSet, weights: &Weights) -> u32 {
    units.iter().map(|unit| weights.of_unit[unit]).fold(0, u32::saturating_add)
}

fn of_classes(
    description: &Description,
    lattice: &Lattice,
    class_units: &List<ClassId, BitSet>,
) -> Vec<UnitSet> {
    let mut sets = Distinct::default();
    for (id, class) in lattice.classes.entries() {
        let (template, units) = (&description.classes[lattice.template[id]], &class_units[id]);
        if template.class.allocatable
            && template.forms_pressure_set
            && !class.artificial
            && units.len() > 0
        {
            sets.add(units.sparse().clone(), template.span, || class.name.clone());
        }
    }
    sets.into_sets()
}

fn with_unions(sets: Vec<UnitSet>) -> Result<Vec<UnitSet>> {
    let mut all =
        Distinct(sets.iter().map(|set| (set.units.sparse().clone(), set.clone())).collect());
    let mut steps = 0;
    for (position, a) in sets.iter().enumerate() {
        for b in &sets[position + 1..] {
            if a.units.share_in(&b.units) != Share::None {
                all.add(a.units.union(&b.units), a.span, || format!("{}_with_{}", a.name, b.name));
                steps += 16 + 4 * b.units.cost();
            }
        }
        steps += sets.len() * a.units.cost();
        limits::check(all.0.len(), limits::PRESSURE_SETS, "pressure sets", a.span)?;
        limits::check(steps, limits::STEPS, "steps in joining pressure sets", a.span)?;
    }
    Ok(all.into_sets())
}

/// Drops each set that nearly fills another with units of the same weight. The other gets the
/// shorter of their names.
fn prune(mut sets: Vec<UnitSet>, weights: &Weights) -> Vec<UnitSet> {
    let weight = |unit: Option<usize>| unit.map(|unit| weights.of_unit[unit]);
    let mut by_len: Vec<(usize, usize)> = sets.iter().map(|set| set.units.len()).zip(0..).collect();
    by_len.sort_unstable();
    let mut kept = vec![true; sets.len()];
    for position in 0..sets.len() {
        let units = &sets[position].units;
        let first_of_len = |len| by_len.partition_point(|&(other, _)| other < len);
        let near = &by_len[first_of_len(units.len() + 1)..first_of_len(units.len() + NEAR)];
        let absorbs = |other: &usize| {
            let other = &sets[*other].units;
            units.is_subset(other)
                && [other.first(), other.last()].map(weight) == [weight(units.first()); 2]
        };
        if let Some(other) = near.iter().map(|&(_, other)| other).filter(absorbs).min() {
            kept[position] = false;
            if sets[position].name.len() < sets[other].name.len() {
                sets[other].name = sets[position].name.clone();
            }
        }
    }
    sets.into_iter().zip(kept).filter_map(|(set, kept)| kept.then_some(set)).collect()
}

fn of_units(
    units: &Units,
    weights: &Weights,
    sets: &List<PressureSetId, UnitSet>,
) -> List<UnitId, Unit> {
    let real = &weights.of_unit[..units.roots.len()];
    // LLVM keeps no table of weights unless some unit weighs more than 1, and answers 1 for all.
    let least = u32::from(real.iter().all(|&weight| weight <= 1));
    let unit = |(roots, &weight): (&Vec<RegId>, &u32)| Unit {
        roots: roots.clone(),
        weight: weight.max(least),
        pressure_sets: Vec::new(),
    };
    let mut units: List<UnitId, Unit> = units.roots.iter().zip(real).map(unit).collect();
    for (id, set) in sets.entries() {
        for unit in set.units.iter().take_while(|&unit| unit < real.len()) {
            units[UnitId::at(unit)].pressure_sets.push(id);
        }
    }
    units
}
