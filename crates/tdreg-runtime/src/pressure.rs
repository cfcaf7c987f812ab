//! Weights and pressure sets.

use crate::flat::{Column, Items, Lists, Names, tables};
use crate::id::ids;
use crate::{ClassId, Ids, PressureSetId, RegInfo, UnitId};

tables! {
    pub(crate) struct Pressure<'a> {
        names: Names<'a>,
        limits: Column<'a, u32>,
        of_classes: Lists<'a, PressureSetId>,
        of_units: Lists<'a, PressureSetId>,
        unit_weights: Column<'a, u32>,
    }
}

/// # Register pressure
impl<'a> RegInfo<'a> {
    /// Every pressure set.
    pub fn pressure_sets(&self) -> Ids<PressureSetId> {
        ids(self.pressure.names.len())
    }

    /// The pressure set's name.
    pub const fn pressure_set_name(&self, set: PressureSetId) -> &'a str {
        self.pressure.names.get(set.position())
    }

    /// The pressure set with this name, in any letter case.
    pub fn find_pressure_set(&self, name: &str) -> Option<PressureSetId> {
        self.pressure.names.find_in_any_case(name)
    }

    /// The weight of all the set's units. [`Reserved`](crate::Reserved) gives a function's limit.
    #[inline]
    pub const fn pressure_limit(&self, set: PressureSetId) -> u32 {
        self.pressure.limits.at(set.position())
    }

    /// The pressure sets that a member of `class` counts against.
    #[inline]
    pub fn class_pressure_sets(&self, class: ClassId) -> Items<'a, PressureSetId> {
        self.pressure.of_classes.get(class.position())
    }

    /// The pressure sets that `unit` counts against.
    #[inline]
    pub fn unit_pressure_sets(&self, unit: UnitId) -> Items<'a, PressureSetId> {
        self.pressure.of_units.get(unit.position())
    }

    /// The pressure of `unit`.
    #[inline]
    pub const fn unit_weight(&self, unit: UnitId) -> u32 {
        self.pressure.unit_weights.at(unit.position())
    }
}
