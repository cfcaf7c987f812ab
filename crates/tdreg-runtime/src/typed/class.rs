//! Queries on a register class.

use super::{IndexOf, ModeOf, Named, OwnedSet, RegOf, Target};
use crate::ClassId;

/// Expands to the methods of `RegClass`, both in its `impl` and in [`RegisterClass`].
#[doc(hidden)]
#[macro_export]
macro_rules! class_queries {
    (
        [$($vis:tt)?] [$($const:tt)?] $info:expr,
        $Reg:ty, $RegSet:ty, $Index:ty, $Mode:ty, $PressureSet:ty $(,)?
    ) => {
        /// Whether `reg` is a member.
        #[inline]
        $($vis)? $($const)? fn contains(self, reg: $Reg) -> bool {
            $info.contains(self.id(), reg.id())
        }

        /// Its members.
        #[inline]
        $($vis)? $($const)? fn members(self) -> $RegSet {
            <$RegSet>::from_ids($info.members(self.id()))
        }

        /// Every member, in allocation order. `Reserved` leaves out those that are not free.
        #[inline]
        $($vis)? fn order(self) -> impl ExactSizeIterator<Item = $Reg> + DoubleEndedIterator + Clone {
            $info.order(self.id()).map($crate::typed::lift)
        }

        /// Its order `number`: 0 is the default one, and its `AltOrders` count from 1.
        $($vis)? fn alt_order(
            self,
            number: usize,
        ) -> Option<impl ExactSizeIterator<Item = $Reg> + DoubleEndedIterator + Clone> {
            Some($info.alt_order(self.id(), number)?.map($crate::typed::lift))
        }

        /// Its priority, copy cost, lanes, weight and flags.
        #[inline]
        $($vis)? fn facts(self) -> $crate::ClassFacts {
            $info.class_facts(self.id())
        }

        /// Whether virtual registers can have this class.
        #[inline]
        $($vis)? fn is_allocatable(self) -> bool {
            $info.is_allocatable(self.id())
        }

        /// The lanes of a member.
        #[inline]
        $($vis)? fn lanes(self) -> $crate::LaneMask {
            $info.class_lanes(self.id())
        }

        /// The sizes of a member and of its spill slot, in bits.
        #[inline]
        $($vis)? fn layout(self, mode: $Mode) -> $crate::Layout {
            $info.layout(self.id(), mode.id())
        }

        /// The names of the types that a member can hold.
        $($vis)? fn value_types(self, mode: $Mode) -> impl Iterator<Item = &'static str> {
            $info.value_types(self.id(), mode.id())
        }

        /// The pressure sets that a member counts against.
        #[inline]
        $($vis)? fn pressure_sets(self) -> impl ExactSizeIterator<Item = $PressureSet> + Clone {
            $info.class_pressure_sets(self.id()).map($crate::typed::lift)
        }

        /// Its sub-classes, itself too.
        #[inline]
        $($vis)? fn sub_classes(self) -> $crate::SetRef<'static, Self> {
            $info.sub_classes(self.id()).cast()
        }

        /// Its super-classes, itself too.
        #[inline]
        $($vis)? fn super_classes(self) -> $crate::SetRef<'static, Self> {
            $info.super_classes(self.id()).cast()
        }

        /// Whether `sub` is this class or one of its sub-classes.
        #[inline]
        $($vis)? $($const)? fn has_sub_class(self, sub: Self) -> bool {
            $info.has_sub_class(self.id(), sub.id())
        }

        /// The largest class that is a sub-class of both.
        #[inline]
        $($vis)? fn common_sub_class(self, other: Self) -> Option<Self> {
            $info.common_sub_class(self.id(), other.id()).map($crate::typed::lift)
        }

        /// Its largest allocatable sub-class.
        $($vis)? fn allocatable_sub_class(self) -> Option<Self> {
            $info.allocatable_sub_class(self.id()).map($crate::typed::lift)
        }

        /// Its largest sub-class whose members all have a part `index`.
        #[inline]
        $($vis)? fn sub_class_with_sub_reg(self, index: $Index) -> Option<Self> {
            $info.sub_class_with_sub_reg(self.id(), index.id()).map($crate::typed::lift)
        }

        /// The class of part `index` of its members.
        #[inline]
        $($vis)? fn sub_reg_class(self, index: $Index) -> Option<Self> {
            $info.sub_reg_class(self.id(), index.id()).map($crate::typed::lift)
        }

        /// For each index, the classes whose members have that part in this class.
        $($vis)? fn super_reg_classes(
            self,
        ) -> impl Iterator<Item = ($Index, $crate::SetRef<'static, Self>)> {
            let classes = $info.super_reg_classes(self.id());
            classes.map(|(index, set)| ($crate::typed::lift(index), set.cast()))
        }

        /// Its largest sub-class whose members have their part `index` in `part`.
        #[inline]
        $($vis)? fn matching_super_class(self, part: Self, index: $Index) -> Option<Self> {
            $info.matching_super_class(self.id(), part.id(), index.id()).map($crate::typed::lift)
        }

        /// The narrowest class whose members hold a member of each class, placed so that the given
        /// parts of the two are the same register.
        $($vis)? fn common_super_reg_class(
            self,
            index: $Index,
            other: Self,
            other_index: $Index,
            mode: $Mode,
        ) -> Option<$crate::CommonSuperRegClass<Self, $Index>> {
            let (first, second) = ((self.id(), index.id()), (other.id(), other_index.id()));
            let found = $info.common_super_reg_class(first, second, mode.id())?;
            Some($crate::CommonSuperRegClass {
                class: $crate::typed::lift(found.class),
                first: found.first.map($crate::typed::lift),
                second: found.second.map($crate::typed::lift),
            })
        }
    };
}

/// A target's `RegClass`.
pub trait RegisterClass: Named<Id = ClassId> {
    /// The target.
    type Target: Target<RegClass = Self>;

    class_queries!(
        [] [] Self::Target::INFO,
        RegOf<Self::Target>,
        <Self::Target as Target>::RegSet,
        IndexOf<Self::Target>,
        ModeOf<Self::Target>,
        <Self::Target as Target>::PressureSet,
    );
}
