//! Queries whose answers follow from the architectures.

use tdreg_runtime::LaneMask;
use tdreg_targets::amdgpu::{HwMode, Reg, RegClass, SubRegIndex};
use tdreg_targets::riscv;

#[test]
fn a_scalar_pair_starts_at_an_even_register() {
    let pair = |reg: Reg| reg.matching_super_reg(SubRegIndex::sub0, RegClass::SGPR_64);
    assert_eq!((pair(Reg::SGPR4), pair(Reg::SGPR5)), (Some(Reg::SGPR4_SGPR5), None));
}

#[test]
fn lanes_move_between_a_part_and_its_whole() {
    let (upper, second) = (SubRegIndex::sub2_sub3, SubRegIndex::sub1);
    assert_eq!(upper.compose(second), Some(SubRegIndex::sub3));
    assert_eq!(upper.compose_lanes(second.lanes()), SubRegIndex::sub3.lanes());
    assert_eq!(upper.decompose_lanes(SubRegIndex::sub3.lanes()), second.lanes());
    assert_eq!(upper.decompose_lanes(second.lanes()), LaneMask::NONE);
}

#[test]
fn a_part_has_its_bits() {
    let bits = |part| Reg::VGPR4_VGPR5_VGPR6_VGPR7.sub_reg_bits(part, HwMode::Default);
    assert_eq!(bits(Reg::VGPR5), Some(32..64));
    assert_eq!(bits(Reg::VGPR6_VGPR7), Some(64..128));
    assert_eq!(bits(Reg::VGPR8), None);
}

#[test]
fn two_pairs_that_share_a_half_lie_in_a_triple() {
    let (pair, low, high) = (RegClass::VReg_64, SubRegIndex::sub0, SubRegIndex::sub1);
    let found = pair.common_super_reg_class(high, pair, low, HwMode::Default).unwrap();
    assert_eq!(found.class, RegClass::VReg_96);
    assert_eq!(found.first, Some(SubRegIndex::sub0_sub1));
    assert_eq!(found.second, Some(SubRegIndex::sub1_sub2));
    assert_eq!(pair.common_super_reg_class(low, RegClass::SGPR_64, low, HwMode::Default), None);
}

#[test]
fn aliases_are_the_same_stepped_through_and_folded() {
    let mut rest = Reg::VGPR9.aliases();
    rest.nth(1);
    let mut folded = Vec::new();
    rest.clone().for_each(|reg| folded.push(reg));
    assert!(!folded.is_empty() && std::iter::from_fn(|| rest.next()).eq(folded));
}

#[test]
fn sizes_and_types_follow_the_mode() {
    use riscv::{HwMode, Reg, RegClass};
    let sizes = Vec::from_iter(HwMode::all().map(|mode| RegClass::GPR.layout(mode).size));
    assert_eq!(sizes, [32, 64]);
    assert_eq!(Reg::X0.minimal_class_for("i64", HwMode::RV64), Some(RegClass::GPR));
    assert_eq!(Reg::X0.minimal_class_for("i64", HwMode::Default), None);
}

#[test]
fn names_and_dwarf_numbers_lead_back_to_registers() {
    use riscv::Reg;
    assert_eq!(Reg::from_name("f3_d"), Some(Reg::F3_D));
    assert_eq!(Reg::from_asm_name("sp"), Some(Reg::X2));
    assert_eq!(Reg::from_asm_name(""), None);
    assert_eq!((Reg::F3_D.dwarf(0), Reg::from_dwarf(35, 0)), (Some(35), Some(Reg::F3_F)));
    assert_eq!(Reg::from_dwarf(35, 1), None);
}
