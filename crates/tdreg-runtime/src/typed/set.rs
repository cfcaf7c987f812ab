//! Sets of a generated enum's variants.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, DerefMut, Not, Sub};

use super::Named;
use crate::{Set, SetRef, Word};

/// A generated module's `RegSet` or `Conditions`: a [`Set`] with room for every variant.
pub trait OwnedSet:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + DerefMut<Target = Set<Self::Member, Self::Words>>
    + FromIterator<Self::Member>
    + IntoIterator<Item = Self::Member>
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
{
    /// What it holds.
    type Member: Named;
    /// The array that holds it.
    type Words: Copy + AsRef<[Word]> + AsMut<[Word]>;

    /// The variants with these ids.
    fn from_ids(ids: SetRef<'_, <Self::Member as Named>::Id>) -> Self;
}

/// Defines an [`OwnedSet`]. It cannot be one generic type, since only code that names an enum can
/// take a variant's number in `const`.
#[doc(hidden)]
#[macro_export]
macro_rules! owned_set {
    ($(#[$doc:meta])* $Set:ident of $Member:ident by $Id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $Set($crate::Set<$Member, [$crate::Word; $crate::words_for($crate::typed::count::<$Member>())]>);

        impl $Set {
            /// The set with no member.
            pub const EMPTY: Self = Self($crate::Set::from_words([[0; 8]; _]));
            /// The set with every member.
            pub const ALL: Self = Self($crate::Set::from_words($crate::words::first_bits($crate::typed::count::<$Member>())));

            /// The set of these members.
            pub const fn of(mut members: &[$Member]) -> Self {
                let mut set = Self::EMPTY;
                while let [member, rest @ ..] = members {
                    set.insert(*member);
                    members = rest;
                }
                set
            }

            /// The set of the members with these ids.
            #[inline]
            pub const fn from_ids(ids: $crate::SetRef<'_, $crate::$Id>) -> Self {
                Self::EMPTY.combined($crate::words::Operator::Union, ids)
            }

            /// The members' ids.
            #[inline]
            pub const fn ids(&self) -> $crate::SetRef<'_, $crate::$Id> {
                $crate::Set::from_words(self.0.words())
            }

            /// Whether `member` is in the set.
            #[inline]
            pub const fn contains(&self, member: $Member) -> bool {
                self.ids().has_position(member.id().position())
            }

            /// The number of members.
            pub const fn len(&self) -> usize {
                $crate::words::count(self.0.words())
            }

            /// Whether it has no member.
            pub const fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Adds `member`, and tells whether it is new.
            #[inline]
            pub const fn insert(&mut self, member: $Member) -> bool {
                !$crate::words::set_bit(self.0.words_mut(), member.id().position(), true)
            }

            /// Removes `member`, and tells whether it was in the set.
            #[inline]
            pub const fn remove(&mut self, member: $Member) -> bool {
                $crate::words::set_bit(self.0.words_mut(), member.id().position(), false)
            }

            /// The set with `member` added.
            #[must_use]
            pub const fn with(mut self, member: $Member) -> Self {
                self.insert(member);
                self
            }

            /// The set with `member` removed.
            #[must_use]
            pub const fn without(mut self, member: $Member) -> Self {
                self.remove(member);
                self
            }

            /// Everything that is not in the set. The operator is `!`.
            #[must_use]
            pub const fn complement(self) -> Self {
                Self::ALL.difference(self)
            }

            #[inline]
            const fn combined(
                mut self,
                operator: $crate::words::Operator,
                other: $crate::SetRef<'_, $crate::$Id>,
            ) -> Self {
                $crate::words::combine(self.0.words_mut(), operator, other);
                self
            }
        }

        $crate::set_operators! { $Set:
            /// The members of either. The operator is `|`.
            union Union BitOr bitor BitOrAssign bitor_assign,
            /// The members of both. The operator is `&`.
            intersection Intersection BitAnd bitand BitAndAssign bitand_assign,
            /// The members that are not in `other`. The operator is `-`.
            difference Difference Sub sub SubAssign sub_assign,
            /// The members of exactly one. The operator is `^`.
            symmetric_difference SymmetricDifference BitXor bitxor BitXorAssign bitxor_assign,
        }

        $crate::set_traits!($Set of $Member by $Id);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! set_operators {
    ($Set:ident: $(
        $(#[$doc:meta])* $name:ident $operator:ident $Op:ident $op:ident $Assign:ident $assign:ident,
    )*) => {
        impl $Set {$(
            $(#[$doc])*
            #[must_use]
            #[inline]
            pub const fn $name(self, other: Self) -> Self {
                self.combined($crate::words::Operator::$operator, other.ids())
            }
        )*}

        $(impl<T: Into<Self>> ::core::ops::$Op<T> for $Set {
            type Output = Self;

            #[inline]
            fn $op(self, other: T) -> Self {
                self.$name(other.into())
            }
        }

        impl<T: Into<Self>> ::core::ops::$Assign<T> for $Set {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$name(other.into());
            }
        })*
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! set_traits {
    ($Set:ident of $Member:ident by $Id:ident) => {
        impl $crate::typed::OwnedSet for $Set {
            type Member = $Member;
            type Words = [$crate::Word; $crate::words_for($crate::typed::count::<$Member>())];

            fn from_ids(ids: $crate::SetRef<'_, $crate::$Id>) -> Self {
                Self::from_ids(ids)
            }
        }

        impl ::core::ops::Deref for $Set {
            type Target = $crate::Set<$Member, <Self as $crate::typed::OwnedSet>::Words>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl ::core::ops::DerefMut for $Set {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl ::core::ops::Not for $Set {
            type Output = Self;

            fn not(self) -> Self {
                self.complement()
            }
        }

        impl Default for $Set {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl From<$Member> for $Set {
            fn from(member: $Member) -> Self {
                Self::of(&[member])
            }
        }

        impl Extend<$Member> for $Set {
            fn extend<T: IntoIterator<Item = $Member>>(&mut self, members: T) {
                self.0.extend(members);
            }
        }

        impl ::core::iter::FromIterator<$Member> for $Set {
            fn from_iter<T: IntoIterator<Item = $Member>>(members: T) -> Self {
                let mut set = Self::EMPTY;
                set.extend(members);
                set
            }
        }

        impl IntoIterator for $Set {
            type Item = $Member;
            type IntoIter = $crate::Members<
                $Member,
                <<Self as $crate::typed::OwnedSet>::Words as IntoIterator>::IntoIter,
            >;

            fn into_iter(self) -> Self::IntoIter {
                $crate::Members::new((*self.0.words()).into_iter())
            }
        }

        impl<'a> IntoIterator for &'a $Set {
            type Item = $Member;
            type IntoIter = <$crate::SetRef<'a, $Member> as IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl ::core::hash::Hash for $Set {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                state.write(self.0.words().as_flattened());
            }
        }

        impl ::core::fmt::Debug for $Set {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}
