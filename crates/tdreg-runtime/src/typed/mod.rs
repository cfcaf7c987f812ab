//! The traits behind a generated module's enums, for code that is generic over the target.
//!
//! The enums have these methods of their own, some of them `const`, so code for one target needs
//! nothing from here.
//!
//! ```
//! use tdreg_runtime::typed::{Register, RegisterClass, Reserved, Target};
//!
//! /// The first register of `class` that overlaps none of `busy`.
//! fn pick<T: Target>(class: T::RegClass, busy: &[T::Reg]) -> Option<T::Reg> {
//!     let reserved = Reserved::<T>::new([]);
//!     reserved.allocation_order(class).find(|reg| !busy.iter().any(|&other| reg.overlaps(other)))
//! }
//! ```

mod class;
mod define;
mod index;
mod others;
mod reg;
mod reserved;
mod set;

use core::fmt::{Debug, Display};
use core::hash::Hash;

pub use class::RegisterClass;
pub use index::SubRegisterIndex;
pub use reg::Register;
pub use reserved::Reserved;
pub use set::OwnedSet;

use crate::id::ids;
use crate::{ConditionId, Id, Ids, ModeId, PressureSetId, RegInfo};

/// A target whose tables are compiled in. Each generated module has one, named `Target`.
pub trait Target: Copy + Debug + 'static {
    /// The tables, which answer the same queries by id.
    const INFO: &'static RegInfo<'static>;

    /// Its registers.
    type Reg: Register<Target = Self>;
    /// Its register classes.
    type RegClass: RegisterClass<Target = Self>;
    /// Its sub-register indices.
    type SubRegIndex: SubRegisterIndex<Target = Self>;
    /// Its hardware modes.
    type HwMode: Named<Id = ModeId>;
    /// Its pressure sets.
    type PressureSet: Named<Id = PressureSetId>;
    /// The conditions under which it reserves more registers.
    type Condition: Named<Id = ConditionId>;
    /// A set of its registers.
    type RegSet: OwnedSet<Member = Self::Reg>;
}

/// An enum whose variants are listed, which is how safe code turns a number into one.
pub trait Listed: Copy + 'static {
    /// Every variant, in order.
    const VARIANTS: &'static [Self];
}

/// An enum that has a variant for each entry of a list in the tables.
pub trait Named: Listed + Id + Debug + Display + Hash {
    /// The id that [`RegInfo`] knows it by.
    type Id: Id;

    /// Its id.
    fn id(self) -> Self::Id;

    /// The variant with this id.
    #[inline]
    fn from_id(id: Self::Id) -> Option<Self> {
        variant(id.position())
    }

    /// Every variant, in order.
    fn all() -> Ids<Self> {
        ids(count::<Self>())
    }

    /// Its name in the description.
    fn name(self) -> &'static str;

    /// The variant with this name.
    fn from_name(name: &str) -> Option<Self>;
}

/// The number of variants.
#[doc(hidden)]
pub const fn count<L: Listed>() -> usize {
    L::VARIANTS.len()
}

/// The variant at `position`.
#[doc(hidden)]
#[inline]
pub const fn variant<L: Listed>(position: usize) -> Option<L> {
    if position < L::VARIANTS.len() { Some(L::VARIANTS[position]) } else { None }
}

/// The variant for an id that came out of the same target's tables.
#[doc(hidden)]
#[inline]
pub fn lift<N: Named>(id: N::Id) -> N {
    N::at(id.position())
}

/// As [`lift`], for a part and its index.
#[doc(hidden)]
#[inline]
pub fn lift_pair<A: Named, B: Named>((a, b): (A::Id, B::Id)) -> (A, B) {
    (lift(a), lift(b))
}

type RegOf<T> = <T as Target>::Reg;
type ClassOf<T> = <T as Target>::RegClass;
type IndexOf<T> = <T as Target>::SubRegIndex;
type ModeOf<T> = <T as Target>::HwMode;
