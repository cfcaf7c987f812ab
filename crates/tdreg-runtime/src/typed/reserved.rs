//! One function's reserved registers.

use core::fmt;

use super::{Named, OwnedSet, Target, lift};
use crate::Set;

type Words<T> = <<T as Target>::RegSet as OwnedSet>::Words;

/// One function's reserved registers. Each generated module has it as `Reserved`.
///
/// It starts as the target's fixed set. Conditions, single registers and budgets add to it.
#[derive(Clone)]
pub struct Reserved<T: Target>(crate::Reserved<'static, Words<T>>);

impl<T: Target> Reserved<T> {
    /// The registers that are reserved where `conditions` hold.
    pub fn new(conditions: impl IntoIterator<Item = T::Condition>) -> Self {
        let none = Set::from_words(*T::RegSet::default().words());
        let mut reserved = Self(crate::Reserved::starting_from(T::INFO, none));
        conditions.into_iter().for_each(|condition| reserved.assume(condition));
        reserved
    }

    /// Reserves what the description reserves under `condition`.
    pub fn assume(&mut self, condition: T::Condition) {
        self.0.assume(condition.id());
    }

    /// Reserves `reg` and every register that overlaps it.
    pub fn reserve(&mut self, reg: T::Reg) {
        self.0.reserve(reg.id());
    }

    /// Leaves only the `count` lowest-numbered members of `class`: reserves the others, and every
    /// register that overlaps one. As in LLVM, that leaves out artificial registers.
    pub fn budget(&mut self, class: T::RegClass, count: usize) {
        self.0.budget(class.id(), count);
    }

    /// Whether `reg` is reserved.
    #[inline]
    pub fn contains(&self, reg: T::Reg) -> bool {
        self.0.contains(reg.id())
    }

    /// The reserved registers.
    pub fn regs(&self) -> T::RegSet {
        T::RegSet::from_ids(self.0.regs())
    }

    /// The members of `class` that may be allocated, in order.
    #[inline]
    pub fn allocation_order(&self, class: T::RegClass) -> impl Iterator<Item = T::Reg> + Clone {
        self.0.allocation_order(class.id()).map(lift)
    }

    /// As [`Self::allocation_order`], for the class's order `number`, if it has one.
    #[inline]
    pub fn alt_allocation_order(
        &self,
        class: T::RegClass,
        number: usize,
    ) -> impl Iterator<Item = T::Reg> + Clone {
        self.0.alt_allocation_order(class.id(), number).map(lift)
    }

    /// The set's limit, less the weight of the reserved members of its largest class.
    pub fn pressure_limit(&self, set: T::PressureSet) -> u32 {
        self.0.pressure_limit(set.id())
    }

    /// The same registers by id, as the verifier and the allocator take them.
    pub fn by_id(&self) -> &crate::Reserved<'static, Words<T>> {
        &self.0
    }
}

impl<T: Target> Default for Reserved<T> {
    fn default() -> Self {
        Self::new([])
    }
}

impl<T: Target> fmt::Debug for Reserved<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reserved").field(&self.regs()).finish()
    }
}
