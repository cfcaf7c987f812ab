//! Whether a register is reserved in the function at hand, and so always live.

use tdreg_runtime::{ClassId, ConditionId, RegId};

use super::Check;
use crate::Function;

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
        if info.reserved().contains(reg)
            || self.function.reserved().iter().any(|&reserved| info.overlaps(reserved, reg))
            || conditions.clone().any(|condition| holds(condition) == Some(true))
        {
            return Reservation::Certain;
        }
        if let Some(condition) = conditions.find(|&condition| holds(condition).is_none()) {
            return Reservation::Conditional(condition);
        }
        let exceeds = |&&(class, count): &&(ClassId, usize)| {
            info.members(class).iter().skip(count).any(|member| info.overlaps(member, reg))
        };
        let budget = self.assumptions.budgets.iter().find(exceeds);
        budget.map_or(Reservation::None, |&(class, count)| Reservation::OverBudget(class, count))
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
