//! A function in memory, and a short way to write one.

use tdreg_runtime::{ClassId, InstrId, RegInfo};
use tdreg_verify::{
    Block, Flags, Function, Inst, Insts, LiveIn, Operand, Properties, Reg, RegMask, RegOperand,
    VirtReg,
};

#[derive(Debug, Default)]
pub struct Ir {
    pub blocks: Vec<BlockData>,
    pub insts: Vec<(InstrId, Vec<Operand>)>,
    pub bundled: Vec<Inst>,
    pub classes: Vec<ClassId>,
}

#[derive(Debug, Default)]
pub struct BlockData {
    pub insts: Insts,
    pub successors: Vec<Block>,
    pub live_ins: Vec<LiveIn>,
    pub is_landing_pad: bool,
}

impl Ir {
    /// Reads lines such as `bb 1 2`, which begins a block with these successors, and `OP =0 1.sub0 R3`.
    ///
    /// A number is a virtual register, whose class is at that position in `classes`, or else the last.
    /// `=` marks a result, `!` an early clobber, `?` an undefined rest, `^` a tie to the first operand
    /// and `@` a call mask.
    pub fn parse(info: &RegInfo, classes: &[&str], text: &str) -> Self {
        let mut ir = Self::default();
        for line in text.split(['\n', ';']) {
            match Vec::from_iter(line.split_whitespace())[..] {
                [] => {}
                [label @ ("bb" | "pad"), ref next @ ..] => {
                    let successors = next.iter().map(|it| Block(it.parse().unwrap())).collect();
                    ir.begin(successors).is_landing_pad = label == "pad";
                }
                [opcode, ref words @ ..] => {
                    let operands = words.iter().map(|word| operand(info, word)).collect();
                    ir.push(info.find_instr(opcode).unwrap(), operands);
                }
            }
        }
        let regs = ir.insts.iter().flat_map(|inst| &inst.1).filter_map(Operand::as_reg);
        let count =
            regs.map(|it| if let Reg::Virt(reg) = it.reg { reg.index() + 1 } else { 0 }).max();
        let names = (0..count.unwrap_or(0)).map(|reg| classes[reg.min(classes.len() - 1)]);
        ir.classes = names.map(|name| info.find_class(name).unwrap()).collect();
        ir
    }

    pub fn begin(&mut self, successors: Vec<Block>) -> &mut BlockData {
        let next = self.insts.len() as u32;
        self.blocks.push_mut(BlockData {
            insts: Insts(next..next),
            successors,
            ..BlockData::default()
        })
    }

    pub fn push(&mut self, opcode: InstrId, operands: Vec<Operand>) {
        self.insts.push((opcode, operands));
        self.blocks.last_mut().unwrap().insts.0.end += 1;
    }
}

fn operand(info: &RegInfo, word: &str) -> Operand {
    if let Some(name) = word.strip_prefix('@') {
        return Operand::Mask(RegMask::CalleeSaved(info.find_callee_saved(name).unwrap()));
    }
    let marks = [('=', Flags::DEF), ('!', Flags::DEF | Flags::EARLY_CLOBBER), ('?', Flags::UNDEF)];
    let flags =
        marks.iter().filter(|it| word.contains(it.0)).fold(Flags::NONE, |all, it| all | it.1);
    let name = word.trim_start_matches(['=', '!', '?', '^']);
    let (name, sub_reg) =
        name.split_once('.').map_or((name, None), |it| (it.0, info.find_index(it.1)));
    let reg =
        name.parse().map_or_else(|_| info.find_reg(name).unwrap().into(), |it| VirtReg(it).into());
    Operand::Reg(RegOperand { reg, sub_reg, flags, tied_to: word.contains('^').then_some(0) })
}

impl Function for Ir {
    fn properties(&self) -> Properties {
        Properties { tracks_liveness: true, ssa: false, ties_rewritten: false }
    }

    fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn successors(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn live_ins(&self, block: Block) -> &[LiveIn] {
        &self.blocks[block.index()].live_ins
    }

    fn insts(&self, block: Block) -> Insts {
        self.blocks[block.index()].insts.clone()
    }

    fn opcode(&self, inst: Inst) -> InstrId {
        self.insts[inst.index()].0
    }

    fn operands(&self, inst: Inst) -> &[Operand] {
        &self.insts[inst.index()].1
    }

    fn virt_reg_count(&self) -> usize {
        self.classes.len()
    }

    fn class(&self, reg: VirtReg) -> Option<ClassId> {
        Some(self.classes[reg.index()])
    }

    fn is_bundled(&self, inst: Inst) -> bool {
        self.bundled.contains(&inst)
    }

    fn is_landing_pad(&self, block: Block) -> bool {
        self.blocks[block.index()].is_landing_pad
    }
}
