//! How classes relate to each other.
//!
//! A class is numbered before its sub-classes, so the first member of a set of classes is a
//! largest one. The exception is classes with the same members and sizes, each a sub-class of the
//! other. A query that can answer with the class that it was given prefers that to such a twin.

use core::iter;

use crate::flat::{Grid, Lists, Matrix, Sets, tables};
use crate::{ClassId, IndexId, ModeId, RegId, RegInfo, SetRef};

tables! {
    pub(crate) struct Lattice<'a> {
        sub_classes: Matrix<'a, ClassId>,
        super_classes: Matrix<'a, ClassId>,
        with_sub_reg: Grid<'a>,
        sub_reg_classes: Grid<'a>,
        /// For each class and index, a row of `super_reg_sets`.
        super_reg_classes: Lists<'a, (IndexId, u32)>,
        super_reg_sets: Sets<'a, ClassId>,
    }
}

/// A class whose members hold members of two others; see [`RegInfo::common_super_reg_class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommonSuperRegClass<Class = ClassId, Index = IndexId> {
    /// The class.
    pub class: Class,
    /// Where its members hold a member of the first class; `None` for the whole register.
    pub first: Option<Index>,
    /// Where they hold a member of the second.
    pub second: Option<Index>,
}

/// # Relations between classes
impl<'a> RegInfo<'a> {
    /// The sub-classes of `class`, itself too.
    #[inline]
    pub const fn sub_classes(&self, class: ClassId) -> SetRef<'a, ClassId> {
        self.classes.lattice.sub_classes.get(class.position())
    }

    /// The super-classes of `class`, itself too.
    #[inline]
    pub const fn super_classes(&self, class: ClassId) -> SetRef<'a, ClassId> {
        self.classes.lattice.super_classes.get(class.position())
    }

    /// Whether `sub` is `class` or one of its sub-classes.
    #[inline]
    pub const fn has_sub_class(&self, class: ClassId, sub: ClassId) -> bool {
        self.sub_classes(class).has_position(sub.position())
    }

    /// The largest class that is a sub-class of both.
    #[inline]
    pub fn common_sub_class(&self, a: ClassId, b: ClassId) -> Option<ClassId> {
        if a == b { Some(a) } else { self.sub_classes(a).first_common(&self.sub_classes(b)) }
    }

    /// The largest allocatable sub-class of `class`.
    pub fn allocatable_sub_class(&self, class: ClassId) -> Option<ClassId> {
        iter::once(class).chain(self.sub_classes(class)).find(|&sub| self.is_allocatable(sub))
    }

    /// The largest sub-class of `class` whose members all have a part `index`.
    #[inline]
    pub fn sub_class_with_sub_reg(&self, class: ClassId, index: IndexId) -> Option<ClassId> {
        self.classes.lattice.with_sub_reg.id(class.position(), index)
    }

    /// The class of part `index` of the members of `class`.
    #[inline]
    pub fn sub_reg_class(&self, class: ClassId, index: IndexId) -> Option<ClassId> {
        self.classes.lattice.sub_reg_classes.id(class.position(), index)
    }

    /// For each index, the classes whose members have that part in `class`.
    pub fn super_reg_classes(
        &self,
        class: ClassId,
    ) -> impl Iterator<Item = (IndexId, SetRef<'a, ClassId>)> {
        let Lattice { super_reg_classes, super_reg_sets, .. } = &self.classes.lattice;
        let rows = super_reg_classes.get(class.position());
        rows.map(|(index, row)| (index, super_reg_sets.get(row as usize)))
    }

    /// The largest sub-class of `class` whose members have their part `index` in `part`.
    #[inline]
    pub fn matching_super_class(
        &self,
        class: ClassId,
        part: ClassId,
        index: IndexId,
    ) -> Option<ClassId> {
        let Lattice { super_reg_classes, super_reg_sets, .. } = &self.classes.lattice;
        let row = super_reg_classes.get(part.position()).value_of(index)?;
        super_reg_sets.get(row as usize).first_common(&self.sub_classes(class))
    }

    /// The narrowest class whose members hold a member of each class, placed so that the given
    /// parts of the two are the same register. A coalescer joins a copy between parts with it.
    pub fn common_super_reg_class(
        &self,
        first: (ClassId, IndexId),
        second: (ClassId, IndexId),
        mode: ModeId,
    ) -> Option<CommonSuperRegClass> {
        let size = |class| self.layout(class, mode).size;
        if size(first.0) < size(second.0) {
            let found = self.common_super_reg_class(second, first, mode)?;
            return Some(CommonSuperRegClass { first: found.second, second: found.first, ..found });
        }
        let pairs =
            self.placements(first).flat_map(|a| self.placements(second).map(move |b| (a, b)));
        pairs
            .filter(|(a, b)| a.part == b.part)
            .filter_map(|(a, b)| {
                let class = a.holders.first_common(&b.holders)?;
                Some(CommonSuperRegClass { class, first: a.at, second: b.at })
            })
            .filter(|found| size(found.class) >= size(first.0))
            .min_by_key(|found| size(found.class))
    }

    /// The smallest class that holds `reg`.
    #[inline]
    pub fn minimal_class(&self, reg: RegId) -> Option<ClassId> {
        self.minimal_class_where(reg, |_| true)
    }

    /// The smallest class that holds both registers.
    pub fn common_minimal_class(&self, a: RegId, b: RegId) -> Option<ClassId> {
        self.minimal_class_where(a, |class| self.contains(class, b))
    }

    /// The smallest class that holds `reg` and values of the type called `value_type`.
    pub fn minimal_class_for(&self, reg: RegId, value_type: &str, mode: ModeId) -> Option<ClassId> {
        self.minimal_class_where(reg, |class| {
            self.value_types(class, mode).any(|name| name == value_type)
        })
    }

    /// The smallest class that holds `reg` and is `wanted`.
    #[inline]
    pub fn minimal_class_where(
        &self,
        reg: RegId,
        mut wanted: impl FnMut(ClassId) -> bool,
    ) -> Option<ClassId> {
        let holders = self.classes_of(reg);
        let mut best = holders.iter().find(|&class| wanted(class))?;
        let mut tried = best;
        while let Some(next) =
            holders.first_common_from(tried.position() + 1, &self.sub_classes(best))
        {
            tried = next;
            if wanted(next) {
                best = next;
            }
        }
        Some(best)
    }

    /// The class with the lowest `BaseClassOrder` that holds `reg`.
    pub fn base_class(&self, reg: RegId) -> Option<ClassId> {
        let ranked = |class| Some((self.class_facts(class).base_class_order?, class));
        self.classes_of(reg).iter().filter_map(ranked).min().map(|(_, class)| class)
    }

    /// The ways in which a register can hold a member of `class`, starting with being one.
    fn placements(
        &self,
        (class, index): (ClassId, IndexId),
    ) -> impl Iterator<Item = Placement<'a>> {
        let whole = Placement { at: None, part: index, holders: self.sub_classes(class) };
        let nested = self.super_reg_classes(class).filter_map(move |(at, holders)| {
            Some(Placement { at: Some(at), part: self.compose(at, index)?, holders })
        });
        iter::once(whole).chain(nested)
    }
}

/// The members of `holders` have a register `at` an index, and a given part of that at `part`.
#[derive(Clone, Copy)]
struct Placement<'a> {
    at: Option<IndexId>,
    part: IndexId,
    holders: SetRef<'a, ClassId>,
}
