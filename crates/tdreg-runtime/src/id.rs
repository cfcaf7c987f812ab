//! Numbers for the things in a target's tables.

/// A number that names one entry of a list in the tables.
pub trait Id: Copy + Ord {
    /// The id of the entry at `position` in its list.
    fn at(position: usize) -> Self;

    /// The entry's position in its list.
    fn position(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty) from $first:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $repr);

        impl $name {
            /// The entry's position in its list.
            #[inline]
            pub const fn position(self) -> usize {
                (self.0 as usize).wrapping_sub($first)
            }
        }

        impl Id for $name {
            #[inline]
            fn at(position: usize) -> Self {
                Self((position + $first) as $repr)
            }

            #[inline]
            fn position(self) -> usize {
                self.position()
            }
        }
    )*};
}

ids! {
    /// A physical register, by LLVM's number: from 1.
    RegId(u16) from 1;
    /// A sub-register index, by LLVM's number: from 1.
    IndexId(u16) from 1;
    /// A register class.
    ClassId(u16) from 0;
    /// A register unit. Two registers overlap exactly when they share one.
    UnitId(u16) from 0;
    /// A pressure set.
    PressureSetId(u16) from 0;
    /// A hardware mode; 0 is the default one.
    ModeId(u16) from 0;
    /// A condition under which more registers are reserved.
    ConditionId(u16) from 0;
    /// A callee-saved set.
    CalleeSavedId(u16) from 0;
    /// A register bank.
    BankId(u16) from 0;
    /// A register category.
    CategoryId(u16) from 0;
    /// An instruction.
    InstrId(u32) from 0;
}

impl ModeId {
    /// The mode that every target has.
    pub const DEFAULT: Self = Self(0);
}

/// The first `count` ids, in order.
pub(crate) fn ids<I: Id>(count: usize) -> Ids<I> {
    (0..count).map(I::at)
}

/// Every id of one kind, in order.
pub type Ids<I> = core::iter::Map<core::ops::Range<usize>, fn(usize) -> I>;
