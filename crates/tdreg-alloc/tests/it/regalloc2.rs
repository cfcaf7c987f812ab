//! Which targets fit regalloc2.

use tdreg_alloc::regalloc2::{Classes, Environment};

use crate::targets;

#[test]
fn callee_saved_registers_are_not_preferred_and_reserved_ones_not_offered() {
    let flat = targets::bundled("riscv/RISCV.td");
    let info = flat.info();
    let classes = Classes { int: info.find_class("GPR"), ..Classes::default() };
    let saved = info.callee_saved_sets().next();
    let environment = Environment::new(&info, classes, info.reserved(), saved).unwrap();
    let preg = |name| environment.preg(info.find_reg(name).unwrap());
    assert!(environment.machine.preferred_regs_by_class[0].contains(preg("X10").unwrap()));
    assert!(environment.machine.non_preferred_regs_by_class[0].contains(preg("X9").unwrap()));
    assert_eq!((preg("X2"), preg("X10").unwrap().hw_enc()), (None, 10));
}

#[test]
fn a_misfit_says_why() {
    let flat = targets::bundled("amdgpu/AMDGPU.td");
    let info = flat.info();
    let error = |int, float| {
        let classes =
            Classes { int: info.find_class(int), float: info.find_class(float), vector: None };
        Environment::new(&info, classes, info.reserved(), None).unwrap_err().to_string()
    };
    assert_eq!(error("SGPR_32", ""), "SGPR64 has encoding 64, and regalloc2's end at 63");
    assert!(error("SGPR_256", "").contains(" overlaps SGPR4_"));
    assert_eq!(error("", "TTMP_32"), "class TTMP_32 has no register to allocate");
}
