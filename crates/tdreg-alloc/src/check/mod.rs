//! Proves that an allocation keeps a function's meaning.
//!
//! The proof runs backwards. Each read of a virtual register raises a *demand*: these lanes of that
//! register's current value must be in this place. A copy, spill or reload into the place moves the
//! demand to its source. The definition of the lanes meets the demand if it writes them to that very
//! place, and anything else that writes there is a fault. Demands only accumulate where paths fork,
//! so they reach a fixed point, and then every read on every path has been traced to its definition.
//!
//! The function's own physical registers raise demands too, which only its own writes may meet.
//! Nothing here uses the allocator's live ranges or pieces.

mod demands;
mod fault;
mod form;
mod trace;

use std::collections::BTreeSet;

use tdreg_runtime::RegId;
use tdreg_verify::{Block, Function, Operand, Reg, RegOperand};

use self::demands::Demands;
pub use self::fault::{Fault, FaultKind};
use crate::{Allocation, Options};

/// Checks that with `allocation`, every read in `function` gets the value that it got before, lane by
/// lane, and that classes, reservations, ties, early clobbers and prologues are respected.
pub fn check(
    function: &impl Function,
    options: &Options<'_>,
    allocation: &Allocation<'_>,
) -> Result<(), Fault> {
    let mut options = options.clone();
    function.reserved().iter().for_each(|&reg| options.reserved.reserve(reg));
    let checker = Checker { function, options: &options, allocation, written: written(function) };
    Block::all(function).try_for_each(|block| checker.check_form(block))?;

    let predecessors = Block::predecessors(function);
    let definitions = checker.sole_definitions();
    let mut entries = vec![Demands::default(); function.block_count()];
    let mut stale = vec![true; function.block_count()];
    while stale.contains(&true) {
        for block in Block::all(function).rev() {
            if std::mem::take(&mut stale[block.index()]) {
                let demands = checker.trace(block, &entries, &definitions)?;
                if entries[block.index()].absorb(&demands) {
                    predecessors[block.index()].iter().for_each(|it| stale[it.index()] = true);
                }
            }
        }
    }
    Ok(())
}

struct Checker<'c, F> {
    function: &'c F,
    options: &'c Options<'c>,
    allocation: &'c Allocation<'c>,
    written: BTreeSet<RegId>,
}

/// The physical registers that operands of `function` write.
fn written(function: &impl Function) -> BTreeSet<RegId> {
    let insts = Block::all(function).flat_map(|block| function.insts(block));
    let operands = insts.flat_map(|inst| function.operands(inst)).filter_map(Operand::as_reg);
    let physical = |def: &RegOperand| if let Reg::Phys(reg) = def.reg { Some(reg) } else { None };
    operands.filter(|operand| operand.is_def()).filter_map(physical).collect()
}
