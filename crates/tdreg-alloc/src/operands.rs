//! What an instruction's description adds to its operands.

use tdreg_runtime::{OperandClass, RegId, RegInfo, Set, SetRef, Word};
use tdreg_verify::{Function, Inst, Pseudo, Reg, RegMask, RegOperand};

use crate::{Memory, Options};

pub(crate) type RegSet = Set<RegId, Vec<Word>>;

/// The register operands of `inst` by position, with its description's ties and early clobbers.
pub(crate) fn registers(
    options: &Options<'_>,
    function: &impl Function,
    inst: Inst,
) -> impl Iterator<Item = (usize, RegOperand)> {
    let described = options.info.operands(function.opcode(inst), options.mode);
    function.operands(inst).iter().enumerate().filter_map(move |(position, operand)| {
        let mut operand = *operand.as_reg()?;
        if let Some(described) = described.get(position) {
            operand.constrain(&described);
        }
        Some((position, operand))
    })
}

/// The registers that keep their values across a call with this mask.
pub(crate) fn preserved(info: &RegInfo<'_>, function: &impl Function, mask: RegMask) -> RegSet {
    let mut set = RegSet::with_capacity(info.reg_count());
    match mask {
        RegMask::CalleeSaved(id) => set.union_with(&info.preserved(id)),
        RegMask::Custom(number) => set.extend(function.custom_mask(number).iter().copied()),
    }
    set
}

/// Whether `reg` overlaps a member of `set`.
pub(crate) fn touches(info: &RegInfo<'_>, set: SetRef<'_, RegId>, reg: RegId) -> bool {
    set.into_iter().any(|member| info.overlaps(member, reg))
}

/// Whether `inst` may be run again elsewhere, as far as its opcode and memory go.
pub(crate) fn is_pure(options: &Options<'_>, function: &impl Function, inst: Inst) -> bool {
    let opcode = function.opcode(inst);
    let facts = options.info.instr_facts(opcode);
    facts.rematerializable
        && match (options.memory)(inst) {
            Memory::Invariant => true,
            Memory::Varying => false,
            // LLVM's descriptions often leave a load to be inferred from its selection pattern.
            Memory::AsDescribed => {
                let mut operands = options.info.operands(opcode, options.mode);
                !facts.touches_memory
                    && !operands.any(|it| matches!(it.class, OperandClass::Pointer(_)))
            }
        }
}

/// Whether `inst` writes a register that block prologues restore.
pub(crate) fn restores(info: &RegInfo<'_>, function: &impl Function, inst: Inst) -> bool {
    let operands = function.operands(inst).iter().filter_map(|operand| operand.as_reg());
    (operands.filter(|operand| operand.is_def()))
        .any(|def| matches!(def.reg, Reg::Phys(reg) if touches(info, info.prologue_regs(), reg)))
}

/// What an instruction is to the allocator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Copy,
    Phi,
    ImplicitDef,
    /// Must stay first in a landing pad.
    Label,
    /// Has no effect on allocation.
    Debug,
    /// Nothing may be inserted after it in its block.
    Terminator,
}

impl Role {
    pub fn of(info: &RegInfo<'_>, function: &impl Function, inst: Inst) -> Self {
        let opcode = function.opcode(inst);
        let name = info.instr_name(opcode);
        match (Pseudo::named(name), name) {
            (Some(Pseudo::Copy), _) => Self::Copy,
            (Some(Pseudo::Phi), _) => Self::Phi,
            (Some(Pseudo::Debug), _) => Self::Debug,
            (_, "IMPLICIT_DEF") => Self::ImplicitDef,
            (_, "EH_LABEL") => Self::Label,
            (_, "INLINEASM_BR") => Self::Terminator,
            _ if info.instr_facts(opcode).terminator => Self::Terminator,
            _ => Self::Plain,
        }
    }
}
