//! Sets of registers, against the standard library's.

use std::collections::BTreeSet;

use tdreg_targets::amdgpu::{INFO, Reg, RegClass, RegSet};

#[test]
fn sets_can_be_built_in_const() {
    const MOVED: RegSet = RegClass::SReg_32.members().difference(RegClass::SReg_32_XM0.members());
    const _: () = assert!(MOVED.len() == 3 && MOVED.complement().contains(Reg::VCC_LO));
    assert_eq!(
        MOVED,
        RegSet::of(&[Reg::EXEC_HI, Reg::SCC]).without(Reg::SCC) | Reg::M0 | Reg::EXEC_LO
    );
}

#[test]
fn the_complement_holds_only_registers() {
    assert!((!RegSet::EMPTY).into_iter().eq(Reg::all()));
    assert!((!RegSet::ALL).is_empty());
}

#[test]
fn operators_agree_for_every_pair_of_written_classes() {
    let classes = RegClass::all().filter(|class| !class.facts().inferred);
    let sets = Vec::from_iter(classes.map(|class| (class, BTreeSet::from_iter(class.order()))));
    for ((a, plain_a), (b, plain_b)) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
        let (owned_a, owned_b) = (a.members(), b.members());
        assert!((owned_a | owned_b).iter().eq(plain_a | plain_b));
        assert!((owned_a & owned_b).iter().eq(plain_a & plain_b));
        assert!((owned_a ^ owned_b).iter().eq(plain_a ^ plain_b));
        assert!((owned_a - owned_b).iter().eq(plain_a - plain_b));

        // The sets in the tables leave out their empty words.
        let (stored_a, stored_b) = (INFO.members(a.id()), INFO.members(b.id()));
        assert!(stored_a.iter().eq(plain_a.iter().map(|reg| reg.id())));
        assert_eq!(stored_a.is_subset(&stored_b), plain_a.is_subset(plain_b));
        assert_eq!(stored_a.first_common(&stored_b), (plain_a & plain_b).first().map(|it| it.id()));
        assert_eq!(stored_a == owned_b.ids(), plain_a == plain_b);
        let first = plain_b.first().unwrap();
        assert_eq!(stored_a.contains(first.id()), plain_a.contains(first));
    }
}
