//! The registers that an allocator must leave alone.

use core::cmp::Reverse;

use crate::flat::{Names, Sets, tables};
use crate::id::ids;
use crate::{ClassId, ConditionId, Ids, PressureSetId, RegId, RegInfo, Set, SetRef, Word};

tables! {
    pub(crate) struct Reservations<'a> {
        always: Sets<'a, RegId>,
        condition_names: Names<'a>,
        conditional: Sets<'a, RegId>,
    }
}

/// # Reserved registers
impl<'a> RegInfo<'a> {
    /// The registers that are reserved in every function.
    #[inline]
    pub const fn reserved(&self) -> SetRef<'a, RegId> {
        self.reservations.always.get(0)
    }

    /// The further registers that are reserved where `condition` holds.
    #[inline]
    pub const fn reserved_when(&self, condition: ConditionId) -> SetRef<'a, RegId> {
        self.reservations.conditional.get(condition.position())
    }

    /// Every condition.
    pub fn conditions(&self) -> Ids<ConditionId> {
        ids(self.reservations.condition_names.len())
    }

    /// The condition's name.
    pub const fn condition_name(&self, condition: ConditionId) -> &'a str {
        self.reservations.condition_names.get(condition.position())
    }

    /// The condition with this name, in any letter case.
    pub fn find_condition(&self, name: &str) -> Option<ConditionId> {
        self.reservations.condition_names.find_in_any_case(name)
    }
}

/// One function's reserved registers, held in `S`: a `Vec` or an array of [`Word`]s.
///
/// It starts as the target's fixed set. Conditions, single registers and budgets add to it.
#[derive(Clone, Debug)]
pub struct Reserved<'a, S: AsRef<[Word]>> {
    info: &'a RegInfo<'a>,
    regs: Set<RegId, S>,
}

impl<'a, S: AsRef<[Word]> + AsMut<[Word]>> Reserved<'a, S> {
    /// The registers that are always reserved.
    pub fn new(info: &'a RegInfo<'a>) -> Self
    where
        S: FromIterator<Word>,
    {
        Self::starting_from(info, Set::with_capacity(info.reg_count()))
    }

    /// The registers that are always reserved, and `regs`, which has room for every register.
    pub fn starting_from(info: &'a RegInfo<'a>, mut regs: Set<RegId, S>) -> Self {
        regs.union_with(&info.reserved());
        Self { info, regs }
    }

    /// Reserves what the description reserves under `condition`.
    pub fn assume(&mut self, condition: ConditionId) {
        self.regs.union_with(&self.info.reserved_when(condition));
    }

    /// Reserves `reg` and every register that overlaps it.
    pub fn reserve(&mut self, reg: RegId) {
        let (singles, runs) = self.info.aliases(reg).parts();
        self.regs.extend(singles);
        for numbers in runs {
            let first = RegId(numbers.start as u16).position();
            self.regs.insert_all(first..first.wrapping_add(numbers.len()));
        }
    }

    /// Leaves only the `count` lowest-numbered members of `class`: reserves the others, and every
    /// register that overlaps one. As in LLVM, that leaves out artificial registers.
    pub fn budget(&mut self, class: ClassId, count: usize) {
        let info = self.info;
        let reached = info.members(class).into_iter().skip(count).flat_map(|reg| info.aliases(reg));
        self.regs.extend(reached.filter(|&reg| !info.is_artificial(reg)));
    }

    /// Whether `reg` is reserved.
    #[inline]
    pub fn contains(&self, reg: RegId) -> bool {
        self.regs.contains(reg)
    }

    /// The reserved registers.
    #[inline]
    pub fn regs(&self) -> SetRef<'_, RegId> {
        self.regs.borrowed()
    }

    /// The members of `class` that may be allocated, in order.
    #[inline]
    pub fn allocation_order(&self, class: ClassId) -> impl Iterator<Item = RegId> + Clone {
        self.alt_allocation_order(class, 0)
    }

    /// As [`Self::allocation_order`], for the class's [order `number`](RegInfo::alt_order). It is
    /// empty if the class has no such order.
    #[inline]
    pub fn alt_allocation_order(
        &self,
        class: ClassId,
        number: usize,
    ) -> impl Iterator<Item = RegId> + Clone {
        let order = self.info.alt_order(class, number).filter(|_| self.info.is_allocatable(class));
        order.into_iter().flatten().filter(|&reg| !self.contains(reg))
    }

    /// The set's limit, less the weight of the reserved members of its largest class.
    ///
    /// As in LLVM, a set whose largest class is wholly reserved keeps its limit, so that the limit
    /// is never zero for that reason.
    pub fn pressure_limit(&self, set: PressureSetId) -> u32 {
        let info = self.info;
        let limit = info.pressure_limit(set);
        let largest = (info.classes())
            .filter(|&class| info.class_pressure_sets(class).any(|counted| counted == set))
            .min_by_key(|&class| Reverse(info.class_facts(class).weight_limit));
        let Some(class) = largest else { return limit };
        match self.allocation_order(class).count() {
            0 => limit,
            free => {
                let reserved = (info.order(class).len() - free) as u32;
                limit.saturating_sub(reserved.saturating_mul(info.class_facts(class).weight))
            }
        }
    }
}
