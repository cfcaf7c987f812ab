//! Traces demands backwards through one block.

use tdreg_runtime::{LaneMask, RegId};
use tdreg_verify::{Block, Flags, Function, Inst, Operand, Reg, RegOperand, VirtReg};

use super::demands::{Checked, Demands};
use super::form::ensure;
use super::{Checker, Fault, FaultKind};
use crate::operands::{Role, is_pure, preserved, registers, touches};
use crate::{Options, Step};

/// A register operand, and the whole register that it is or gets.
#[derive(Clone, Copy)]
struct Placed {
    operand: RegOperand,
    whole: RegId,
    /// What the rewritten instruction names: that register, or a part of it.
    named: RegId,
}

impl<F: Function> Checker<'_, F> {
    /// For each virtual register, the instruction that writes it, if only one does.
    pub(super) fn sole_definitions(&self) -> Vec<Option<Inst>> {
        let mut writers = vec![Vec::new(); self.function.virt_reg_count()];
        for inst in Block::all(self.function).flat_map(|block| self.function.insts(block)) {
            for (_, operand) in registers(self.options, self.function, inst) {
                if let (Reg::Virt(reg), true) = (operand.reg, operand.is_def()) {
                    writers[reg.index()].push(inst);
                }
            }
        }
        writers.iter().map(|insts| insts.first().copied().filter(|_| insts.len() == 1)).collect()
    }

    /// What must hold when `block` begins, given what must when each block does.
    pub(super) fn trace(
        &self,
        block: Block,
        entries: &[Demands],
        definitions: &[Option<Inst>],
    ) -> Result<Demands, Fault> {
        let (info, function) = (self.options.info, self.function);
        let mut demands = Demands::default();
        for &successor in function.successors(block) {
            demands.absorb(&entries[successor.index()]);
            for live in function.live_ins(successor) {
                let units = info.unit_lanes(live.reg).filter(|unit| unit.1.intersects(live.lanes));
                demands.fixed.extend(units.map(|(unit, _)| (unit, live.reg)));
            }
        }
        let pads = function.successors(block).iter().filter(|&&it| function.is_landing_pad(it));
        let mut pads = Some(pads);
        let steps = self.allocation.steps(block);
        let mut row = Vec::new();
        for (position, &step) in steps.iter().enumerate().rev() {
            let checked = match step {
                Step::Drop(inst) if self.is_dropped_definition(inst) => {
                    self.drop(inst, &mut demands)
                }
                Step::Keep(inst) | Step::Drop(inst) | Step::Mark(inst) => {
                    // The last call may also leave for a landing pad.
                    if let Some(pads) =
                        pads.take_if(|_| info.instr_facts(function.opcode(inst)).call)
                    {
                        pads.for_each(|pad| _ = demands.absorb(&entries[pad.index()]));
                    }
                    row.push(inst);
                    if function.is_bundled(inst) && position > 0 {
                        continue;
                    }
                    self.row(&std::mem::take(&mut row), &mut demands)
                }
                inserted => self.inserted(inserted, definitions, &mut demands),
            };
            checked.map_err(|kind| Fault { block, step: position, kind })?;
        }
        self.check_live_ins(block, &demands).map_err(|kind| Fault { block, step: 0, kind })?;
        Ok(demands)
    }

    fn check_live_ins(&self, block: Block, demands: &Demands) -> Checked {
        let live_ins = &self.allocation.live_ins[block.index()];
        demands.regs.iter().try_for_each(|(&(value, reg), &lanes)| {
            let is_live = live_ins.iter().any(|it| it.reg == reg && it.lanes.contains(lanes));
            ensure(is_live, FaultKind::NotLiveIn(value.into()))
        })
    }

    fn inserted(&self, step: Step, definitions: &[Option<Inst>], demands: &mut Demands) -> Checked {
        let fill = |to, demands: &mut Demands| {
            let wanted = demands.take(to);
            self.destroy(to, demands).map(|()| wanted)
        };
        match step {
            Step::Copy { to, from } => fill(to, demands).map(|wanted| demands.demand(wanted, from)),
            Step::Reload(slot, to) => {
                fill(to, demands).map(|wanted| demands.demand_in_slot(wanted, slot))
            }
            Step::Spill(slot, from) => {
                let wanted = demands.take_from_slot(slot);
                let room = self.allocation.slots[slot.index()].size * u8::BITS;
                let size = |class| self.options.info.layout(class, self.options.mode).spill_size;
                let fits =
                    wanted.iter().all(|it| self.function.class(it.0).map(size) <= Some(room));
                demands.demand(wanted, from);
                ensure(fits, FaultKind::WrongSlot)
            }
            Step::Repeat { inst, to, substitute } => {
                for (value, _) in fill(to, demands)? {
                    let is_own = definitions[value.index()] == Some(inst);
                    ensure(is_own, FaultKind::Destroyed(value.into()))?;
                }
                self.repeat(inst, substitute, demands)
            }
            Step::Keep(_) | Step::Drop(_) | Step::Mark(_) => Ok(()),
        }
    }

    fn destroy(&self, reg: RegId, demands: &Demands) -> Checked {
        let info = self.options.info;
        demands.overwrite(info, reg, None).and(demands.overwrite_fixed(info, reg))
    }

    /// Checks the other operands of a repeated definition.
    fn repeat(&self, inst: Inst, substitute: bool, demands: &Demands) -> Checked {
        ensure(is_pure(self.options, self.function, inst), FaultKind::NotRepeatable)?;
        registers(self.options, self.function, inst).skip(1).try_for_each(|(_, operand)| {
            match operand.reg {
                Reg::Phys(_) if operand.is_def() && substitute => Ok(()),
                Reg::Phys(reg) if operand.is_def() => self.destroy(reg, demands),
                Reg::Phys(reg) if self.keeps_its_value(reg, operand.flags) => Ok(()),
                _ => Err(FaultKind::NotRepeatable),
            }
        })
    }

    /// Whether an operand with `flags` may read `reg` at any point of the function.
    fn keeps_its_value(&self, reg: RegId, flags: Flags) -> bool {
        let Options { info, reserved, .. } = self.options;
        info.is_constant(reg)
            || (flags.has(Flags::IMPLICIT) && touches(info, info.steady_regs(), reg))
            || (reserved.contains(reg) && !self.written.iter().any(|&it| info.overlaps(it, reg)))
    }

    /// A definition that is left out meets no demand.
    fn drop(&self, inst: Inst, demands: &mut Demands) -> Checked {
        let defs = registers(self.options, self.function, inst).filter(|it| it.1.is_def());
        defs.into_iter().try_for_each(|(_, def)| match def.reg {
            Reg::Virt(value) => demands.define(value, None, LaneMask::ALL, LaneMask::NONE),
            Reg::Phys(reg) => demands.overwrite_fixed(self.options.info, reg),
        })
    }

    /// One instruction, or all of a bundle.
    fn row(&self, insts: &[Inst], demands: &mut Demands) -> Checked {
        let (info, function) = (self.options.info, self.function);
        let operands = Vec::from_iter(insts.iter().flat_map(|&inst| self.placed(inst)));
        let defs = || operands.iter().filter(|it| it.operand.is_def());

        // A result may destroy nothing that is demanded afterwards, but for itself.
        for def in defs() {
            match def.operand.reg {
                Reg::Virt(value) => {
                    demands.overwrite(info, def.named, Some((value, def.whole)))?;
                    demands.overwrite_fixed(info, def.named)?;
                }
                Reg::Phys(reg) => demands.overwrite(info, reg, None)?,
            }
        }
        for def in defs() {
            match def.operand.reg {
                Reg::Virt(value) => {
                    let lanes =
                        def.operand.sub_reg.map_or(LaneMask::ALL, |it| info.index_lanes(it));
                    let is_fresh = def.operand.flags.has(Flags::UNDEF);
                    let undefined =
                        if is_fresh { !self.written(value, &operands) } else { LaneMask::NONE };
                    demands.define(value, Some(def.whole), lanes, undefined)?;
                }
                Reg::Phys(reg) => info.units(reg).for_each(|unit| _ = demands.fixed.remove(&unit)),
            }
        }
        for operand in insts.iter().flat_map(|&inst| function.operands(inst)) {
            if let Operand::Mask(mask) = *operand {
                let preserved = preserved(info, function, mask);
                let lost = demands.regs.keys().find(|key| !preserved.contains(key.1));
                lost.map_or(Ok(()), |key| Err(FaultKind::Destroyed(key.0.into())))?;
            }
        }

        let inputs = || operands.iter().filter(|it| !it.operand.is_def() && it.operand.reads());
        for def in defs().filter(|it| it.operand.flags.has(Flags::EARLY_CLOBBER)) {
            let is_own = |input: &Placed| {
                input.operand.reg == def.operand.reg
                    || (input.operand.tied_to.is_some() && input.named == def.named)
                    || matches!((input.operand.reg, def.operand.reg), (Reg::Phys(_), Reg::Phys(_)))
            };
            let lost = inputs().find(|it| info.overlaps(it.named, def.named) && !is_own(it));
            lost.map_or(Ok(()), |input| Err(FaultKind::Destroyed(input.operand.reg)))?;
        }
        for &Placed { operand, whole, .. } in inputs() {
            match operand.reg {
                Reg::Virt(value) => demands.demand(vec![(value, self.read(value, operand))], whole),
                Reg::Phys(reg) => demands.fixed.extend(info.units(reg).map(|unit| (unit, reg))),
            }
        }
        Ok(())
    }

    /// The operands that matter, with their registers.
    fn placed(&self, inst: Inst) -> impl Iterator<Item = Placed> {
        let info = self.options.info;
        let is_debug = Role::of(info, self.function, inst) == Role::Debug;
        let operands = registers(self.options, self.function, inst);
        let operands = operands.filter(move |it| !is_debug && !it.1.flags.has(Flags::DEBUG));
        operands.filter_map(move |(position, operand)| {
            let whole = match operand.reg {
                Reg::Phys(reg) => reg,
                Reg::Virt(_) => self.allocation.reg(inst, position)?,
            };
            let named = operand.sub_reg.map_or(Some(whole), |index| info.sub_reg(whole, index))?;
            Some(Placed { operand, whole, named })
        })
    }

    /// The lanes of `value` that any of the operands writes.
    fn written(&self, value: VirtReg, operands: &[Placed]) -> LaneMask {
        let defs =
            operands.iter().map(|it| it.operand).filter(|it| it.is_def() && it.reg == value.into());
        let lanes = defs
            .map(|def| def.sub_reg.map_or(LaneMask::ALL, |it| self.options.info.index_lanes(it)));
        lanes.fold(LaneMask::NONE, |all, lanes| all | lanes)
    }

    /// The lanes that an input reads. All ones stands also for bits that no lane does.
    fn read(&self, value: VirtReg, operand: RegOperand) -> LaneMask {
        let info = self.options.info;
        let facts = self.function.class(value).map(|class| info.class_facts(class));
        match (operand.sub_reg, facts.filter(|facts| facts.covered_by_sub_regs)) {
            (Some(index), _) => info.index_lanes(index),
            (None, Some(facts)) if facts.has_disjunct_sub_regs => facts.lanes,
            (None, _) => LaneMask::ALL,
        }
    }
}
