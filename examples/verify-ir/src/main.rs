//! A GPU backend checks its own IR between passes, with no MIR text.
//!
//! A scalar instruction cannot read a vector register, so one pass turns such instructions into
//! vector ones and another gives their results the equivalent class. The verifier objects until
//! both have run.

mod ir;

use tdreg_targets::amdgpu::{self, HwMode, INFO, Opcode, RegClass};
use tdreg_verify::{Assumptions, LiveIn, Operand, Problem, Reg, Verifier};

use crate::ir::{Instruction, Kernel};

fn main() {
    for (stage, problems) in compile() {
        println!("{stage}: {}", if problems.is_empty() { "fine" } else { "invalid" });
        problems.iter().for_each(|problem| println!("  {problem}"));
    }
}

/// What the verifier finds after each stage.
fn compile() -> [(&'static str, Vec<Problem>); 3] {
    let verifier = Verifier::new(INFO);
    let verify = |kernel: &Kernel| verifier.verify(kernel, &Assumptions::default());
    let mut kernel = select();
    let selected = verify(&kernel);
    move_to_vector_unit(&mut kernel);
    let moved = verify(&kernel);
    reclassify_results(&mut kernel);
    [("selected", selected), ("moved", moved), ("reclassified", verify(&kernel))]
}

/// `thread_id & mask`, selected as if it were the same in every thread.
fn select() -> Kernel {
    let [thread_id, mask] = [amdgpu::Reg::VGPR0.id(), amdgpu::Reg::SGPR0.id()];
    let arguments = vec![LiveIn::whole(thread_id), LiveIn::whole(mask)];
    let mut kernel = Kernel { arguments, ..Kernel::default() };
    let thread_id = kernel.emit(RegClass::VGPR_32, Opcode::COPY, &[Operand::read(thread_id)]);
    let mask = kernel.emit(RegClass::SReg_32, Opcode::COPY, &[Operand::read(mask)]);
    kernel.emit(RegClass::SReg_32, Opcode::S_AND_B32, &[thread_id, mask]);
    kernel
}

fn move_to_vector_unit(kernel: &mut Kernel) {
    for instruction in kernel.code.iter_mut().filter(|it| it.opcode == Opcode::S_AND_B32) {
        *instruction = Instruction::new(Opcode::V_AND_B32_e64, &instruction.operands[..3]);
    }
}

fn reclassify_results(kernel: &mut Kernel) {
    for instruction in kernel.code.iter().filter(|it| it.opcode == Opcode::V_AND_B32_e64) {
        if let Some(Reg::Virt(result)) = instruction.operands[0].as_reg().map(|it| it.reg) {
            let class = &mut kernel.classes[result.index()];
            *class = class.equivalent_in("vector", HwMode::Default).unwrap_or(*class);
        }
    }
}

#[cfg(test)]
mod tests {
    use tdreg_runtime::copies::CopyMethod;
    use tdreg_verify::{Inst, Place};

    use super::*;

    #[test]
    fn each_stage_leaves_what_the_next_one_mends() {
        let places = compile().map(|(_, found)| Vec::from_iter(found.iter().map(|it| it.place)));
        assert_eq!(
            places,
            [vec![Place::Operand(Inst(2), 1)], vec![Place::Operand(Inst(2), 0)], vec![]]
        );
    }

    #[test]
    fn the_tables_know_how_values_move() {
        use RegClass::{SCC_CLASS, SGPR_32, SReg_32, SReg_64, VGPR_32, VReg_64};
        assert_eq!(SCC_CLASS.copy_to(SGPR_32), Some(CopyMethod::Instruction("S_CSELECT_B32")));
        assert_eq!(SReg_64.copy_to(SCC_CLASS), Some(CopyMethod::Instruction("S_CMP_LG_U64")));
        assert_eq!(SCC_CLASS.copy_to(VGPR_32), Some(CopyMethod::Through(SReg_32)));
        assert_eq!(SReg_64.copy_to(VReg_64), Some(CopyMethod::InParts("V_MOV_B32_e32")));
        assert!(matches!(VGPR_32.copy_to(SReg_32), Some(CopyMethod::Impossible(_))));
        assert_eq!(SReg_32.copy_to(SReg_64), None);
        assert_eq!(SGPR_32.register_file(), Some("scalar"));
        assert_eq!(SReg_64.equivalent_in("vector", HwMode::Default), Some(VReg_64));
        assert_eq!(VReg_64.equivalent_in("scalar", HwMode::Default), Some(SReg_64));
    }
}
