//! Writes an allocation into a function's text.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use tdreg_mir::{Editor, Edits, MirFunction, Point};
use tdreg_runtime::RegId;
use tdreg_runtime::spills::{Template, TemplateOperand};
use tdreg_verify::{Block, Function, Inst, Operand, Reg};

use super::Job;
use super::setting::StandIns;
use crate::{Allocation, SlotId, Step};

pub(super) fn edits(
    job: &Job<'_>,
    function: &MirFunction<'_>,
    allocation: &Allocation<'_>,
    stand_ins: &StandIns<'_>,
) -> Edits {
    let mut editor = function.edit();
    let slots = allocation.slots.iter();
    let stack_ids = slots.clone().map(|it| editor.add_spill_slot(it.size, it.align, it.rule.stack));
    let writer = Writer { job, function, allocation, stand_ins, stack_ids: stack_ids.collect() };
    Block::all(function).for_each(|block| writer.block(block, &mut editor));

    let flags = BTreeSet::from_iter(slots.map(|slot| slot.rule.flag).filter(|it| !it.is_empty()));
    flags.into_iter().for_each(|flag| editor.set_info(flag, true));
    editor.drop_virtual_registers();
    editor.set_property("isSSA", false);
    editor.set_property("noVRegs", true);
    editor.finish()
}

struct Writer<'w> {
    job: &'w Job<'w>,
    function: &'w MirFunction<'w>,
    allocation: &'w Allocation<'w>,
    stand_ins: &'w StandIns<'w>,
    /// The `N` of each slot's `%stack.N`.
    stack_ids: Vec<u64>,
}

/// Whether an instruction's first operands are results.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Load,
    Store,
}

impl Writer<'_> {
    fn block(&self, block: Block, editor: &mut Editor<'_>) {
        let live_ins = &self.allocation.live_ins[block.index()];
        if live_ins != self.function.live_ins(block) {
            editor.set_live_ins(block, live_ins);
        }
        let mut insts = self.function.insts(block);
        for &step in self.allocation.steps(block) {
            let point = insts.clone().next().map_or(Point::End(block), Point::Before);
            match step {
                Step::Keep(inst) => self.rewrite(inst, editor),
                Step::Drop(inst) => editor.remove(inst),
                Step::Mark(inst) => {
                    editor.set_opcode(inst, "KILL");
                    self.rewrite(inst, editor);
                }
                Step::Copy { to, from } => {
                    let [to, from] = [to, from].map(|reg| self.job.names.reg(reg));
                    editor.insert(point, format_args!("renamable {to} = COPY renamable {from}"));
                }
                Step::Spill(slot, reg) => {
                    editor.insert(point, self.access(slot, reg, Direction::Store))
                }
                Step::Reload(slot, reg) => {
                    editor.insert(point, self.access(slot, reg, Direction::Load))
                }
                Step::Repeat { inst, to, substitute } => {
                    self.repeat(point, inst, to, substitute, editor)
                }
            }
            if let Step::Keep(_) | Step::Drop(_) | Step::Mark(_) = step {
                insts.next();
            }
        }
    }

    fn rewrite(&self, inst: Inst, editor: &mut Editor<'_>) {
        let old = self.function.operands(inst);
        let new = self.allocation.rewrite(self.job.info, self.function, inst);
        for (position, operand) in new.into_iter().enumerate() {
            match old.get(position) {
                Some(&same) if same == operand => {}
                Some(_) => editor.set_operand(inst, position, operand),
                None => editor.add_operand(inst, operand),
            }
        }
    }

    fn repeat(
        &self,
        point: Point,
        inst: Inst,
        to: RegId,
        substitute: bool,
        editor: &mut Editor<'_>,
    ) {
        let info = self.job.info;
        let operands = self.allocation.repeat(info, self.function, inst, to);
        let opcode = info.instr_name(self.function.opcode(inst));
        match (info.substitute(opcode).filter(|_| substitute), operands[0]) {
            (Some(template), Operand::Reg(result)) if let Reg::Phys(part) = result.reg => {
                let line = self.fill_in(&template, part, None, Direction::Load);
                let whole = self.job.names.reg(to);
                match part == to {
                    true => editor.insert(point, line),
                    false => editor.insert(point, format_args!("{line}, implicit-def {whole}")),
                }
            }
            _ => editor.insert_clone(point, inst, &operands),
        }
    }

    /// A spill or a reload.
    fn access(&self, slot: SlotId, reg: RegId, direction: Direction) -> String {
        let id = self.stack_ids[slot.index()];
        let slot = &self.allocation.slots[slot.index()];
        let (template, verb, preposition) = match direction {
            Direction::Load => (&slot.rule.load, "load", "from"),
            Direction::Store => (&slot.rule.store, "store", "into"),
        };
        let (bits, align) = (slot.size * u8::BITS, slot.align);
        let line = self.fill_in(template, reg, Some(id), direction);
        format!("{line} :: ({verb} (s{bits}) {preposition} %stack.{id}, align {align})")
    }

    fn fill_in(
        &self,
        template: &Template<'_>,
        value: RegId,
        slot: Option<u64>,
        direction: Direction,
    ) -> impl Display {
        let is_value = |it: &_| matches!(it, TemplateOperand::Value | TemplateOperand::Part(_));
        let leading = template.operands.clone().take_while(is_value).count();
        let results = if direction == Direction::Load { leading } else { 0 };
        fmt::from_fn(move |f| {
            let mut operands = template.operands.clone().map(|it| self.operand(it, value, slot));
            for (number, result) in (1..).zip(operands.by_ref().take(results)) {
                write!(f, "{result}{}", if number == results { " = " } else { ", " })?;
            }
            f.write_str(template.opcode)?;
            (operands.enumerate()).try_for_each(|(number, input)| {
                write!(f, "{} {input}", if number == 0 { "" } else { "," })
            })
        })
    }

    fn operand(&self, operand: TemplateOperand, value: RegId, slot: Option<u64>) -> impl Display {
        let names = self.job.names;
        let fixed = move |reg| {
            fmt::from_fn(move |f| match self.stand_ins.iter().find(|it| it.0 == reg) {
                Some((_, name)) => name.fmt(f),
                None => names.reg(reg).fmt(f),
            })
        };
        fmt::from_fn(move |f| match (operand, slot) {
            (TemplateOperand::Value, _) => write!(f, "renamable {}", names.reg(value)),
            (TemplateOperand::Part(index), _)
                if let Some(part) = self.job.info.sub_reg(value, index) =>
            {
                names.reg(part).fmt(f)
            }
            (TemplateOperand::Slot, Some(id)) => write!(f, "%stack.{id}"),
            (TemplateOperand::NoReg | TemplateOperand::Part(_) | TemplateOperand::Slot, _) => {
                f.write_str("$noreg")
            }
            (TemplateOperand::Imm(number), _) => number.fmt(f),
            (TemplateOperand::Reg(reg), _) => fixed(reg).fmt(f),
            (TemplateOperand::Implicit(reg), _) => write!(f, "implicit {}", fixed(reg)),
            (TemplateOperand::Clobbered(reg), _) => write!(f, "implicit-def {}", fixed(reg)),
        })
    }
}
