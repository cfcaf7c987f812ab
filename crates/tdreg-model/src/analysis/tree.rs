//! Walks the sub-registers that the description lists.

use tdreg_source::{Diagnostic, Result};
use tdreg_tables::{List, RegId};

use crate::description::Description;

/// The order in which a depth-first walk from each register in turn meets the registers. Indices
/// and units are numbered in this order.
pub(super) struct Walk {
    /// Every register, after its sub-registers.
    pub bottom_up: Vec<RegId>,
    /// For each register, how many were finished when the walk reached it.
    pub reached_at: List<RegId, usize>,
}

pub(super) fn walk(description: &Description) -> Result<Walk> {
    let registers = &description.registers;
    let mut reached_at: List<RegId, Option<usize>> = vec![None; registers.len()].into();
    let mut finished: List<RegId, bool> = vec![false; registers.len()].into();
    let mut bottom_up = Vec::with_capacity(registers.len());
    let mut path = Vec::new();
    for root in registers.ids() {
        let mut next = Some(root);
        loop {
            match next {
                Some(reg) if finished[reg] => {}
                Some(reg) if reached_at[reg].is_some() => return Err(cycle(description, reg)),
                Some(reg) => {
                    reached_at[reg] = Some(bottom_up.len());
                    path.push((reg, registers[reg].direct_sub_regs.iter()));
                }
                None => {
                    let Some((reg, _)) = path.pop() else { break };
                    finished[reg] = true;
                    bottom_up.push(reg);
                }
            }
            next = path.last_mut().and_then(|(_, subs)| subs.next()).map(|&(_, sub)| sub);
        }
    }
    Ok(Walk { bottom_up, reached_at: reached_at.into_iter().flatten().collect() })
}

fn cycle(description: &Description, reg: RegId) -> Diagnostic {
    let message = format!("`{}` is a sub-register of itself", description.registers[reg].name);
    Diagnostic::error("sub-reg-cycle", message).at(description.register_spans[reg])
}
