//! The rules that each step must keep, whatever the registers hold.

use tdreg_runtime::RegId;
use tdreg_verify::{Block, Flags, Function, Inst, Operand, Reg};

use super::demands::Checked;
use super::{Checker, Fault, FaultKind};
use crate::operands::{Role, is_pure, registers, restores};
use crate::{SlotId, Step};

impl<F: Function> Checker<'_, F> {
    pub(super) fn check_form(&self, block: Block) -> Result<(), Fault> {
        let (info, function) = (self.options.info, self.function);
        let steps = self.allocation.steps(block);
        let prologue_end = self.prologue_end(block);
        let mut insts = function.insts(block);
        let mut is_terminated = false;
        for (position, &step) in steps.iter().enumerate() {
            let checked = if let Step::Keep(inst) | Step::Drop(inst) | Step::Mark(inst) = step {
                is_terminated |= info.instr_facts(function.opcode(inst)).terminator;
                ensure(insts.next() == Some(inst), FaultKind::Missing)
            } else {
                let in_bundle = insts.clone().next().is_some_and(|next| function.is_bundled(next));
                let is_legal = insts.0.start >= prologue_end && !in_bundle && !is_terminated;
                ensure(is_legal, FaultKind::Misplaced)
            };
            let checked = checked.and_then(|()| self.check_step(step));
            checked.map_err(|kind| Fault { block, step: position, kind })?;
        }
        let is_complete = insts.next().is_none();
        ensure(is_complete, FaultKind::Missing).map_err(|kind| Fault {
            block,
            step: steps.len(),
            kind,
        })
    }

    /// The number of the first instruction after the block's prologue.
    fn prologue_end(&self, block: Block) -> u32 {
        let (info, function) = (self.options.info, self.function);
        let mut end = 0;
        for inst in function.insts(block) {
            match Role::of(info, function, inst) {
                Role::Label if function.is_landing_pad(block) && end == 0 => end = inst.0 + 1,
                Role::Plain if restores(info, function, inst) => end = inst.0 + 1,
                Role::ImplicitDef | Role::Debug => {}
                _ => break,
            }
        }
        end
    }

    fn check_step(&self, step: Step) -> Checked {
        let writable = |reg| ensure(!self.options.reserved.contains(reg), FaultKind::Reserved);
        match step {
            Step::Keep(inst) => self.check_operands(inst),
            Step::Drop(inst) if self.is_dropped_definition(inst) => {
                ensure(is_pure(self.options, self.function, inst), FaultKind::Missing)
            }
            Step::Drop(inst) | Step::Mark(inst) => {
                let operands = self.allocation.rewrite(self.options.info, self.function, inst);
                let is_copy = Role::of(self.options.info, self.function, inst) == Role::Copy;
                let is_idle = matches!(&operands[..], [Operand::Reg(to), Operand::Reg(from), ..] if to.reg == from.reg);
                ensure(is_copy && is_idle, FaultKind::Missing).and(self.check_operands(inst))
            }
            Step::Copy { to, .. } | Step::Repeat { to, .. } => writable(to),
            Step::Spill(slot, reg) => self.check_slot(slot, reg),
            Step::Reload(slot, reg) => self.check_slot(slot, reg).and(writable(reg)),
        }
    }

    /// Whether the instruction's result is virtual and gets no register.
    pub(super) fn is_dropped_definition(&self, inst: Inst) -> bool {
        let result = self.function.operands(inst).first().and_then(Operand::as_reg);
        result.is_some_and(|it| it.is_def() && matches!(it.reg, Reg::Virt(_)))
            && self.allocation.reg(inst, 0).is_none()
    }

    fn check_operands(&self, inst: Inst) -> Checked {
        let (info, function) = (self.options.info, self.function);
        if Role::of(info, function, inst) == Role::Debug {
            return Ok(());
        }
        let rewritten = self.allocation.rewrite(info, function, inst);
        let reg_at = |position: usize| rewritten.get(position)?.as_reg().map(|it| it.reg);
        for (position, operand) in registers(self.options, function, inst) {
            if let Reg::Virt(value) = operand.reg
                && !operand.flags.has(Flags::DEBUG)
            {
                let fits =
                    self.allocation.reg(inst, position).zip(function.class(value)).is_some_and(
                        |(reg, class)| {
                            info.contains(class, reg) && !self.options.reserved.contains(reg)
                        },
                    );
                ensure(fits && reg_at(position).is_some(), FaultKind::WrongRegister(operand.reg))?;
            }
            if let Some(result) = operand.tied_to.filter(|_| !operand.is_def()) {
                ensure(
                    reg_at(result.into()) == reg_at(position),
                    FaultKind::BrokenTie(operand.reg),
                )?;
            }
        }
        Ok(())
    }

    fn check_slot(&self, slot: SlotId, reg: RegId) -> Checked {
        let slot = self.allocation.slots.get(slot.index());
        let fits = slot.is_some_and(|slot| self.options.info.contains(slot.rule.class, reg));
        ensure(fits, FaultKind::WrongSlot)
    }
}

pub(super) fn ensure(condition: bool, fault: FaultKind) -> Checked {
    if condition { Ok(()) } else { Err(fault) }
}
