//! Derives the tables from a description. Nothing here reads a record.
//!
//! The results, down to numbers and synthesised names, are those of LLVM 21. Many depend on the
//! order in which things are visited, so that order is kept wherever it shows.

mod bit_set;
mod callee_saved;
mod classes;
mod compositions;
mod concatenations;
mod groups;
mod indices;
mod inference;
mod lanes;
mod lattice;
mod names;
mod pressure;
mod shapes;
mod spellings;
mod sub_reg_classes;
mod sub_reg_map;
mod sub_regs;
mod super_regs;
mod tree;
mod units;
mod weights;

use tdreg_source::{Diagnostic, Result};
use tdreg_tables::{Class, ClassId, IndexId, LaneMask, List, RegId, SubRegIndex, Tables};
use tdreg_threads::both;

use crate::description::Description;
use crate::{IndexOrigin, Inference};
use indices::Indices;
use lanes::LaneMasks;
use lattice::Lattice;
use sub_reg_classes::Holders;
use sub_reg_map::SubRegs;
use tree::Walk;
use units::Units;
use weights::Weights;

/// The tables, and why their parts exist.
pub(crate) struct Analysis {
    pub tables: Tables,
    pub indices: List<IndexId, IndexOrigin>,
    /// For each class, its number in the description or that of the class that it is cut from, and
    /// then the inference that makes it.
    pub classes: List<ClassId, (ClassId, Option<Inference>)>,
    /// For each class of the description, its number in the tables.
    pub renumbered: List<ClassId, ClassId>,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) fn analyse(description: Description) -> Result<Analysis> {
    let walk = tree::walk(&description)?;
    let mut indices = Indices::new(&description.indices)?;
    let mut sub_regs = sub_regs::inherit(&description, &walk, &mut indices)?;
    concatenations::add(&description, &walk, &mut indices, &mut sub_regs)?;
    let structure = Structure { description: &description, walk, indices, sub_regs };

    let (parts, lattice) = both(|| structure.parts(), || structure.lattice());
    let (parts, lattice) = (parts?, lattice?);
    let holders = || Holders::new(&description, &structure.indices, &lattice);
    let (tables, holders) = both(|| structure.tables(&parts, &lattice), holders);
    let mut tables = tables?;
    relate(&description, &lattice, &holders?, &mut tables);

    let Structure { sub_regs, .. } = structure;
    tables.registers = description.registers;
    let columns = sub_regs.into_iter().zip(parts.units.of).zip(parts.unit_lanes);
    for (register, ((sub_regs, units), lanes)) in tables.registers.iter_mut().zip(columns) {
        (register.sub_regs, register.units, register.unit_lane_masks) = (sub_regs, units, lanes);
    }
    Ok(Analysis {
        tables,
        indices: parts.indices.list.into_iter().map(|index| index.origin).collect(),
        classes: lattice.classes.iter().map(|class| (class.written, class.inference)).collect(),
        renumbered: lattice.renumbered,
        warnings: parts.warnings,
    })
}

/// Which registers hold which. Every other analysis starts from it.
struct Structure<'a> {
    description: &'a Description,
    walk: Walk,
    /// With the compositions that came up in naming sub-registers. Classes are inferred by these.
    indices: Indices,
    sub_regs: List<RegId, SubRegs>,
}

/// How registers divide into lanes and units.
struct Parts {
    /// With every composition.
    indices: Indices,
    lane_masks: LaneMasks,
    units: Units,
    unit_lanes: List<RegId, Vec<LaneMask>>,
    weights: Weights,
    warnings: Vec<Diagnostic>,
}

impl Structure<'_> {
    fn parts(&self) -> Result<Parts> {
        let Self { description, walk, sub_regs, .. } = self;
        let mut indices = self.indices.clone();
        let warnings = compositions::complete(description, sub_regs, &mut indices)?;
        let lane_masks = lanes::of_indices(&indices)?;
        let units = units::assign(description, walk)?;
        let unit_lanes = lanes::of_units(sub_regs, &units.of, units.roots.len(), &lane_masks);
        let weights = weights::compute(description, sub_regs, &units);
        Ok(Parts { indices, lane_masks, units, unit_lanes, weights, warnings })
    }

    fn lattice(&self) -> Result<Lattice> {
        let classes = inference::infer(self.description, &self.indices, &self.sub_regs)?;
        Ok(Lattice::new(self.description, classes))
    }

    /// The tables, but for the registers and what [`relate`] adds.
    fn tables(&self, parts: &Parts, lattice: &Lattice) -> Result<Tables> {
        let Self { description, walk, .. } = self;
        let pressure = pressure::compute(description, lattice, &parts.units, &parts.weights)?;
        let classes = classes::assemble(description, walk, lattice, &parts.lane_masks);
        let weighed = |(class, pressure): (Class, pressure::ClassPressure)| Class {
            weight: pressure.weight,
            weight_limit: pressure.limit,
            pressure_sets: pressure.sets,
            ..class
        };
        let category = |written| groups::category(written, lattice);
        Ok(Tables {
            sub_reg_indices: parts.indices.list.ids().map(|id| parts.index(id)).collect(),
            covering_lanes: lanes::covering(&parts.indices, &parts.lane_masks),
            classes: classes.into_iter().zip(pressure.classes).map(weighed).collect(),
            units: pressure.units,
            pressure_sets: pressure.sets,
            callee_saved: callee_saved::complete(description, walk),
            categories: description.categories.iter().map(category).collect(),
            ..Tables::default()
        })
    }
}

impl Parts {
    fn index(&self, id: IndexId) -> SubRegIndex {
        let index = &self.indices[id];
        SubRegIndex {
            name: index.name.clone(),
            lane_mask: self.lane_masks[id],
            offset: index.range.iter().map(|range| range.offset).collect(),
            size: index.range.iter().map(|range| range.size).collect(),
            compositions: index.compositions().collect(),
            lane_transform: lanes::transform(&self.indices, id, &self.lane_masks),
        }
    }
}

/// Adds to `tables` how classes relate through sub-registers.
fn relate(description: &Description, lattice: &Lattice, holders: &Holders, tables: &mut Tables) {
    let best = || Vec::from_iter(lattice.classes.ids().map(|class| holders.best(lattice, class)));
    let (of_parts, of_wholes) = both(best, || {
        let bank = |written| groups::bank(written, lattice, holders);
        tables.banks = description.banks.iter().map(bank).collect();
        holders.super_reg_classes(lattice.classes.len())
    });
    for (class, row) in tables.classes.iter_mut().zip(of_parts.into_iter().zip(of_wholes)) {
        (class.sub_reg_class, class.super_reg_classes) = row;
    }
}
