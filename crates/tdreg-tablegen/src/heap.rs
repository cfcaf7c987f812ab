//! The arena that evaluation allocates in, and the meter that holds it to its limits.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use bumpalo::Bump;
use tdreg_source::Result;

use crate::limits;

/// How many steps pass between looks at the slower limits.
const STEPS_PER_CHECK: i64 = 1 << 12;

/// Nothing in it is ever dropped, so it must hold nothing that owns memory.
pub(crate) struct Heap<'a> {
    bump: &'a Bump,
    fuel: Cell<i64>,
    steps: Cell<u64>,
    depth: Cell<usize>,
    memory: usize,
    is_unwanted: Option<&'a AtomicBool>,
}

impl<'a> Heap<'a> {
    pub fn new(bump: &'a Bump) -> Self {
        Self {
            bump,
            fuel: Cell::new(STEPS_PER_CHECK),
            steps: Cell::new(0),
            depth: Cell::new(0),
            memory: limits::MEMORY,
            is_unwanted: None,
        }
    }

    /// For work that another thread can take over: it has less memory, and fails once unwanted.
    pub fn optional(bump: &'a Bump, is_unwanted: &'a AtomicBool) -> Self {
        Self { memory: limits::MEMORY / 2, is_unwanted: Some(is_unwanted), ..Self::new(bump) }
    }

    /// The arena itself, for syntax trees.
    pub fn bump(&self) -> &'a Bump {
        self.bump
    }

    #[inline]
    pub fn alloc<T>(&self, value: T) -> &'a T {
        const { assert!(!std::mem::needs_drop::<T>()) };
        self.bump.alloc(value)
    }

    #[inline]
    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.bump.alloc_slice_copy(items)
    }

    #[inline]
    pub fn filled<T: Clone>(&self, length: usize, item: T) -> &'a mut [T] {
        self.bump.alloc_slice_fill_clone(length, &item)
    }

    #[inline]
    pub fn collect<T>(&self, items: impl ExactSizeIterator<Item = T>) -> &'a [T] {
        self.bump.alloc_slice_fill_iter(items)
    }

    #[inline]
    pub fn try_collect<T>(
        &self,
        items: impl ExactSizeIterator<Item = Result<T>>,
    ) -> Result<&'a [T]> {
        self.bump.alloc_slice_try_fill_iter(items).map(|items| &*items)
    }

    #[inline]
    pub fn str(&self, text: &str) -> &'a str {
        self.bump.alloc_str(text)
    }

    /// Counts `steps` of work.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.fuel.set(self.fuel.get() - steps as i64);
        if self.fuel.get() < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    fn refuel(&self) -> Result<()> {
        let used = STEPS_PER_CHECK - self.fuel.replace(STEPS_PER_CHECK);
        self.steps.set(self.steps.get() + used.unsigned_abs());
        if self.steps.get() > limits::STEPS
            || self.is_unwanted.is_some_and(|flag| flag.load(Ordering::Relaxed))
        {
            Err(limits::exceeded("the number of evaluation steps", limits::STEPS))
        } else if self.bump.allocated_bytes() - self.bump.chunk_capacity() > self.memory {
            Err(limits::exceeded("the size of all values in bytes", limits::MEMORY))
        } else {
            Ok(())
        }
    }

    /// Runs `work` as one step, one level deeper.
    #[inline]
    pub fn nested<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let depth = self.depth.get();
        if depth >= limits::RECURSION {
            return Err(limits::exceeded("the depth of recursion", limits::RECURSION));
        }
        self.spend(1)?;
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }
}

/// A list that grows at the front and shares its tail.
pub(crate) struct Chain<'a, T>(Option<&'a (T, Chain<'a, T>)>);

impl<'a, T> Chain<'a, T> {
    pub const EMPTY: Self = Self(None);

    #[inline]
    #[must_use]
    pub fn push(self, heap: &Heap<'a>, item: T) -> Self {
        Self(Some(heap.alloc((item, self))))
    }

    #[inline]
    pub fn first(self) -> Option<&'a T> {
        self.0.map(|(item, _)| item)
    }
}

/// From the newest item to the oldest.
impl<'a, T> Iterator for Chain<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        let (item, rest) = self.0?;
        *self = *rest;
        Some(item)
    }
}

impl<T> Clone for Chain<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Chain<'_, T> {}
