//! Queries on a sub-register index.

use super::{ModeOf, Named, Target};
use crate::IndexId;

/// Expands to the methods of `SubRegIndex`, both in its `impl` and in [`SubRegisterIndex`].
#[doc(hidden)]
#[macro_export]
macro_rules! index_queries {
    ([$($vis:tt)?] [$($const:tt)?] $info:expr, $Mode:ty) => {
        /// Its first bit, where known. For a given register, see `Reg::sub_reg_bits`.
        #[inline]
        $($vis)? fn offset(self, mode: $Mode) -> Option<u16> {
            $info.index_offset(self.id(), mode.id())
        }

        /// Its width in bits, where known.
        #[inline]
        $($vis)? fn size(self, mode: $Mode) -> Option<u16> {
            $info.index_size(self.id(), mode.id())
        }

        /// The lanes that it covers.
        #[inline]
        $($vis)? $($const)? fn lanes(self) -> $crate::LaneMask {
            $info.index_lanes(self.id())
        }

        /// The index of part `inner` of this part.
        #[inline]
        $($vis)? fn compose(self, inner: Self) -> Option<Self> {
            $info.compose(self.id(), inner.id()).map($crate::typed::lift)
        }

        /// The index that gives `composed` when it is applied after this one.
        $($vis)? fn decompose(self, composed: Self) -> Option<Self> {
            $info.decompose(self.id(), composed.id()).map($crate::typed::lift)
        }

        /// The lanes of a whole register that are `lanes` of this part.
        #[inline]
        $($vis)? fn compose_lanes(self, lanes: $crate::LaneMask) -> $crate::LaneMask {
            $info.compose_lanes(self.id(), lanes)
        }

        /// The lanes of this part that are among `lanes` of the whole register.
        #[inline]
        $($vis)? fn decompose_lanes(self, lanes: $crate::LaneMask) -> $crate::LaneMask {
            $info.decompose_lanes(self.id(), lanes)
        }
    };
}

/// A target's `SubRegIndex`.
pub trait SubRegisterIndex: Named<Id = IndexId> {
    /// The target.
    type Target: Target<SubRegIndex = Self>;

    index_queries!([] [] Self::Target::INFO, ModeOf<Self::Target>);
}
