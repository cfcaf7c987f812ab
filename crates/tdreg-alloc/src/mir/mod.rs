//! Allocates functions in LLVM's MIR, in place of its `greedy` and `virtregrewriter` passes.

mod memory;
mod setting;
mod write;

use tdreg_mir::{Edits, FunctionText, Machine, MirFunction, Names};
use tdreg_runtime::RegInfo;
use tdreg_source::Diagnostic;
use tdreg_verify::{Assumptions, Function};

use self::setting::Setting;
use crate::{Allocation, Counts, Error, Fault, Step};

/// What all the functions of a file are allocated with.
pub struct Job<'a> {
    /// The target, with every instruction that the file uses.
    pub info: &'a RegInfo<'a>,
    /// Its names.
    pub names: &'a Names<'a>,
    /// What the file is compiled for.
    pub machine: &'a Machine,
    /// A mode and conditions that overrule the description's cases.
    pub stated: &'a Assumptions,
    /// Whether each allocation is [checked](crate::check()).
    pub check: bool,
}

/// One allocated function.
pub struct Allocated {
    /// The changes to its text.
    pub edits: Edits,
    /// How much code was inserted or left.
    pub counts: Counts,
}

impl Job<'_> {
    /// Reads and allocates one function.
    pub fn allocate(&self, text: &FunctionText<'_>) -> Result<Allocated, Vec<Diagnostic>> {
        let function = text.resolve(self.names)?;
        self.allocate_resolved(&function).map_err(|error| vec![error])
    }

    fn allocate_resolved(&self, function: &MirFunction<'_>) -> Result<Allocated, Diagnostic> {
        if !function.properties().tracks_liveness && function.block_count() > 1 {
            let message = format!(
                "cannot allocate `{}`: it does not say which registers are live between its blocks",
                function.name()
            );
            let error = Diagnostic::error("cannot-allocate", message).at(function.name_span());
            return Err(
                error.help("set `tracksRegLiveness: true`, and give the blocks their `liveins`")
            );
        }
        let Setting { mut options, stand_ins } = Setting::of(self, function)?;
        let memory = memory::of(function);
        options.memory = &memory;
        let allocation = crate::allocate(function, &options).map_err(|it| failed(function, &it))?;
        if self.check {
            crate::check(function, &options, &allocation)
                .map_err(|fault| unproven(function, &allocation, fault))?;
        }
        Ok(Allocated {
            edits: write::edits(self, function, &allocation, &stand_ins),
            counts: allocation.counts(self.info, function),
        })
    }
}

fn failed(function: &MirFunction<'_>, error: &Error) -> Diagnostic {
    let reg = function.describe_reg(error.reg);
    let message = format!("cannot allocate {reg} in `{}`: {error}", function.name());
    Diagnostic::error("cannot-allocate", message).at(function.span(error.inst))
}

fn unproven(function: &MirFunction<'_>, allocation: &Allocation<'_>, fault: Fault) -> Diagnostic {
    let later = allocation.steps(fault.block).iter().skip(fault.step);
    let span = later.into_iter().find_map(|&step| match step {
        Step::Keep(inst) | Step::Drop(inst) | Step::Mark(inst) => Some(function.span(inst)),
        _ => None,
    });
    let message = format!("the allocation of `{}` is wrong: {fault}", function.name());
    Diagnostic::error("wrong-allocation", message)
        .at(span.unwrap_or_else(|| function.block_span(fault.block)))
        .help("if `tdreg verify` accepts the input, this is a bug in tdreg")
}
