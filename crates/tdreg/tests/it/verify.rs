//! `tdreg verify`, with the bundled descriptions before and after changes that LLVM once needed.

use std::fs;
use std::path::Path;

use crate::sandbox::{Run, Sandbox};

/// A sandbox that holds a bundled description, whose top-level file is `Top.td`.
fn bundled(folder: &str, top: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../td").join(folder);
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = if entry.file_name() == top { "Top.td".into() } else { entry.file_name() };
        sandbox.file(name, fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn amdgpu() -> Sandbox {
    bundled("amdgpu", "AMDGPU.td")
}

#[track_caller]
fn replace(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "no `{old}` in {file}");
    sandbox.file(file, text.replacen(old, new, 1));
}

fn function(lines: &[&str]) -> String {
    format!("name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    {}\n", lines.join("\n    "))
}

fn verify(sandbox: &Sandbox, lines: &[&str], options: &[&str]) -> Run {
    sandbox.file("f.mir", function(lines)).run(&[&["verify", "Top.td", "f.mir"], options].concat())
}

#[track_caller]
fn accepts(sandbox: &Sandbox, lines: &[&str]) {
    assert_eq!(verify(sandbox, lines, &[]).exits(0).stderr, "");
}

#[test]
fn a_scalar_store_cannot_read_exec() {
    let store = [
        "liveins: $sgpr0_sgpr1_sgpr2_sgpr3",
        "S_BUFFER_STORE_DWORD_SGPR $exec_lo, $sgpr0_sgpr1_sgpr2_sgpr3, $m0, 0",
    ];
    let sandbox = amdgpu();
    assert_eq!(
        verify(&sandbox, &store, &[]).exits(1).stderr,
        "\
error[wrong-class]: EXEC_LO is not in SReg_32_XM0; it is in SReg_32
 --> f.mir:6:31
  |
6 |     S_BUFFER_STORE_DWORD_SGPR $exec_lo, $sgpr0_sgpr1_sgpr2_sgpr3, $m0, 0
  |                               ^^^^^^^^
  |
  = help: copy it to that class first, with S_MOV_B32

1 error, 0 warnings
"
    );
    replace(&sandbox, "classes.td", "SGPR_32, VCC_LO,", "SGPR_32, EXEC_LO, EXEC_HI, VCC_LO,");
    accepts(&sandbox, &store);
}

#[test]
fn a_carry_out_is_copied_from_scc() {
    let add = [
        "liveins: $sgpr0, $scc",
        "%0:sreg_32 = S_ADDC_U32 $sgpr0, 1, implicit-def $scc, implicit $scc",
    ];
    let select = "%2:vgpr_32 = V_CNDMASK_B32_e64 0, 0, 0, 1, %1:sreg_64_xexec, implicit $exec";
    let sandbox = amdgpu();
    verify(&sandbox, &[add[0], add[1], select], &[])
        .exits(1)
        .reports("%1 is read but never defined");
    accepts(&sandbox, &[add[0], add[1], "%1 = COPY $scc", select]);

    let direct = ["liveins: $scc", "%0:sreg_64 = S_MOV_B64 $scc"];
    verify(&sandbox, &direct, &[])
        .exits(1)
        .reports("copy it to that class first, with S_CSELECT_B64");
    replace(&sandbox, "copies.td", "def : Copy<[SCC_CLASS], [SReg_64], S_CSELECT_B64>;", "");
    assert!(!verify(&sandbox, &direct, &[]).exits(1).stderr.contains("help"));
}

#[test]
fn an_instruction_moves_to_the_vector_unit() {
    let sandbox = amdgpu();
    let mutated = "%0:sreg_32 = V_AND_B32_e64 $vgpr0, 1, implicit $exec, implicit $exec";
    verify(&sandbox, &["liveins: $vgpr0", mutated], &[])
        .exits(1)
        .reports("%0 has class SReg_32, but this operand takes VGPR_32")
        .reports("the equivalent vector class is VGPR_32")
        .reports("warning[repeated-implicit-operand]: EXEC is an implicit operand twice");
    accepts(&sandbox, &["liveins: $vgpr0", "%0:vgpr_32 = V_AND_B32_e64 $vgpr0, 1, implicit $exec"]);
}

#[test]
fn special_registers_are_live_because_they_are_reserved() {
    let read = ["%0:b32 = MOV_SPECIAL $envreg0"];
    let sandbox = bundled("nvptx", "NVPTX.td");
    accepts(&sandbox, &read);
    replace(
        &sandbox,
        "Top.td",
        "Reserved<(sequence \"ENVREG%u\", 0,",
        "Reserved<(sequence \"ENVREG%u\", 1,",
    );
    verify(&sandbox, &read, &[]).exits(1).reports("ENVREG0 is read but holds no value");
}

#[test]
fn a_vector_register_cannot_be_copied_to_a_scalar_one() {
    let sandbox = amdgpu();
    let copy = ["liveins: $vgpr0", "$sgpr0 = COPY $vgpr0"];
    verify(&sandbox, &copy, &[])
        .exits(0)
        .reports("the vector register VGPR0 cannot be copied to the scalar register SGPR0");
    verify(&sandbox, &copy, &["--strict"]).exits(1).reports("error[impossible-copy]");
    verify(&sandbox, &copy, &["--deny-warnings"]).exits(1).reports("warning[impossible-copy]");
}

#[test]
fn the_user_states_conditions() {
    let sandbox = bundled("riscv", "RISCV.td");
    let read = ["$x10 = COPY $x8"];
    verify(&sandbox, &read, &[]).exits(0).reports("fine if `frame_pointer` holds");
    assert_eq!(verify(&sandbox, &read, &["--when", "frame_pointer"]).exits(0).stderr, "");
    verify(&sandbox, &read, &["--unless", "frame_pointer"]).exits(1).reports("X8 is read");
    verify(&sandbox, &read, &["--when", "frame"]).exits(2).reports("has no condition `frame`");
    verify(&sandbox, &read, &["--mode", "RV16"]).exits(2).reports("has no mode `RV16`");
}

#[test]
fn every_error_of_every_file_is_a_line_of_json() {
    let sandbox = amdgpu();
    sandbox.file(
        "a b é.mir",
        [b"\xEF\xBB\xBF# caf\xE9\r\n", function(&["S_MOV_B32", "NOPE"]).as_bytes()].concat(),
    );
    sandbox.file("notes.mir", "Not MIR at all.");
    let lines = ["$sgpr0 = S_MOV_B32 $sgpr1", "$sgpr0 = S_MOV_B32 $sgpr2"];
    let run = verify(&sandbox, &lines, &["a b é.mir", "notes.mir", "--format", "json"]).exits(1);
    let found = run
        .json_lines()
        .into_iter()
        .map(|it| format!("{} {} {}", it["file"], it["line"], it["code"]));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            r#""f.mir" 5 "undefined-register""#,
            r#""f.mir" 6 "undefined-register""#,
            r#""a b é.mir" 7 "unknown-instruction""#,
            r#""notes.mir" 1 "mir-syntax""#,
        ]
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn an_empty_file_does_not_pass_in_silence() {
    let sandbox = amdgpu();
    sandbox.file("empty.mir", "");
    verify(&sandbox, &[], &["empty.mir"]).exits(0).reports("holds no machine function");
}

#[test]
fn an_unreadable_file_is_trouble() {
    verify(&amdgpu(), &[], &["absent.mir"]).exits(2).reports("cannot read absent.mir");
}
