//! Any text either gets located errors, or is a module that the verifier accepts as input and that
//! can be read again once it is edited.
//!
//! `TDREG_TABLES` names the target: a file from `tdreg gen --emit json --instructions`.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tdreg_fuzz::{check_diagnostics, mutate};
use tdreg_mir::{Edits, MirFunction, Module, Names, Point};
use tdreg_runtime::RegInfo;
use tdreg_source::{Disk, FileSystem, Sources, decode};
use tdreg_tables::Flat;
use tdreg_verify::{Block, Function, Verifier};

static FLAT: LazyLock<Flat> = LazyLock::new(|| {
    let path = PathBuf::from(std::env::var_os("TDREG_TABLES").expect("TDREG_TABLES is set"));
    let mut sources = Sources::default();
    let file = sources.add(&path, Disk.read(&path).expect("TDREG_TABLES names a file"));
    Flat::new(&tdreg_json::load(&sources, file).expect("the tables load").tables)
});
static INFO: LazyLock<RegInfo> = LazyLock::new(|| FLAT.info());
static NAMES: LazyLock<Names> = LazyLock::new(|| Names::new(&INFO));
static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| Verifier::new(&INFO));

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| {
    mutate(data, size, max, seed)
});

fuzz_target!(init: LazyLock::force(&NAMES), |bytes: &[u8]| {
    let text = decode(bytes.to_vec());
    let mut sources = Sources::default();
    let file = sources.add("fuzz.mir", &text);
    let module = match Module::parse(&text, file) {
        Ok(module) => module,
        Err(error) => return check_diagnostics(&sources, &[error]),
    };
    let machines = module.machines();
    let (mut diagnostics, mut edits) = (Vec::new(), Vec::new());
    for function in module.functions() {
        match function.resolve(&NAMES) {
            Ok(function) => {
                let problems = VERIFIER.verify(&function, &function.assumptions(&machines));
                diagnostics.extend(problems.into_iter().map(|it| function.diagnostic(it)));
                edits.push(edit(&function));
            }
            Err(errors) => diagnostics.extend(errors),
        }
    }
    check_diagnostics(&sources, &diagnostics);

    let edited = module.write(edits);
    if diagnostics.is_empty() {
        let again = Module::parse(&edited, file).expect("an edited module parses");
        assert_eq!(again.functions().len(), module.functions().len());
    }
});

/// Makes the kinds of change that an allocator makes.
fn edit(function: &MirFunction) -> Edits {
    let mut editor = function.edit();
    for block in Block::all(function) {
        editor.set_live_ins(block, function.live_ins(block));
        for inst in function.insts(block) {
            let operands = function.operands(inst);
            editor.insert_clone(Point::Before(inst), inst, operands);
            editor.insert(Point::After(inst), "KILL");
        }
        editor.insert(Point::End(block), "KILL");
    }
    editor.add_spill_slot(4, 4, "default");
    editor.drop_virtual_registers();
    editor.finish()
}
