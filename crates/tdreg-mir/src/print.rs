//! Operands as MIR text.

use std::fmt::{self, Display, Formatter};

use tdreg_verify::{Flags, Function, LiveIn, Operand, Reg, RegMask, RegOperand};

use crate::MirFunction;
use crate::keywords::MODIFIERS;

impl MirFunction<'_> {
    /// An operand, which `is_result` if it stands before the `=`.
    ///
    /// Stack slots and uninterpreted operands hold no text of their own, and come out as `$noreg`.
    pub(crate) fn show(&self, operand: Operand, is_result: bool) -> impl Display {
        fmt::from_fn(move |f| {
            write_flags(f, operand.flags(), is_result)?;
            match operand {
                Operand::Reg(operand) => self.write_register(f, operand),
                Operand::Imm(value) => write!(f, "{value}"),
                Operand::Block(block) => write!(f, "%bb.{}", self.block_number(block)),
                Operand::SubRegIndex(index) => write!(f, "%subreg.{}", self.names.index(index)),
                Operand::Mask(RegMask::CalleeSaved(set)) => self.names.mask(set).fmt(f),
                Operand::Mask(RegMask::Custom(mask)) => {
                    let regs = self.custom_mask(mask).iter().map(|&reg| self.names.reg(reg));
                    write!(f, "CustomRegMask({})", separated(regs))
                }
                Operand::NoReg(_) | Operand::StackSlot | Operand::Metadata | Operand::Other => {
                    f.write_str("$noreg")
                }
            }
        })
    }

    pub(crate) fn show_live_ins(&self, live_ins: &[LiveIn]) -> impl Display {
        separated(live_ins.iter().map(move |&live_in| {
            fmt::from_fn(move |f| {
                self.names.reg(live_in.reg).fmt(f)?;
                let is_whole = live_in == LiveIn::whole(live_in.reg);
                if is_whole { Ok(()) } else { write!(f, ":0x{:016X}", live_in.lanes.0) }
            })
        }))
    }

    fn write_register(&self, f: &mut Formatter, operand: RegOperand) -> fmt::Result {
        match operand.reg {
            Reg::Phys(reg) => self.names.reg(reg).fmt(f)?,
            Reg::Virt(reg) => write!(f, "%{}", self.reg_name(reg))?,
        }
        if let Some(index) = operand.sub_reg {
            write!(f, ".{}", self.names.index(index))?;
        }
        if let Reg::Virt(reg) = operand.reg
            && let Some(class) = self.class(reg)
        {
            write!(f, ":{}", self.names.class(class))?;
        }
        operand.tied_to.map_or(Ok(()), |position| write!(f, "(tied-def {position})"))
    }
}

fn write_flags(f: &mut Formatter, flags: Flags, is_result: bool) -> fmt::Result {
    f.write_str(match (flags.has(Flags::IMPLICIT), flags.has(Flags::DEF)) {
        (true, true) => "implicit-def ",
        (true, false) => "implicit ",
        (false, true) if !is_result => "def ",
        (false, _) => "",
    })?;
    // Only debug instructions read for debugging, and for them it goes without saying.
    let flags = flags.without(Flags::DEBUG);
    let mut words = MODIFIERS.iter().filter(|&&(_, flag)| flags.has(flag));
    words.try_for_each(|(word, _)| write!(f, "{word} "))
}

fn separated(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        items.clone().enumerate().try_for_each(|(position, item)| {
            write!(f, "{}{item}", if position == 0 { "" } else { ", " })
        })
    })
}
