//! Whether a register is reserved in the function at hand, and so always live.

use std::collections::BTreeSet;

use tdreg_runtime::{ClassId, ConditionId, RegId};

use super::Check;
use super::physical::with_parts;
use crate::{Block, Flags, Function, Reg};

#[derive(Clone, Copy)]
pub(super) enum Reservation {
    Certain,
    /// If this condition holds, which is not known.
    Conditional(ConditionId),
    /// If the function's share of this class ends before it.
    OverBudget(ClassId, usize),
    None,
}

impl<F: Function> Check<'_, F> {
    pub(super) fn reservation(&self, reg: RegId) -> Reservation {
        let info = self.info;
        let holds = |condition| self.assumptions.holds(info.condition_name(condition));
        let mut conditions = info.conditions().filter(|&it| info.reserved_when(it).contains(reg));
        let mut set_aside = self.function.reserved().iter().chain(&self.assumptions.reserved);
        if info.reserved().contains(reg)
            || set_aside.any(|&reserved| info.overlaps(reserved, reg))
            || conditions.clone().any(|condition| holds(condition) == Some(true))
        {
            return Reservation::Certain;
        }
        let may_hold = |&condition: &ConditionId| {
            let is_reserved = |&reg| info.reserved_when(condition).contains(reg);
            holds(condition).is_none() && !self.allocated().iter().any(is_reserved)
        };
        if let Some(condition) = conditions.find(may_hold) {
            return Reservation::Conditional(condition);
        }
        let exceeds = |&&(class, count): &&(ClassId, usize)| {
            let members = info.members(class).into_iter().skip(count);
            let mut from_reg = members.skip_while(|&member| !info.overlaps(member, reg));
            let last = from_reg.clone().take_while(|&member| info.overlaps(member, reg)).last();
            last.is_some_and(|last| {
                !from_reg.any(|member| member >= last && self.allocated().contains(&member))
            })
        };
        let budget = self.assumptions.budgets.iter().find(exceeds);
        budget.map_or(Reservation::None, |&(class, count)| Reservation::OverBudget(class, count))
    }

    /// The `renamable` registers and their parts. An allocator chose them, so whatever would reserve
    /// one of them does not apply to this function.
    fn allocated(&self) -> &BTreeSet<RegId> {
        self.allocated.get_or_init(|| {
            let insts = Block::all(self.function).flat_map(|block| self.function.insts(block));
            let operands = insts.flat_map(|inst| self.function.operands(inst));
            let chosen = operands.filter_map(|operand| match operand.as_reg()?.reg {
                Reg::Phys(reg) if operand.flags().has(Flags::RENAMABLE) => Some(reg),
                _ => None,
            });
            BTreeSet::from_iter(chosen)
                .into_iter()
                .flat_map(|it| with_parts(self.info, it))
                .collect()
        })
    }

    /// Why an undefined read may be fine all the same.
    pub(super) fn excuse(&self, reservation: Reservation) -> Option<String> {
        let circumstance = match reservation {
            Reservation::Certain | Reservation::None => return None,
            Reservation::Conditional(condition) => {
                format!("`{}` holds", self.info.condition_name(condition))
            }
            Reservation::OverBudget(class, count) => {
                format!("the function gets only {count} of {}", self.info.class_name(class))
            }
        };
        Some(format!("that is fine if {circumstance}, which reserves it"))
    }
}
