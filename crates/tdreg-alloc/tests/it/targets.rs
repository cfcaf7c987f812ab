//! The targets that tests allocate for.

use std::fmt::Write;

use fastrand::Rng;
use tdreg_model::{Instructions, Options};
use tdreg_source::{Color, Disk, FileSystem, Memory, Sources};
use tdreg_tables::Flat;

/// Instructions that take any operands.
const INSTRUCTIONS: &str = include_str!("instructions.td");

/// One of the descriptions in `td/`, with [`INSTRUCTIONS`].
pub fn bundled(file: &str) -> Flat {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let with = vec![folder.join("tests/it/instructions.td")];
    compile(Options { with, ..Options::new(folder.join("../../td").join(file)) }, &Disk)
}

/// A target with `count` registers `R0`, `R1`, ... in class `One`, their even pairs in `Two`, the
/// prologue register `MASK`, a `FLAGS`, and the definitions in `more`.
pub fn plain(count: usize, more: &str) -> Flat {
    from_text(&(header(count) + &tuples("Two", count, 2, 2) + more))
}

/// A register file of random size, with tuples of random alignment and random sub-classes.
pub fn random(rng: &mut Rng) -> Flat {
    let count = rng.usize(14..=20);
    let mut text = header(count);
    let ragged = rng.bool();
    for (name, width) in [("Two", 2), ("Three", 3), ("Four", 4)] {
        if width == 2 || rng.bool() {
            text += &tuples(name, count, width, if ragged { 1 } else { rng.usize(1..=width) });
        }
    }
    let few = Vec::from_iter(rng.choose_multiple(0..count, 9).iter().map(|n| format!("R{n}")));
    writeln!(text, r#"def Few : RegisterClass<"T", [i32], 32, (add {})>;"#, few.join(", "))
        .unwrap();
    if rng.bool() {
        // As in X86's RAX, these have bits that no sub-register names.
        writeln!(
            text,
            r#"def low : SubRegIndex<32>;
            foreach n = 0...{last} in def L#n : Register<"l" # n> {{
              let SubRegs = [!cast<Register>("R" # n)];
              let SubRegIndices = [low];
            }}
            def Long : RegisterClass<"T", [i64], 32, (sequence "L%u", 0, {last})>;
            def : Spill<Long, (OP $value, $slot), (OP $value, $slot)>;"#,
            last = count - 1
        )
        .unwrap();
    }
    writeln!(text, "def : Reserved<(add R{})>;", rng.usize(0..2) * (count - 1)).unwrap();
    writeln!(text, r#"def Saved : CalleeSavedRegs<(sequence "R%u", 0, {})>;"#, rng.usize(0..8))
        .unwrap();
    if rng.u8(0..4) == 0 {
        text += "def : WholeRegisters;";
    }
    from_text(&text)
}

fn header(count: usize) -> String {
    format!(
        r#"include "tdreg/Target.td"
        include "tdreg/Reserved.td"
        include "tdreg/Spills.td"
        def T : Target;
        {INSTRUCTIONS}
        def MASK : Register<"mask">;
        def FLAGS : Register<"flags">;
        def : Reserved<(add MASK)>;
        def : Prologue<(add MASK)>;
        def : Substitute<ZERO, (CONST $value, 0)>;
        foreach n = 0...3 in def sub#n : SubRegIndex<32, !mul(32, n)>;
        foreach n = 0...{last} in def R#n : Register<"r" # n> {{ let HWEncoding = n; }}
        def One : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, {last})>;
        def : Spill<One, (OP $value, $slot), (OP $value, $slot)>;
        "#,
        last = count - 1
    )
}

fn tuples(name: &str, count: usize, width: usize, alignment: usize) -> String {
    let list = |item: &dyn Fn(usize) -> String| Vec::from_iter((0..width).map(item)).join(", ");
    let indices = list(&|n| format!("sub{n}"));
    let parts = list(&|n| {
        format!(r#"(decimate (sequence "R%u", {n}, {}), {alignment})"#, count - width + n)
    });
    format!(
        r#"def {name}s : RegisterTuples<[{indices}], [{parts}]>;
        def {name} : RegisterClass<"T", [untyped], 32, (add {name}s)> {{ let Size = {}; }}
        def : Spill<{name}, (OP $value, $slot), (OP $value, $slot)>;
        "#,
        32 * width
    )
}

fn from_text(text: &str) -> Flat {
    compile(Options::new("T.td"), &Memory::default().with("T.td", text))
}

fn compile(options: Options, files: &dyn FileSystem) -> Flat {
    let mut sources = Sources::default();
    let options = Options { instructions: Instructions::All, ..options };
    match tdreg_model::compile(&options, files, &mut sources) {
        Ok(model) => Flat::new(&model.tables),
        Err(error) => panic!("{}", error.render(&sources, Color::Never)),
    }
}
