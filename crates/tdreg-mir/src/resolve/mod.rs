//! Reads a function's tables and statements against a target.
//!
//! A statement that cannot be read gets one error, and reading goes on with the next.

mod blocks;
mod instructions;
mod registers;
mod tables;

use rustc_hash::FxHashMap;
use tdreg_runtime::RegId;
use tdreg_source::{Diagnostic, Result};
use tdreg_verify::{Block, Operand, Properties, Reg, VirtReg};

use crate::function::RegKind;
use crate::{FunctionText, MirFunction, Names};

impl<'a> FunctionText<'a> {
    /// Reads the function, looking its registers, classes and instructions up in `names`.
    ///
    /// Whether it is valid code is for the verifier to say.
    pub fn resolve(&'a self, names: &'a Names<'a>) -> Result<MirFunction<'a>, Vec<Diagnostic>> {
        let mut reader = Reader::new(self, names);
        reader.read_tables();
        reader.read_blocks();
        if reader.errors.is_empty() {
            reader.require_classes();
        }
        if !reader.errors.is_empty() {
            reader.errors.sort_by_key(|error| error.span);
            return Err(reader.errors);
        }
        let mut function = reader.function;
        function.properties.ssa =
            self.flag(&["isSSA"]).unwrap_or_else(|| looks_like_ssa(&function));
        Ok(function)
    }
}

struct Reader<'a> {
    text: &'a FunctionText<'a>,
    names: &'a Names<'a>,
    function: MirFunction<'a>,
    virt_regs: FxHashMap<&'a str, VirtReg>,
    phys_regs: FxHashMap<&'a str, RegId>,
    kinds: FxHashMap<&'a str, RegKind>,
    blocks: FxHashMap<u32, Block>,
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a FunctionText<'a>, names: &'a Names<'a>) -> Self {
        let statements = text.statements.len();
        let tracks_liveness = text.flag(&["tracksRegLiveness"]).unwrap_or(false);
        let function = MirFunction {
            text,
            names,
            properties: Properties { tracks_liveness, ssa: false, ties_rewritten: false },
            blocks: Vec::new(),
            insts: Vec::with_capacity(statements),
            operands: Vec::with_capacity(4 * statements),
            operand_spans: Vec::with_capacity(4 * statements),
            virt_regs: Vec::new(),
            custom_masks: Vec::new(),
            reserved: Vec::new(),
            callee_saved: None,
            saved_by_prologue: None,
        };
        let virt_regs = FxHashMap::with_capacity_and_hasher(statements, Default::default());
        Self {
            text,
            names,
            function,
            virt_regs,
            phys_regs: FxHashMap::default(),
            kinds: FxHashMap::default(),
            blocks: FxHashMap::default(),
            errors: Vec::new(),
        }
    }

    /// Runs one step, and notes its error.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = step(self) {
            self.errors.push(error);
        }
    }

    fn require_classes(&mut self) {
        let unknown = self.function.virt_regs.iter().filter(|reg| reg.kind == RegKind::Unknown);
        self.errors.extend(unknown.map(|reg| {
            Diagnostic::error("missing-class", format!("%{} is never given a class", reg.name))
                .at(reg.span)
                .help(format!("write `%{}:CLASS` where it is defined", reg.name))
        }));
    }
}

/// Whether each virtual register is written at most once, and whole.
fn looks_like_ssa(function: &MirFunction) -> bool {
    let mut defined = vec![false; function.virt_regs.len()];
    let defs = function.operands.iter().filter_map(Operand::as_reg).filter(|it| it.is_def());
    defs.into_iter().all(|def| match def.reg {
        Reg::Virt(reg) => {
            def.sub_reg.is_none() && !std::mem::replace(&mut defined[reg.index()], true)
        }
        Reg::Phys(_) => true,
    })
}
