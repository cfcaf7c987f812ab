//! `tdreg alloc`.

use crate::sandbox::Sandbox;

const AMDGPU: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../td/amdgpu/AMDGPU.td");
const RISCV: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../td/riscv/RISCV.td");

const ACROSS_A_CALL: &str = "\
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $x10, $v8
    %0:gpr = COPY $x10
    %1:vr = COPY $v8
    %2:gpr = LUI 7
    PseudoCALL @g, csr_ilp32d_lp64d, implicit-def $x1
    %3:gpr = ADD %0, %2
    $x10 = COPY %3
    $v8 = COPY %1
    PseudoRET implicit $x10, implicit $v8
";

const ALLOCATED: &str = "\
name: f
registers: []
isSSA: false
noVRegs: true
stack:
  - { id: 0, type: spill-slot, size: 8, alignment: 8, stack-id: scalable-vector }
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $v8, $x10
    renamable $x8 = COPY $x10
    VS1R_V renamable $v8, %stack.0 :: (store (s64) into %stack.0, align 8)
    PseudoCALL @g, csr_ilp32d_lp64d, implicit-def $x1
    renamable $x10 = LUI 7
    renamable $x10 = ADD killed renamable $x8, killed renamable $x10
    renamable $v8 = VL1RE8_V %stack.0 :: (load (s64) from %stack.0, align 8)
    PseudoRET implicit $x10, implicit $v8
";

fn sandbox_with(mir: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("in.mir", mir);
    sandbox
}

#[test]
fn writes_mir_that_verifies_and_counts_on_request() {
    let sandbox = sandbox_with(ACROSS_A_CALL);
    let run = sandbox.run(&["alloc", RISCV, "in.mir", "--check", "--stats"]).exits(0);
    assert_eq!(run.stdout, ALLOCATED);
    assert_eq!(run.stderr, "1 spills, 1 reloads, 1 copies, 1 rematerialized\n");

    let quiet = sandbox.run(&["alloc", RISCV, "in.mir", "-o", "out.mir"]).exits(0);
    assert_eq!(
        (quiet.stdout + &quiet.stderr, sandbox.read("out.mir")),
        (String::new(), run.stdout)
    );
    sandbox.run(&["verify", RISCV, "out.mir", "--deny-warnings"]).exits(0);
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result() {
    let sandbox = sandbox_with(&format!("\u{feff}{}", ACROSS_A_CALL.replace('\n', "\r\n")));
    assert_eq!(sandbox.run(&["alloc", RISCV, "in.mir"]).exits(0).stdout, ALLOCATED);
}

#[test]
fn the_result_can_replace_the_input() {
    let sandbox = sandbox_with(ACROSS_A_CALL);
    sandbox.run(&["alloc", RISCV, "in.mir", "-o", "in.mir"]).exits(0);
    assert_eq!(sandbox.read("in.mir"), ALLOCATED);
}

#[test]
fn a_call_site_follows_its_call() {
    let site = |offset| format!("callSites:\n  - {{ bb: 0, offset: {offset} }}\nbody:");
    let sandbox = sandbox_with(&ACROSS_A_CALL.replace("body:", &site(3)));
    let run = sandbox.run(&["alloc", RISCV, "in.mir"]).exits(0);
    assert_eq!(run.stdout, ALLOCATED.replace("body:", &site(2)));
}

#[test]
fn blocks_without_live_ins_are_refused() {
    let untracked = ACROSS_A_CALL.replace("tracksRegLiveness: true\n", "");
    let sandbox = sandbox_with(&untracked.replace("    PseudoRET", "  bb.1:\n    PseudoRET"));
    sandbox.run(&["alloc", RISCV, "in.mir"]).exits(1).reports("live between its blocks");
}

#[test]
fn a_stated_condition_reserves_its_registers() {
    let sandbox = sandbox_with(ACROSS_A_CALL);
    let run = sandbox.run(&["alloc", RISCV, "in.mir", "--when", "frame_pointer"]).exits(0);
    assert!(run.stdout.contains("$x9 = COPY") && !run.stdout.contains("$x8"), "{}", run.stdout);
}

/// More scalars than there are registers, live across blocks that begin by restoring EXEC.
fn under_pressure() -> String {
    let values = 100..126;
    let defs = values
        .clone()
        .map(|n| format!("    %{n}:sgpr_128 = COPY $sgpr100_sgpr101_sgpr102_sgpr103\n"));
    let uses = values.map(|n| format!("    S_CMP_EQ_U64 %{n}.sub0_sub1, 0, implicit-def $scc\n"));
    let (defs, uses) = (String::from_iter(defs), String::from_iter(uses));
    format!(
        "name: f
tracksRegLiveness: true
machineFunctionInfo:
  stackPtrOffsetReg: $sgpr32
body: |
  bb.0:
    successors: %bb.1
    liveins: $sgpr100_sgpr101_sgpr102_sgpr103
    %0:sreg_64 = COPY $exec
    KILL CustomRegMask($sgpr100_sgpr101_sgpr102_sgpr103)
{defs}    S_BRANCH %bb.1
  bb.1:
    $exec = S_OR_B64 $exec, %0, implicit-def $scc
{uses}    S_ENDPGM 0
"
    )
}

/// The first instruction of the last block, when allocated with `description`.
fn first_after_the_branch(sandbox: &Sandbox, description: &str) -> String {
    sandbox.run(&["alloc", description, "in.mir", "-o", "out.mir", "--check"]).exits(0);
    sandbox.run(&["verify", description, "out.mir"]).exits(0);
    let out = sandbox.read("out.mir");
    out.split_once("bb.1:").unwrap().1.lines().find(|line| line.contains(" = ")).unwrap().into()
}

#[test]
fn only_the_prologue_declaration_keeps_reloads_after_the_restoring_of_exec() {
    let sandbox = sandbox_with(&under_pressure());
    assert!(first_after_the_branch(&sandbox, AMDGPU).contains("$exec = S_OR_B64"));

    for file in std::fs::read_dir(std::path::Path::new(AMDGPU).parent().unwrap()).unwrap() {
        let file = file.unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        sandbox.file(file.file_name(), text.replace("def : Prologue<(add EXEC)>;", ""));
    }
    assert!(first_after_the_branch(&sandbox, "AMDGPU.td").contains("SI_SPILL_S64_RESTORE"));
}

#[test]
fn an_impossible_function_gets_a_located_error_and_no_output() {
    let sandbox = sandbox_with(
        "name: f
body: |
  bb.0:
    %0:vmv0 = IMPLICIT_DEF
    %1:vmv0 = VMV1R_V %0
    PseudoRET implicit %0, implicit %1
",
    );
    let run = sandbox.run(&["alloc", RISCV, "in.mir", "-o", "out.mir"]).exits(1);
    run.reports("no register of class VMV0 is left for PseudoRET").reports("in.mir:6");
    assert!(!sandbox.path("out.mir").exists());
}

#[test]
fn a_spill_rule_without_a_slot_is_refused() {
    let sandbox = sandbox_with(ACROSS_A_CALL);
    sandbox.file("more.td", "def : Spill<GPRC, (SW $value, 0), (LW $value, 0)>;\n");
    let run = sandbox.run(&["alloc", RISCV, "in.mir", "--with", "more.td"]).exits(1);
    run.reports("need a `$slot`").reports("more.td:1");
}

#[test]
fn a_structure_in_a_memory_operand_is_kept() {
    let memory = ":: (load (s32) from `ptr getelementptr (<{ i8, i32 }>, ptr @g, i32 0, i32 1)`)";
    let sandbox = sandbox_with(&ACROSS_A_CALL.replace("LUI 7", &format!("LW %0, 0 {memory}")));
    sandbox.run(&["alloc", RISCV, "in.mir", "--check"]).exits(0).prints(memory);
}
