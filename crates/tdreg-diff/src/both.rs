//! Something from each side of a comparison.

use std::ops::Index;

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Both<T> {
    /// Before the change.
    pub old: T,
    /// After it.
    pub new: T,
}

/// One side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Old,
    New,
}

impl End {
    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

impl<T> Both<T> {
    /// Applies `f` to each value.
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Both<U> {
        Both { old: f(self.old), new: f(self.new) }
    }

    /// References to the values.
    pub fn as_ref(&self) -> Both<&T> {
        Both { old: &self.old, new: &self.new }
    }

    pub(crate) fn from_fn(mut f: impl FnMut(End) -> T) -> Self {
        Self { old: f(End::Old), new: f(End::New) }
    }

    /// Applies `f` to each value on a thread of its own.
    pub(crate) fn map_at_once<U: Send>(self, f: impl Fn(T) -> U + Sync) -> Both<U>
    where
        T: Send,
    {
        let (old, new) = tdreg_threads::both(|| f(self.old), || f(self.new));
        Both { old, new }
    }
}

impl<T> Both<Option<T>> {
    /// The values, if each side has one.
    pub(crate) fn zip(self) -> Option<Both<T>> {
        Some(Both { old: self.old?, new: self.new? })
    }
}

impl<T> Index<End> for Both<T> {
    type Output = T;

    fn index(&self, end: End) -> &T {
        match end {
            End::Old => &self.old,
            End::New => &self.new,
        }
    }
}
