//! What an instruction reads and writes.

use std::ops::{BitOr, BitOrAssign};

use tdreg_runtime::{CalleeSavedId, IndexId, RegId};

use crate::Block;

/// One operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register.
    Reg(RegOperand),
    /// A place for a register that is left empty, such as an address with no index.
    NoReg(Flags),
    /// The registers that a call leaves alone. It destroys all others.
    Mask(RegMask),
    /// An integer.
    Imm(i64),
    /// A block.
    Block(Block),
    /// A sub-register index, as `REG_SEQUENCE` and `INSERT_SUBREG` take.
    SubRegIndex(IndexId),
    /// A stack slot, which may stand where an address register would.
    StackSlot,
    /// Metadata or a label symbol, which any instruction may carry.
    Metadata,
    /// Anything else, such as a global or a floating-point constant.
    Other,
}

impl Operand {
    /// An explicit result.
    pub fn def(reg: impl Into<Reg>) -> Self {
        Self::reg(reg, Flags::DEF)
    }

    /// An explicit input.
    pub fn read(reg: impl Into<Reg>) -> Self {
        Self::reg(reg, Flags::NONE)
    }

    /// A whole register with these flags.
    pub fn reg(reg: impl Into<Reg>, flags: Flags) -> Self {
        Self::Reg(RegOperand { reg: reg.into(), sub_reg: None, flags, tied_to: None })
    }

    /// The register operand, if it is one.
    #[inline]
    pub fn as_reg(&self) -> Option<&RegOperand> {
        match self {
            Self::Reg(operand) => Some(operand),
            _ => None,
        }
    }

    /// Its flags. Only a register, or a place for one, has any.
    #[inline]
    pub fn flags(&self) -> Flags {
        match *self {
            Self::Reg(RegOperand { flags, .. }) | Self::NoReg(flags) => flags,
            _ => Flags::NONE,
        }
    }
}

/// A register as an operand.
///
/// The ties and early clobbers that the instruction's description states apply whether or not the
/// operand repeats them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegOperand {
    /// The register.
    pub reg: Reg,
    /// The part of a virtual register that is meant, if not all of it.
    pub sub_reg: Option<IndexId>,
    /// How it is used.
    pub flags: Flags,
    /// On an input, the position of the result that must be the same register.
    pub tied_to: Option<u16>,
}

impl RegOperand {
    /// Adds the tie or the early clobber that the description states for its position. An implicit
    /// operand has no such position.
    #[inline]
    pub fn constrain(&mut self, described: &tdreg_runtime::Operand) {
        if self.flags.has(Flags::IMPLICIT) {
            return;
        }
        if !self.is_def() {
            self.tied_to = self.tied_to.or(described.tied_to);
        } else if described.early_clobber {
            self.flags |= Flags::EARLY_CLOBBER;
        }
    }

    /// Whether it writes the register.
    #[inline]
    pub fn is_def(&self) -> bool {
        self.flags.has(Flags::DEF)
    }

    /// Whether it needs the value that the register had before the instruction's bundle. Writing a
    /// part does, as it keeps the rest.
    #[inline]
    pub fn reads(&self) -> bool {
        !self.flags.has(Flags::UNDEF | Flags::INTERNAL)
            && (!self.is_def() || self.sub_reg.is_some())
    }
}

/// A physical or virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reg {
    /// One of the target's registers.
    Phys(RegId),
    /// A value that has no register yet.
    Virt(VirtReg),
}

impl From<RegId> for Reg {
    fn from(reg: RegId) -> Self {
        Self::Phys(reg)
    }
}

impl From<VirtReg> for Reg {
    fn from(reg: VirtReg) -> Self {
        Self::Virt(reg)
    }
}

/// A virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VirtReg(pub u32);

impl VirtReg {
    /// Its number, to index a vector with.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The registers that keep their values across a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegMask {
    /// Those that a callee-saved set of the target preserves.
    CalleeSaved(CalleeSavedId),
    /// Those that [`Function::custom_mask`](crate::Function::custom_mask) lists for this number.
    Custom(u32),
}

/// How an operand uses its register. Flags combine with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

impl Flags {
    /// A plain explicit input.
    pub const NONE: Self = Self(0);
    /// It is written.
    pub const DEF: Self = Self(1);
    /// It is not part of the instruction's encoding.
    pub const IMPLICIT: Self = Self(1 << 1);
    /// This is the last read of the value.
    pub const KILL: Self = Self(1 << 2);
    /// The value written is never read.
    pub const DEAD: Self = Self(1 << 3);
    /// The value read does not matter. On a write to a part, the other parts do not.
    pub const UNDEF: Self = Self(1 << 4);
    /// It is written before the inputs are read.
    pub const EARLY_CLOBBER: Self = Self(1 << 5);
    /// The value read was written earlier in the same bundle.
    pub const INTERNAL: Self = Self(1 << 6);
    /// It is read for debug information only.
    pub const DEBUG: Self = Self(1 << 7);
    /// The allocator chose this physical register, and a later pass may choose another.
    pub const RENAMABLE: Self = Self(1 << 8);

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// These flags, with `flags` cleared.
    #[must_use]
    pub const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
