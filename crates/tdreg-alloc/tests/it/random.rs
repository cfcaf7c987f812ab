//! Random functions. Many values are live at once, but no instruction needs many registers, so each
//! function has an allocation.

use fastrand::Rng;
use tdreg_alloc::Options;
use tdreg_runtime::{ClassId, IndexId, RegId};
use tdreg_verify::{Block, Flags, Inst, Operand, RegMask, RegOperand, VirtReg};

use crate::ir::Ir;

/// A function over `classes`, of which the first must be of single registers.
pub fn function(rng: &mut Rng, options: &Options, classes: &[ClassId]) -> Ir {
    let mut generator = Generator { rng, options, classes, ir: Ir::default(), variables: 0 };
    generator.run();
    generator.ir
}

struct Generator<'a> {
    rng: &'a mut Rng,
    options: &'a Options<'a>,
    classes: &'a [ClassId],
    ir: Ir,
    /// The values below this number are written anywhere. The others are constants.
    variables: u32,
}

/// How many values are sure to be of the first class.
const NARROW: u32 = 3;

impl Generator<'_> {
    fn run(&mut self) {
        let blocks = self.rng.u32(2..12);
        self.ir.begin(vec![Block(1)]);
        self.define_values();
        let pad = (blocks > 3 && self.rng.bool()).then(|| self.rng.u32(2..blocks));
        for block in 1..blocks {
            let mut successors = Vec::from_iter((block + 1 < blocks).then_some(Block(block + 1)));
            successors.extend(self.rng.bool().then(|| Block(self.rng.u32(1..blocks))));
            successors.dedup();
            let unwinds = successors.iter().any(|next| Some(next.0) == pad);
            self.ir.begin(successors).is_landing_pad = Some(block) == pad;
            if Some(block) != pad {
                self.prologue();
            }
            (0..self.rng.u8(0..12)).for_each(|_| self.statement());
            if unwinds {
                self.call();
                let input = self.input();
                self.push("OP", vec![input]);
            } else if self.rng.bool() {
                let mut operands = vec![Operand::read(self.narrow())];
                operands.extend((self.rng.u8(0..4) == 0).then(|| Operand::def(VirtReg(0))));
                self.push("END", operands);
            }
        }
    }

    fn define_values(&mut self) {
        self.variables = self.rng.u32(NARROW..24);
        for number in 0..self.variables + self.rng.u32(0..5) {
            let classes = if number < NARROW { &self.classes[..1] } else { self.classes };
            self.ir.classes.push(*self.rng.choice(classes).unwrap());
            let mut operands = vec![self.operand(VirtReg(number), Flags::DEF | Flags::UNDEF)];
            let flags = self.options.info.find_reg("FLAGS").filter(|_| self.rng.bool());
            if number >= self.variables {
                operands.extend(flags.map(|it| Operand::reg(it, Flags::DEF | Flags::IMPLICIT)));
            }
            let constant = if flags.is_some() { "ZERO" } else { "CONST" };
            self.push(if number < self.variables { "OP" } else { constant }, operands);
        }
    }

    fn prologue(&mut self) {
        let mask = self.options.info.prologue_regs().iter().next();
        if let Some(mask) = mask.filter(|_| self.rng.u8(0..3) == 0) {
            let flags = if self.rng.bool() { Flags::DEF } else { Flags::NONE };
            let operand = Operand::reg(VirtReg(self.rng.u32(0..2)), flags);
            self.push("OP", vec![operand, Operand::reg(mask, Flags::DEF | Flags::IMPLICIT)]);
        }
    }

    fn statement(&mut self) {
        let (result, input) = (self.variable(), self.input());
        let narrow = Operand::read(self.narrow());
        match self.rng.u8(0..12) {
            0 => self.call(),
            1 => {
                let twin = self.twin(result);
                self.push("COPY", vec![Operand::def(result), Operand::read(twin)]);
            }
            2 | 3 => {
                let reg = self.twin(result).into();
                let tied = RegOperand { reg, sub_reg: None, flags: Flags::NONE, tied_to: Some(0) };
                self.push("OP", vec![Operand::def(result), Operand::Reg(tied), input]);
            }
            4 => {
                let result = self.operand(result, Flags::DEF | Flags::EARLY_CLOBBER);
                self.push("OP", vec![result, narrow]);
            }
            5 => {
                self.push("OP", vec![Operand::def(result)]);
                self.push("OP", vec![narrow]);
                self.ir.bundled.push(Inst(self.ir.insts.len() as u32 - 1));
            }
            6 if let Some(flags) = self.options.info.find_reg("FLAGS") => {
                self.push("OP", vec![Operand::def(flags)]);
                self.push("OP", vec![input, Operand::read(flags)]);
            }
            7 | 8 => self.push("OP", vec![input, narrow]),
            _ => {
                let result = self.operand(result, Flags::DEF);
                self.push("OP", vec![result, input]);
            }
        }
    }

    /// A call that takes and returns a value in a fixed register.
    fn call(&mut self) {
        let order = Vec::from_iter(self.options.reserved.allocation_order(self.classes[0]));
        let fixed: RegId = *self.rng.choice(&order).unwrap();
        let argument = self.narrow();
        self.push("COPY", vec![Operand::def(fixed), Operand::read(argument)]);
        let mask = self.options.callee_saved.map_or(RegMask::Custom(0), RegMask::CalleeSaved);
        self.push("CALL", vec![Operand::def(fixed), Operand::read(fixed), Operand::Mask(mask)]);
        let result = VirtReg(self.ir.classes.len() as u32);
        self.ir.classes.push(self.classes[0]);
        self.push("COPY", vec![Operand::def(result), Operand::read(fixed)]);
        self.push("OP", vec![Operand::read(result)]);
    }

    fn narrow(&mut self) -> VirtReg {
        VirtReg(self.rng.u32(0..NARROW))
    }

    fn variable(&mut self) -> VirtReg {
        VirtReg(self.rng.u32(0..self.variables))
    }

    /// A variable of the same class, which may be `reg` itself.
    fn twin(&mut self, reg: VirtReg) -> VirtReg {
        let class = |number: u32| self.ir.classes[number as usize];
        let twins = Vec::from_iter((0..self.variables).filter(|&it| class(it) == class(reg.0)));
        VirtReg(*self.rng.choice(&twins).unwrap())
    }

    fn input(&mut self) -> Operand {
        let reg = VirtReg(self.rng.u32(0..self.ir.blocks[0].insts.0.end));
        self.operand(reg, Flags::NONE)
    }

    /// All of `reg`, or a part.
    fn operand(&mut self, reg: VirtReg, flags: Flags) -> Operand {
        let (info, class) = (self.options.info, self.ir.classes[reg.index()]);
        let has = |&index: &IndexId| info.order(class).all(|it| info.sub_reg(it, index).is_some());
        let first = info.order(class).next().unwrap();
        let parts = Vec::from_iter(info.sub_regs(first).map(|(index, _)| index).filter(has));
        let sub_reg = self.rng.choice(parts).filter(|_| self.rng.bool());
        let flags = if sub_reg.is_none() { flags.without(Flags::UNDEF) } else { flags };
        Operand::Reg(RegOperand { reg: reg.into(), sub_reg, flags, tied_to: None })
    }

    fn push(&mut self, opcode: &str, operands: Vec<Operand>) {
        self.ir.push(self.options.info.find_instr(opcode).unwrap(), operands);
    }
}
