//! Values of a fixed width.

use crate::{
    BankId, CalleeSavedId, CategoryId, ClassId, ConditionId, IndexId, InstrId, LaneMask, ModeId,
    PressureSetId, RegId, UnitId,
};

/// Every byte of a stored 0. A cell holds its number added to that, wrapping.
///
/// Most numbers are near 0, and this makes their bytes printable, so each takes one character in generated
/// code where an escape takes up to four.
pub const ZERO: u8 = b'@';

/// A value that takes a fixed number of bytes in a table.
pub trait Cell: Copy {
    /// The number of bytes.
    const SIZE: usize;

    /// The value at the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;

    /// Stores the value at the start of `bytes`, which are all [`ZERO`].
    fn write(self, bytes: &mut [u8]);
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Cell for $int {
            const SIZE: usize = size_of::<$int>();

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                let stored = Self::from_le_bytes(*bytes.first_chunk().expect("a whole cell"));
                stored.wrapping_sub(Self::from_le_bytes([ZERO; _]))
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                let stored = self.wrapping_add(Self::from_le_bytes([ZERO; _]));
                *bytes.first_chunk_mut().expect("a whole cell") = stored.to_le_bytes();
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i32);

macro_rules! wrappers {
    ($($inner:ty: $($name:ident),*;)*) => {$($(
        impl Cell for $name {
            const SIZE: usize = <$inner>::SIZE;

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self(<$inner>::read(bytes))
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                self.0.write(bytes);
            }
        }
    )*)*};
}

wrappers! {
    u16: RegId, IndexId, ClassId, UnitId, PressureSetId, ModeId, ConditionId;
    u16: CalleeSavedId, BankId, CategoryId;
    u32: InstrId;
    u64: LaneMask;
}

impl Cell for bool {
    const SIZE: usize = 1;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        u8::read(bytes) != 0
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        u8::from(self).write(bytes);
    }
}

impl<T: Cell> Cell for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        bool::read(bytes).then_some(T::read(&bytes[1..]))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        if let Some(value) = self {
            (true, value).write(bytes);
        }
    }
}

impl<A: Cell, B: Cell> Cell for (A, B) {
    const SIZE: usize = A::SIZE + B::SIZE;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        (A::read(bytes), B::read(&bytes[A::SIZE..]))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.0.write(bytes);
        self.1.write(&mut bytes[A::SIZE..]);
    }
}

/// Implements [`Cell`] for a struct, given its fields and their types, which are cells.
macro_rules! cell_struct {
    ($name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        impl $crate::flat::Cell for $name {
            const SIZE: usize = 0 $(+ <$type as $crate::flat::Cell>::SIZE)*;

            #[inline]
            fn read(mut bytes: &[u8]) -> Self {
                Self { $($field: $crate::flat::take::<$type>(&mut bytes)),* }
            }

            #[inline]
            fn write(self, mut bytes: &mut [u8]) {
                $($crate::flat::put(self.$field, &mut bytes);)*
            }
        }
    };
}

pub(crate) use cell_struct;

/// Reads a cell and steps past it.
#[inline]
pub(crate) fn take<T: Cell>(bytes: &mut &[u8]) -> T {
    T::read(bytes.split_off(..T::SIZE).expect("a whole cell"))
}

/// Writes a cell and steps past it.
#[inline]
pub(crate) fn put<T: Cell>(value: T, bytes: &mut &mut [u8]) {
    value.write(bytes.split_off_mut(..T::SIZE).expect("a whole cell"));
}
