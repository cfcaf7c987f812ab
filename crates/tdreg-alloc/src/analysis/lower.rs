//! Turns a function's instructions into rows and accesses.

use rustc_hash::FxHashMap;
use tdreg_runtime::{ClassId, LaneMask};
use tdreg_verify::{Block, Flags, Function, Inst, Insts, Reg, RegOperand, VirtReg};

use super::classes::Part;
use super::rows::Outline;
use super::{
    Access, AccessId, BlockData, Classes, Fixed, Partner, Program, Row, RowKind, Value, ValueId,
};
use crate::operands::{Role, registers};
use crate::point::Point;
use crate::{Error, ErrorKind, Options};

pub(super) fn lower<'a>(
    options: &Options<'a>,
    function: &impl Function,
) -> Result<Program<'a>, Error> {
    let (mut operands, mut roles) = (Vec::new(), Vec::new());
    let mut known_roles = FxHashMap::default();
    let mut count = 0;
    for inst in Block::all(function).flat_map(|block| function.insts(block)) {
        let start = count;
        count += function.operands(inst).len() as u32;
        operands.push(start..count);
        let role = known_roles.entry(function.opcode(inst));
        roles.push(*role.or_insert_with(|| Role::of(options.info, function, inst)));
    }
    let values = (0..function.virt_reg_count() as u32).map(|reg| Value { reg, ..Value::default() });
    let program = Program {
        info: options.info,
        blocks: Vec::new(),
        rows: Vec::with_capacity(roles.len() + function.block_count()),
        roles,
        values: values.collect(),
        accesses: Vec::with_capacity(count as usize / 2),
        operands,
        operand_accesses: vec![None; count as usize],
        classes: Classes::new(options, function),
        fixed: Fixed::default(),
    };
    let mut lowering = Lowering { options, function, program, operands: Vec::new() };
    Block::all(function).try_for_each(|block| lowering.block(block))?;
    let mut program = lowering.program;
    for (block, predecessors) in program.blocks.iter_mut().zip(Block::predecessors(function)) {
        block.predecessors = predecessors;
    }
    Ok(program)
}

struct Lowering<'a, 'f, F> {
    options: &'f Options<'a>,
    function: &'f F,
    program: Program<'a>,
    /// The virtual operands of the row at hand.
    operands: Vec<Virtual>,
}

#[derive(Clone, Copy)]
struct Virtual {
    inst: Inst,
    position: usize,
    operand: RegOperand,
    value: ValueId,
    part: Part,
}

impl<F: Function> Lowering<'_, '_, F> {
    fn block(&mut self, block: Block) -> Result<(), Error> {
        let outline = Outline::of(self.options.info, &self.program.roles, self.function, block);
        let mut gaps = Vec::with_capacity(outline.rows.len() + 1);
        for (number, insts) in outline.rows.iter().enumerate() {
            let takes_copies = (outline.prologue..=outline.body).contains(&number);
            gaps.push(self.program.rows.len());
            self.collect_operands(insts.clone())?;
            self.unite_ties(block, takes_copies)?;
            self.insts_row(block, insts.clone());
        }
        gaps.push(self.program.rows.len());
        self.finish_row(RowKind::End, block);
        // Copies for the ties of the first terminator come before its gap.
        let first_terminator = gaps.get(outline.body + 1).map(|next| next - 1);
        let last_gap = first_terminator.unwrap_or(gaps[outline.body]);
        let unwinds = outline.before_unwind < outline.body;
        self.program.blocks.push(BlockData {
            span: Point::gap(gaps[0]).to(Point::gap(self.program.rows.len())),
            first_gap: gaps[outline.prologue],
            last_gap,
            unwind_gap: if unwinds { gaps[outline.before_unwind] } else { last_gap },
            is_landing_pad: self.function.is_landing_pad(block),
            frequency: 1,
            predecessors: Vec::new(),
            successors: self.function.successors(block).to_vec(),
        });
        Ok(())
    }

    fn collect_operands(&mut self, insts: Insts) -> Result<(), Error> {
        self.operands.clear();
        for inst in insts {
            let role = self.program.roles[inst.index()];
            for (position, operand) in registers(self.options, self.function, inst) {
                let Reg::Virt(reg) = operand.reg else { continue };
                if role == Role::Debug || operand.flags.has(Flags::DEBUG) {
                    continue;
                }
                let part = match role {
                    Role::Phi => Err(ErrorKind::Phi),
                    _ => self.part(reg, operand),
                };
                let part = part.map_err(|kind| self.error(inst, reg.index(), kind))?;
                self.operands.push(Virtual { inst, position, operand, value: reg.index(), part });
            }
        }
        Ok(())
    }

    fn part(&mut self, reg: VirtReg, operand: RegOperand) -> Result<Part, ErrorKind> {
        let id = self.function.class(reg).ok_or(ErrorKind::NoClass)?;
        self.program.values[reg.index()].class = Some(id);
        let class = self.program.classes.meet(id);
        match operand.sub_reg {
            _ if class.order.is_empty() => Err(ErrorKind::NoRegisters(id)),
            None => Ok(Part { lanes: class.lanes, exact: true }),
            Some(index) => self.program.classes.part(id, index).ok_or(ErrorKind::BadSubReg(id)),
        }
    }

    /// Makes each tied input the value that it is tied to, with a copy where it was another.
    fn unite_ties(&mut self, block: Block, takes_copies: bool) -> Result<(), Error> {
        let mut copies = Vec::new();
        for number in 0..self.operands.len() {
            let input = self.operands[number];
            let Some(tie) = input.operand.tied_to.filter(|_| !input.operand.is_def()) else {
                continue;
            };
            let result = (self.operands.iter())
                .find(|other| other.inst == input.inst && other.position == usize::from(tie))
                .filter(|result| result.operand.sub_reg == input.operand.sub_reg)
                .filter(|result| {
                    let united = result.value == input.value || !input.operand.reads();
                    united || (takes_copies && self.can_copy(&input, result.value))
                });
            let Some(&Virtual { value: result, .. }) = result else {
                return Err(self.error(input.inst, input.value, ErrorKind::BadTie));
            };
            if result != input.value && input.operand.reads() {
                copies.push((number, result));
            } else {
                self.operands[number].value = result;
            }
        }
        // A result's old value must be set aside if the row still reads it.
        for &(number, result) in &copies {
            let reads_old = |other: &Virtual| other.value == result && other.operand.reads();
            if self.operands.iter().any(reads_old) {
                let Value { class, reg, .. } = self.program.values[result];
                let aside = self.program.values.len();
                self.program.values.push(Value { class, reg, ..Value::default() });
                self.copy_row(block, self.operands[number].inst, result, aside);
                self.operands.iter_mut().filter(|it| reads_old(it)).for_each(|it| it.value = aside);
            }
        }
        for (number, result) in copies {
            let input = self.operands[number];
            self.copy_row(block, input.inst, input.value, result);
            self.operands[number].value = result;
            self.operands[number].part.lanes = self.program.class(result).lanes;
        }
        Ok(())
    }

    fn can_copy(&self, input: &Virtual, result: ValueId) -> bool {
        let class = |value: ValueId| -> ClassId { self.program.class(value).id };
        input.operand.sub_reg.is_none()
            && self.options.info.common_sub_class(class(input.value), class(result)).is_some()
    }

    fn copy_row(&mut self, block: Block, inst: Inst, from: ValueId, to: ValueId) {
        let [source, dest] = [from, to].map(|value| self.access(value));
        let [read, written] = [from, to].map(|value| self.program.class(value).lanes);
        let accesses = &mut self.program.accesses;
        accesses[source].reads = read;
        (accesses[dest].writes, accesses[dest].kills) = (written, written);
        accesses[source].copy = Some((None, Partner::Access(dest, None)));
        accesses[dest].copy = Some((None, Partner::Access(source, None)));
        self.finish_row(RowKind::TieCopy(inst), block);
    }

    fn insts_row(&mut self, block: Block, insts: Insts) {
        let operands = std::mem::take(&mut self.operands);
        // A bundle may run in sequence, so its results stay clear of its inputs.
        let bundled = insts.len() > 1;
        for it in operands.iter().filter(|it| it.operand.is_def() || it.operand.reads()) {
            let access = self.access(it.value);
            let whole = self.program.class(it.value).lanes;
            self.program.accesses[access].add(it, whole, bundled);
        }
        for it in &operands {
            let entry = self.program.operands[it.inst.index()].start as usize + it.position;
            self.program.operand_accesses[entry] = self.current_access(it.value);
        }
        self.operands = operands;
        let first = Inst(insts.0.start);
        if !bundled && self.program.roles[first.index()] == Role::Copy {
            self.pair_copy(first);
        }
        self.finish_row(RowKind::Insts(insts), block);
    }

    /// Lets each side of a copy know the other.
    fn pair_copy(&mut self, inst: Inst) {
        let [to, from, ..] = self.function.operands(inst) else { return };
        let (Some(to), Some(from)) = (to.as_reg(), from.as_reg()) else { return };
        for (this, other) in [(to, from), (from, to)] {
            let Reg::Virt(reg) = this.reg else { continue };
            let partner = match other.reg {
                Reg::Phys(reg) => Some(Partner::Fixed(reg)),
                Reg::Virt(_) if other.reg == this.reg => None,
                Reg::Virt(reg) => self
                    .current_access(reg.index())
                    .map(|access| Partner::Access(access, other.sub_reg)),
            };
            if let Some(access) = self.current_access(reg.index()) {
                self.program.accesses[access].copy = partner.map(|it| (this.sub_reg, it));
            }
        }
    }

    fn current_access(&self, value: ValueId) -> Option<AccessId> {
        let last = self.program.values[value].accesses.last().copied();
        last.filter(|&access| self.program.accesses[access].row == self.program.rows.len())
    }

    fn access(&mut self, value: ValueId) -> AccessId {
        self.current_access(value).unwrap_or_else(|| {
            let Program { accesses, values, rows, .. } = &mut self.program;
            values[value].accesses.push(accesses.len());
            accesses.push(Access { value, row: rows.len(), ..Access::default() });
            accesses.len() - 1
        })
    }

    fn finish_row(&mut self, kind: RowKind, block: Block) {
        let start = self.program.rows.last().map_or(0, |row| row.accesses.end);
        self.program.rows.push(Row { kind, block, accesses: start..self.program.accesses.len() });
    }

    fn error(&self, inst: Inst, value: ValueId, kind: ErrorKind) -> Error {
        let reg = VirtReg(self.program.values[value].reg);
        Error::new(self.options.info, self.function, inst, reg, kind)
    }
}

impl Access {
    fn add(&mut self, it: &Virtual, whole: LaneMask, bundled: bool) {
        let Virtual { operand, part, .. } = *it;
        if !operand.is_def() {
            self.reads |= part.lanes;
            return;
        }
        let lanes = if part.exact { part.lanes } else { whole };
        let discards_rest = operand.sub_reg.is_none() || operand.flags.has(Flags::UNDEF);
        if !part.exact && operand.reads() {
            self.reads = whole;
        }
        self.widened |= !part.exact;
        self.writes |= lanes;
        self.kills |= if discards_rest { whole } else { lanes };
        if bundled || operand.flags.has(Flags::EARLY_CLOBBER) {
            self.early |= lanes;
        }
    }
}
