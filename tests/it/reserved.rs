//! Reservation at run time.

use tdreg_targets::amdgpu::{RESERVED, Reg, RegClass, RegSet, Reserved};
use tdreg_targets::riscv;

/// The fixed set, and whatever overlaps one of `regs`.
fn reaching(regs: &[Reg]) -> RegSet {
    let reached = Reg::all().filter(|reg| regs.iter().any(|&other| reg.overlaps(other)));
    RESERVED | RegSet::from_iter(reached)
}

#[test]
fn a_register_reaches_exactly_what_overlaps_it() {
    for reg in Reg::all().step_by(7) {
        let mut reserved = Reserved::default();
        reserved.reserve(reg);
        assert_eq!(reserved.regs(), reaching(&[reg]), "{reg}");
    }
}

#[test]
fn a_budget_shortens_the_orders_of_tuples() {
    let mut reserved = Reserved::default();
    reserved.budget(RegClass::VGPR_32, 64);
    let beyond = Vec::from_iter(RegClass::VGPR_32.order().skip(64));
    assert_eq!(reserved.regs(), reaching(&beyond));
    assert_eq!(reserved.allocation_order(RegClass::VGPR_32).last(), Some(Reg::VGPR63));
    assert_eq!(reserved.allocation_order(RegClass::VReg_64).last(), Some(Reg::VGPR62_VGPR63));
    assert_eq!(reserved.allocation_order(RegClass::VReg_512).count(), 49);
}

#[test]
fn a_budget_beyond_the_class_reserves_nothing() {
    let mut reserved = Reserved::default();
    reserved.budget(RegClass::VGPR_32, 1000);
    assert_eq!(reserved.regs(), RESERVED);
}

#[test]
fn pressure_limits_follow_the_mask() {
    let set = RegClass::VGPR_32.pressure_sets().min_by_key(|set| set.limit()).unwrap();
    let mut reserved = Reserved::default();
    assert_eq!(reserved.pressure_limit(set), 256);
    reserved.budget(RegClass::VGPR_32, 64);
    assert_eq!(reserved.pressure_limit(set), 64);
}

#[test]
fn conditions_add_up() {
    use riscv::{Condition, RESERVED_FRAME_POINTER, RESERVED_RVE, Reg::*, RegClass, Reserved};
    let reserved = Reserved::new(Condition::frame_pointer | Condition::rve);
    assert_eq!(reserved.regs(), riscv::RESERVED | RESERVED_FRAME_POINTER | RESERVED_RVE);
    let order = Vec::from_iter(reserved.allocation_order(RegClass::GPR));
    assert_eq!(order, [X10, X11, X12, X13, X14, X15, X5, X6, X7, X9, X1]);
}

#[test]
fn a_class_that_is_not_allocatable_has_no_order() {
    assert_eq!(Reserved::default().allocation_order(RegClass::VS_32).count(), 0);
}
