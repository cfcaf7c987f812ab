//! The checker catches faults that are planted in right allocations.

use fastrand::Rng;
use tdreg_alloc::{Allocation, FaultKind, Options, SlotId, Step, allocate, check};
use tdreg_runtime::RegInfo;
use tdreg_verify::{Inst, VirtReg};

use crate::ir::Ir;
use crate::{property, targets};

/// What the checker says of the allocation of `text` after `plant`.
fn verdict(
    classes: &[&str],
    text: &str,
    plant: impl FnOnce(&mut Allocation, &RegInfo),
) -> FaultKind {
    let flat = targets::plain(4, "def Nothing : CalleeSavedRegs<(add)>;");
    let info = flat.info();
    let (function, options) = (Ir::parse(&info, classes, text), Options::new(&info));
    let mut allocation = allocate(&function, &options).unwrap();
    assert_eq!(check(&function, &options, &allocation), Ok(()));
    plant(&mut allocation, &info);
    check(&function, &options, &allocation).unwrap_err().kind
}

/// Gives these operands, by instruction and position, the register of this name.
fn moving(operands: &[(u32, usize)], name: &str) -> impl FnOnce(&mut Allocation, &RegInfo) {
    move |allocation, info| {
        let reg = info.find_reg(name).unwrap();
        operands.iter().for_each(|&(inst, position)| allocation.set_reg(Inst(inst), position, reg));
    }
}

fn editing(
    block: usize,
    edit: impl FnOnce(&mut Vec<Step>),
) -> impl FnOnce(&mut Allocation, &RegInfo) {
    move |allocation, _| edit(&mut allocation.steps[block])
}

#[test]
fn each_wrong_register_gets_its_fault() {
    use FaultKind::*;
    let [first, second] = [0, 1].map(|number| VirtReg(number).into());
    let two = "bb; OP =0; OP =1; END 0 1";
    assert_eq!(verdict(&["One"], two, moving(&[(1, 0), (2, 1)], "R0")), Destroyed(first));
    assert_eq!(verdict(&["One"], two, moving(&[(2, 1)], "R3")), Stale(second));
    assert_eq!(verdict(&["One"], two, moving(&[(0, 0), (2, 0)], "MASK")), WrongRegister(first));

    let lanes = "bb; OP =0; OP =1; END 0.sub1 1";
    let onto_live_lane = |allocation: &mut Allocation, info: &RegInfo| {
        moving(&[(0, 0), (2, 0)], "R0_R1")(allocation, info);
        moving(&[(1, 0), (2, 1)], "R1")(allocation, info);
    };
    assert_eq!(verdict(&["Two", "One"], lanes, onto_live_lane), Destroyed(first));

    assert_eq!(verdict(&["One"], "bb; OP =0; OP !1 0", moving(&[(1, 0)], "R0")), Destroyed(first));
    assert_eq!(verdict(&["One"], "bb; OP =0; OP =0 ^0", moving(&[(1, 0)], "R3")), BrokenTie(first));
    let fixed = verdict(&["One"], "bb; OP =R0; OP =0; END R0", moving(&[(1, 0)], "R0"));
    assert!(matches!(fixed, Destroyed(tdreg_verify::Reg::Phys(_))));
}

#[test]
fn each_wrong_step_gets_its_fault() {
    use FaultKind::*;
    let value = VirtReg(0).into();
    let call = "bb; OP =0; CALL @Nothing; END 0";
    assert_eq!(verdict(&["One"], call, editing(0, |steps| _ = steps.remove(1))), Stale(value));
    assert_eq!(verdict(&["One"], call, editing(0, |steps| _ = steps.remove(3))), Destroyed(value));
    assert_eq!(verdict(&["One"], call, editing(0, |steps| _ = steps.remove(2))), Missing);
    assert_eq!(verdict(&["One"], call, editing(0, |steps| steps.swap(3, 4))), Misplaced);
    assert_eq!(verdict(&["One"], call, |allocation, _| allocation.slots[0].size = 2), WrongSlot);

    let prologue = "bb 1; OP =0; CALL @Nothing; bb; OP =MASK; END 0";
    assert_eq!(verdict(&["One"], prologue, editing(1, |steps| steps.swap(0, 1))), Misplaced);

    let through = "bb 1; OP =0; bb; END 0";
    assert_eq!(verdict(&["One"], through, |it, _| it.live_ins[1].clear()), NotLiveIn(value));

    let flags = "bb; ZERO =0 =FLAGS; CALL @Nothing =FLAGS; END 0 FLAGS";
    let unsubstituted = editing(0, |steps| match &mut steps[2] {
        Step::Repeat { substitute, .. } => *substitute = false,
        other => panic!("{other:?}"),
    });
    assert!(matches!(verdict(&["One"], flags, unsubstituted), Destroyed(_)));
}

#[test]
fn what_reads_a_register_that_changes_is_not_repeatable() {
    let flat = targets::plain(4, "def Nothing : CalleeSavedRegs<(add)>;");
    let info = flat.info();
    let mut options = Options::new(&info);
    options.reserved.reserve(info.find_reg("R3").unwrap());
    let [steady, changing] = ["FLAGS", "R3"].map(|written| {
        Ir::parse(&info, &["One"], &format!("bb; CONST =0 R3; CALL @Nothing ={written}; END 0"))
    });
    let allocation = allocate(&steady, &options).unwrap();
    assert_eq!(check(&steady, &options, &allocation), Ok(()));
    assert_eq!(check(&changing, &options, &allocation).unwrap_err().kind, FaultKind::NotRepeatable);
}

/// A few such changes are harmless, as when a register happens to hold the value still.
#[test]
fn random_damage_is_caught() {
    let flat = targets::random(&mut Rng::with_seed(1));
    let info = flat.info();
    let (options, classes) = (Options::new(&info), property::classes(&info, &["One", "Two"]));
    let (mut planted, mut caught) = (0, 0);
    for seed in 0..20 {
        let (function, allocation) = property::allocated(seed, &options, &classes);
        for (block, steps) in allocation.steps.iter().enumerate() {
            for (position, &step) in steps.iter().enumerate() {
                let other = |slot: SlotId| SlotId((slot.0 + 1) % allocation.slots.len() as u32);
                let replacement = match step {
                    Step::Keep(_) | Step::Drop(_) | Step::Mark(_) => continue,
                    Step::Reload(slot, reg) if other(slot) != slot => {
                        Some(Step::Reload(other(slot), reg))
                    }
                    _ => None,
                };
                let mut damaged = allocation.clone();
                damaged.steps[block].splice(position..=position, replacement);
                planted += 1;
                caught += usize::from(check(&function, &options, &damaged).is_err());
            }
        }
    }
    assert!(planted > 250 && caught * 100 >= planted * 95, "{caught} of {planted}");
}
