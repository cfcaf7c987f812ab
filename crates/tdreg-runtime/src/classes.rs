//! One class's members, order, sizes and properties.

use core::ops::Range;

use crate::flat::{Column, Items, Lists, Matrix, Names, Sets, cell_struct, tables};
use crate::id::ids;
use crate::lattice::Lattice;
use crate::{ClassId, Ids, LaneMask, ModeId, RegId, RegInfo, SetRef};

tables! {
    pub(crate) struct Classes<'a> {
        names: Names<'a>,
        members: Sets<'a, RegId>,
        /// The first member's number and the last one's.
        member_bounds: Column<'a, (u16, u16)>,
        /// For each register, its row of `memberships`. Few are distinct, so they stay in the cache.
        membership_rows: Column<'a, u16>,
        memberships: Matrix<'a, ClassId>,
        /// A row for each class, and then the rows that `alt_orders` names.
        orders: Lists<'a, RegId>,
        alt_orders: Lists<'a, u32>,
        facts: Column<'a, ClassFacts>,
        layouts: Column<'a, Layout>,
        type_names: Names<'a>,
        types: Lists<'a, u32>,
        pub(crate) lattice: Lattice<'a>,
    }
}

/// A class's sizes in one hardware mode, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size of a member.
    pub size: u32,
    /// The size of a spill slot.
    pub spill_size: u32,
    /// The alignment of a spill slot.
    pub spill_align: u32,
}

cell_struct!(Layout { size: u32, spill_size: u32, spill_align: u32 });

/// A class's plain properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassFacts {
    /// Whether the analysis made it.
    pub inferred: bool,
    /// Whether virtual registers can have this class.
    pub allocatable: bool,
    /// Higher is allocated earlier.
    pub allocation_priority: u8,
    /// Whether the priority outranks a live range's being global.
    pub global_priority: bool,
    /// The cost of a copy; negative where a copy is impossible or very dear.
    pub copy_cost: i32,
    /// Flags that the target defines.
    pub target_flags: u64,
    /// Its rank among base classes, if it is one.
    pub base_class_order: Option<i32>,
    /// The lanes of a member.
    pub lanes: LaneMask,
    /// Whether a member has two sub-registers that do not overlap.
    pub has_disjunct_sub_regs: bool,
    /// Whether every member is covered by its sub-registers.
    pub covered_by_sub_regs: bool,
    /// The pressure of one member.
    pub weight: u32,
    /// The pressure of all members.
    pub weight_limit: u32,
}

cell_struct!(ClassFacts {
    inferred: bool,
    allocatable: bool,
    allocation_priority: u8,
    global_priority: bool,
    copy_cost: i32,
    target_flags: u64,
    base_class_order: Option<i32>,
    lanes: LaneMask,
    has_disjunct_sub_regs: bool,
    covered_by_sub_regs: bool,
    weight: u32,
    weight_limit: u32,
});

/// # Classes
impl<'a> RegInfo<'a> {
    /// The number of classes.
    #[inline]
    pub const fn class_count(&self) -> usize {
        self.classes.names.len()
    }

    /// Every class, each before its sub-classes.
    pub fn classes(&self) -> Ids<ClassId> {
        ids(self.class_count())
    }

    /// The class's name.
    #[inline]
    pub const fn class_name(&self, class: ClassId) -> &'a str {
        self.classes.names.get(class.position())
    }

    /// The class with this name, in any letter case.
    pub fn find_class(&self, name: &str) -> Option<ClassId> {
        self.classes.names.find_in_any_case(name)
    }

    /// Whether `reg` is a member of `class`.
    #[inline]
    pub const fn contains(&self, class: ClassId, reg: RegId) -> bool {
        self.classes_of(reg).has_position(class.position())
    }

    /// The members of `class`.
    #[inline]
    pub const fn members(&self, class: ClassId) -> SetRef<'a, RegId> {
        self.classes.members.get(class.position())
    }

    /// The classes that `reg` is a member of.
    #[inline]
    pub const fn classes_of(&self, reg: RegId) -> SetRef<'a, ClassId> {
        self.classes.memberships.get(self.classes.membership_rows.at(reg.position()) as usize)
    }

    /// Every member of `class`, in allocation order. [`Reserved`](crate::Reserved) leaves out
    /// those that a function cannot use.
    #[inline]
    pub fn order(&self, class: ClassId) -> Items<'a, RegId> {
        self.classes.orders.get(class.position())
    }

    /// Order `number` of `class`: 0 is the default one, and its `AltOrders` count from 1.
    pub fn alt_order(&self, class: ClassId, number: usize) -> Option<Items<'a, RegId>> {
        let row = match number.checked_sub(1) {
            Some(alternative) => {
                self.classes.alt_orders.get(class.position()).get(alternative)? as usize
            }
            None => class.position(),
        };
        Some(self.classes.orders.get(row))
    }

    /// The class's priority, copy cost, lanes, weight and flags.
    #[inline]
    pub fn class_facts(&self, class: ClassId) -> ClassFacts {
        self.classes.facts.get(class.position())
    }

    /// Whether virtual registers can have this class.
    #[inline]
    pub fn is_allocatable(&self, class: ClassId) -> bool {
        self.class_facts(class).allocatable
    }

    /// Whether `reg` is a member of an allocatable class.
    pub fn is_in_allocatable_class(&self, reg: RegId) -> bool {
        self.classes_of(reg).iter().any(|class| self.is_allocatable(class))
    }

    /// The lanes of a member of `class`.
    #[inline]
    pub fn class_lanes(&self, class: ClassId) -> LaneMask {
        self.class_facts(class).lanes
    }

    /// The sizes of a member of `class` and of its spill slot.
    #[inline]
    pub fn layout(&self, class: ClassId, mode: ModeId) -> Layout {
        self.classes.layouts.get(self.row_in_mode(class.position(), mode))
    }

    /// The names of the types that a member of `class` can hold.
    pub fn value_types(&self, class: ClassId, mode: ModeId) -> impl Iterator<Item = &'a str> {
        let types = self.classes.types.get(self.row_in_mode(class.position(), mode));
        types.map(|row| self.classes.type_names.get(row as usize))
    }

    /// The numbers among which the members of `class` lie.
    #[inline]
    pub(crate) fn member_numbers(&self, class: ClassId) -> Range<u32> {
        let (first, last) = self.classes.member_bounds.get(class.position());
        first.into()..u32::from(last) + 1
    }
}
