//! What the allocator does with small functions.

use tdreg_alloc::{Memory, Options, Step, allocate, check};
use tdreg_runtime::RegInfo;
use tdreg_verify::{Block, Function, Operand, Reg};

use crate::ir::Ir;
use crate::targets;

/// The checked result as lines of text, or the error.
fn listing(options: &Options, classes: &[&str], text: &str) -> Result<String, String> {
    let info: &RegInfo = options.info;
    let function = Ir::parse(info, classes, text);
    let allocation = allocate(&function, options).map_err(|error| error.to_string())?;
    check(&function, options, &allocation).unwrap();
    let name = |reg| info.reg_name(reg);
    let show = |&step| match step {
        Step::Keep(inst) | Step::Mark(inst) => {
            let operands = allocation.rewrite(info, &function, inst);
            let regs = operands.iter().filter_map(Operand::as_reg).map(|it| match it.reg {
                Reg::Phys(reg) => format!(" {}", name(reg)),
                Reg::Virt(_) => panic!("a virtual register is left"),
            });
            Some(info.instr_name(function.opcode(inst)).to_owned() + &String::from_iter(regs))
        }
        Step::Drop(_) => None,
        Step::Copy { to, from } => Some(format!("copy {} {}", name(to), name(from))),
        Step::Spill(slot, reg) => Some(format!("spill {} {}", slot.0, name(reg))),
        Step::Reload(slot, reg) => Some(format!("reload {} {}", slot.0, name(reg))),
        Step::Repeat { to, substitute: true, .. } => Some(format!("substitute {}", name(to))),
        Step::Repeat { to, .. } => Some(format!("repeat {}", name(to))),
    };
    let block = |block| Vec::from_iter(allocation.steps(block).iter().filter_map(show)).join("; ");
    Ok(Vec::from_iter(Block::all(&function).map(block)).join(" | "))
}

/// Allocates for so many registers, of which calls with `@Saved` preserve `R0`.
fn on(registers: usize, classes: &[&str], text: &str) -> Result<String, String> {
    let more = r#"def Saved : CalleeSavedRegs<(add R0)>;
        def Nothing : CalleeSavedRegs<(add)>;
        def Wide : RegisterClass<"T", [i128], 32, (add R0, R1)>;
        def Masks : RegisterClass<"T", [i32], 32, (add MASK)>;"#;
    let flat = targets::plain(registers, more);
    let info = flat.info();
    let mut options = Options::new(&info);
    options.callee_saved = info.find_callee_saved("Saved");
    listing(&options, classes, text)
}

#[track_caller]
fn gives(registers: usize, classes: &[&str], text: &str, expected: &str) {
    assert_eq!(on(registers, classes, text).as_deref(), Ok(expected));
}

#[test]
fn copies_follow_their_hints() {
    gives(4, &["One"], "bb; OP =R3; COPY =0 R3; COPY =1 0; COPY =R3 1; END R3", "OP R3; END R3");
}

#[test]
fn a_callee_saved_register_is_used_only_across_a_call() {
    gives(4, &["One"], "bb; OP =0; OP =1 0; CALL @Saved; END 1", "OP R1; OP R0 R1; CALL; END R0");
}

#[test]
fn a_dead_lane_makes_room() {
    let text = "bb; OP =0; OP 0; OP =1; END 0.sub0 1";
    gives(2, &["Two", "One"], text, "OP R0_R1; OP R0_R1; OP R1; END R0 R1");
}

#[test]
fn an_early_clobber_keeps_clear_of_the_inputs() {
    gives(4, &["One"], "bb; OP =0; OP =1 0; OP !2 1", "OP R1; OP R1 R1; OP R2 R1");
}

#[test]
fn a_tied_input_that_lives_on_is_copied() {
    gives(4, &["One"], "bb; OP =0; OP =1 ^0; END 0 1", "OP R1; copy R2 R1; OP R2 R2; END R1 R2");
}

#[test]
fn a_value_is_split_with_a_copy_where_no_one_register_is_free() {
    let text = "bb; OP =0; OP =R0; OP 0 R0; OP 0; OP =R1; OP 0 R1";
    let listed = on(2, &["One"], text).unwrap();
    assert!(listed.contains("copy R0 R1") && !listed.contains("spill"), "{listed}");
}

#[test]
fn spill_code_stays_out_of_a_loop() {
    let text = "bb 1; OP =0; CALL @Nothing; bb 1 2; OP =0 ^0; END; bb; CALL @Nothing; END 0";
    let expected = "OP R1; spill 0 R1; CALL; reload 0 R1 | OP R1 R1; END | \
                    spill 0 R1; CALL; reload 0 R1; END R1";
    gives(2, &["One"], text, expected);
}

#[test]
fn values_that_are_never_live_together_share_a_slot() {
    let text = "bb; OP =0; CALL @Nothing; OP 0; OP =1; CALL @Nothing; OP 1";
    let half = "OP R1; spill 0 R1; CALL; reload 0 R1; OP R1";
    gives(2, &["One"], text, &format!("{half}; {half}"));
}

#[test]
fn a_constant_is_repeated_and_spares_live_flags() {
    let text = "bb; ZERO =0 =FLAGS; CALL @Nothing; OP 0; CALL @Nothing =FLAGS; OP 0 FLAGS";
    gives(2, &["One"], text, "CALL; repeat R1; OP R1; CALL FLAGS; substitute R1; OP R1 FLAGS");
}

#[test]
fn only_an_invariant_load_is_repeated() {
    let flat = targets::plain(2, "def Nothing : CalleeSavedRegs<(add)>;");
    let info = flat.info();
    let text = "bb; LOAD =0; CALL @Nothing; END 0";
    let mut options = Options::new(&info);
    assert_eq!(
        listing(&options, &["One"], text).unwrap(),
        "LOAD R0; spill 0 R0; CALL; reload 0 R0; END R0"
    );
    options.memory = &|_| Memory::Invariant;
    assert_eq!(listing(&options, &["One"], text).unwrap(), "CALL; repeat R0; END R0");
}

/// The first instruction of the second block reads value 0, and `R0` is taken at the end of the first.
/// An ordinary instruction gets a reload into `R0` before it. For a prologue that would be too late.
#[test]
fn a_prologue_forces_another_register() {
    let function = |mask| format!("bb 1; OP =0; CALL @Nothing; OP =R1; END R1; bb; OP 0 {mask}");
    let start = "OP R1; spill 0 R1; CALL; OP R1";
    gives(3, &["One"], &function(""), &format!("{start}; END R1 | reload 0 R1; OP R1"));
    let start = "OP R2; spill 0 R2; CALL; OP R1";
    gives(3, &["One"], &function("=MASK"), &format!("{start}; reload 0 R2; END R1 | OP R2 MASK"));
}

#[test]
fn a_value_for_a_landing_pad_is_stored_before_the_call() {
    let text = "bb 1 2; OP =0; CALL @Nothing; bb; END; pad; EH_LABEL; END 0";
    gives(2, &["One"], text, "OP R1; spill 0 R1; CALL | END | EH_LABEL; reload 0 R1; END R1");
}

#[test]
fn errors_name_the_instruction_and_the_class() {
    let error = |classes, text| on(2, classes, text).unwrap_err();
    let crowded = "bb; OP =0; OP =1; OP =2; END 0 1 2";
    assert_eq!(error(&["One"], crowded), "no register of class One is left for END");
    assert_eq!(
        error(&["Wide"], "bb; OP =0; CALL @Nothing; END 0"),
        "no register of class Wide is left for OP, and the class has no spill rule"
    );
    assert_eq!(
        error(&["Masks"], "bb; OP =0"),
        "OP needs class Masks, which has no register to allocate"
    );
    assert_eq!(
        error(&["One"], "bb; OP =0.sub1"),
        "OP names a part that some registers of class One lack"
    );
    assert_eq!(error(&["One"], "bb; PHI =0"), "PHI must be turned into copies before allocation");
    assert_eq!(error(&["Two", "One"], "bb; OP =0 ^1"), "OP ties registers that cannot be made one");
}
