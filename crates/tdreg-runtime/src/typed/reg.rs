//! Queries on a register.

use super::{ClassOf, IndexOf, ModeOf, Named, Target};
use crate::RegId;

/// Expands to the methods of `Reg`, both in its `impl` and in [`Register`].
#[doc(hidden)]
#[macro_export]
macro_rules! reg_queries {
    ([$($vis:tt)?] [$($const:tt)?] $info:expr, $Class:ty, $Index:ty, $Mode:ty) => {
        /// Its name in assembly, which may be empty.
        #[inline]
        $($vis)? $($const)? fn asm_name(self) -> &'static str {
            $info.asm_name(self.id())
        }

        /// The first register with this name in assembly, or else with this alternate name.
        $($vis)? fn from_asm_name(name: &str) -> Option<Self> {
            $info.find_asm_name(name).map($crate::typed::lift)
        }

        /// Its name in the `RegAltNameIndex` called `scheme`.
        $($vis)? fn alt_name(self, scheme: &str) -> Option<&'static str> {
            $info.alt_name(self.id(), scheme)
        }

        /// Its hardware encoding.
        #[inline]
        $($vis)? $($const)? fn encoding(self) -> u16 {
            $info.encoding(self.id())
        }

        /// Its DWARF number. Most targets have only flavour 0.
        #[inline]
        $($vis)? fn dwarf(self, flavour: usize) -> Option<u32> {
            $info.dwarf(self.id(), flavour)
        }

        /// The register that a DWARF number stands for.
        $($vis)? fn from_dwarf(number: u32, flavour: usize) -> Option<Self> {
            $info.find_dwarf(number, flavour).map($crate::typed::lift)
        }

        /// The cost of using it. Most targets have only cost model 0.
        #[inline]
        $($vis)? fn cost_per_use(self, model: usize) -> u8 {
            $info.cost_per_use(self.id(), model)
        }

        /// Whether its value never changes.
        #[inline]
        $($vis)? fn is_constant(self) -> bool {
            $info.is_constant(self.id())
        }

        /// Whether it only stands for bits that nothing can name.
        #[inline]
        $($vis)? fn is_artificial(self) -> bool {
            $info.is_artificial(self.id())
        }

        /// Whether its sub-registers hold all of its bits.
        #[inline]
        $($vis)? fn is_covered_by_sub_regs(self) -> bool {
            $info.is_covered_by_sub_regs(self.id())
        }

        /// Whether it is a member of an allocatable class.
        $($vis)? fn is_in_allocatable_class(self) -> bool {
            $info.is_in_allocatable_class(self.id())
        }

        /// Its part `index`.
        #[inline]
        $($vis)? $($const)? fn sub_reg(self, index: $Index) -> Option<Self> {
            match $info.sub_reg(self.id(), index.id()) {
                Some(part) => Self::from_id(part),
                None => None,
            }
        }

        /// Every sub-register, ascending by index.
        #[inline]
        $($vis)? fn sub_regs(self) -> impl ExactSizeIterator<Item = ($Index, Self)> + Clone {
            $info.sub_regs(self.id()).map($crate::typed::lift_pair)
        }

        /// The sub-registers that the description lists, in its order.
        #[inline]
        $($vis)? fn direct_sub_regs(self) -> impl ExactSizeIterator<Item = ($Index, Self)> + Clone {
            $info.direct_sub_regs(self.id()).map($crate::typed::lift_pair)
        }

        /// The index at which it has `part`.
        $($vis)? fn sub_reg_index(self, part: Self) -> Option<$Index> {
            $info.sub_reg_index(self.id(), part.id()).map($crate::typed::lift)
        }

        /// Whether `part` is one of its sub-registers. No register is its own.
        #[inline]
        $($vis)? fn has_sub_reg(self, part: Self) -> bool {
            $info.has_sub_reg(self.id(), part.id())
        }

        /// The bits that its sub-register `part` holds, where the description says.
        $($vis)? fn sub_reg_bits(self, part: Self, mode: $Mode) -> Option<::core::ops::Range<u32>> {
            $info.sub_reg_bits(self.id(), part.id(), mode.id())
        }

        /// The registers that have it as a sub-register, each before those that hold it in turn.
        #[inline]
        $($vis)? fn super_regs(self) -> impl Iterator<Item = Self> + Clone {
            $info.super_regs(self.id()).lift::<Self>()
        }

        /// The member of `class` that has it as part `index`.
        #[inline]
        $($vis)? fn matching_super_reg(self, index: $Index, class: $Class) -> Option<Self> {
            $info.matching_super_reg(self.id(), index.id(), class.id()).map($crate::typed::lift)
        }

        /// Whether the two share a unit. A register overlaps itself.
        #[inline]
        $($vis)? $($const)? fn overlaps(self, other: Self) -> bool {
            $info.overlaps(self.id(), other.id())
        }

        /// The registers that overlap it, itself too, ascending.
        #[inline]
        $($vis)? fn aliases(self) -> impl Iterator<Item = Self> + Clone {
            $info.aliases(self.id()).lift::<Self>()
        }

        /// Its units, ascending.
        #[inline]
        $($vis)? fn units(self) -> impl ExactSizeIterator<Item = $crate::UnitId> + Clone {
            $info.units(self.id())
        }

        /// Its units, each with the lanes of this register that it holds.
        #[inline]
        $($vis)? fn unit_lanes(
            self,
        ) -> impl ExactSizeIterator<Item = ($crate::UnitId, $crate::LaneMask)> + Clone {
            $info.unit_lanes(self.id())
        }

        /// The leaf register that `unit` belongs to, or the two ad hoc aliases that share it.
        #[inline]
        $($vis)? fn unit_roots(unit: $crate::UnitId) -> impl ExactSizeIterator<Item = Self> + Clone {
            $info.unit_roots(unit).map($crate::typed::lift)
        }

        /// The classes that it is a member of.
        #[inline]
        $($vis)? fn classes(self) -> $crate::SetRef<'static, $Class> {
            $info.classes_of(self.id()).cast()
        }

        /// The smallest class that holds it.
        #[inline]
        $($vis)? fn minimal_class(self) -> Option<$Class> {
            $info.minimal_class(self.id()).map($crate::typed::lift)
        }

        /// The smallest class that holds it and values of the type called `value_type`.
        $($vis)? fn minimal_class_for(self, value_type: &str, mode: $Mode) -> Option<$Class> {
            $info.minimal_class_for(self.id(), value_type, mode.id()).map($crate::typed::lift)
        }

        /// The smallest class that holds both registers.
        $($vis)? fn common_minimal_class(self, other: Self) -> Option<$Class> {
            $info.common_minimal_class(self.id(), other.id()).map($crate::typed::lift)
        }

        /// The class with the lowest `BaseClassOrder` that holds it.
        $($vis)? fn base_class(self) -> Option<$Class> {
            $info.base_class(self.id()).map($crate::typed::lift)
        }
    };
}

/// A target's `Reg`.
pub trait Register: Named<Id = RegId> {
    /// The target.
    type Target: Target<Reg = Self>;

    reg_queries!([] [] Self::Target::INFO, ClassOf<Self::Target>, IndexOf<Self::Target>, ModeOf<Self::Target>);
}
