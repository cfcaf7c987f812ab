//! The rules, one topic a file.

mod classes;
mod copies;
mod physical;
mod pseudos;
mod reserved;
mod shape;
mod ties;
mod trace;
mod values;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use tdreg_runtime::{InstrFacts, InstrId, ModeId, RegId, RegInfo};

use crate::{
    Assumptions, Block, Function, Inst, Insts, Operand, Place, Problem, Pseudo, Pseudos, Reg,
    RegOperand,
};

/// One run over one function.
pub(crate) struct Check<'a, F> {
    info: &'a RegInfo<'a>,
    pseudos: &'a Pseudos,
    function: &'a F,
    assumptions: &'a Assumptions,
    predecessors: Vec<Vec<Block>>,
    allocated: OnceCell<BTreeSet<RegId>>,
    problems: Vec<Problem>,
}

/// An instruction, with what most checks ask about it.
#[derive(Clone, Copy)]
struct Site<'a> {
    inst: Inst,
    opcode: InstrId,
    facts: InstrFacts,
    pseudo: Option<Pseudo>,
    operands: &'a [Operand],
}

impl<'a, F: Function> Check<'a, F> {
    pub fn new(
        info: &'a RegInfo<'a>,
        pseudos: &'a Pseudos,
        function: &'a F,
        assumptions: &'a Assumptions,
    ) -> Self {
        let mut predecessors = Block::predecessors(function);
        predecessors.iter_mut().for_each(Vec::dedup);
        Self {
            info,
            pseudos,
            function,
            assumptions,
            predecessors,
            allocated: OnceCell::new(),
            problems: Vec::new(),
        }
    }

    pub fn run(mut self) -> Vec<Problem> {
        let reachable = self.reachable_blocks();
        for block in Block::all(self.function) {
            for inst in self.function.insts(block) {
                let site = self.site(inst);
                self.check_shape(&site);
                self.check_classes(&site);
                self.check_ties(&site);
                self.check_pseudo(&site, block, reachable[block.index()]);
            }
        }
        self.check_values();
        if self.function.properties().tracks_liveness {
            self.check_physical_registers();
        }
        self.problems
    }

    fn site(&self, inst: Inst) -> Site<'a> {
        let opcode = self.function.opcode(inst);
        let (facts, pseudo) = (self.info.instr_facts(opcode), self.pseudos.get(opcode));
        Site { inst, opcode, facts, pseudo, operands: self.function.operands(inst) }
    }

    fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// An error, or a warning where it is `overlooked` by LLVM's verifier and that is to be followed.
    fn graded(&self, problem: Problem, overlooked: bool) -> Problem {
        Problem { is_error: !(overlooked && self.assumptions.lenient), ..problem }
    }

    /// A mode for what does not depend on it, or only advises.
    fn mode(&self) -> ModeId {
        self.assumptions.mode.unwrap_or(ModeId::DEFAULT)
    }

    /// The modes that the function may be in.
    fn modes(&self) -> impl Iterator<Item = ModeId> + Clone + use<F> {
        let known = self.assumptions.mode;
        self.info.modes().filter(move |&mode| known.is_none_or(|known| known == mode))
    }

    /// The block's bundles. An instruction on its own is one too.
    fn bundles(&self, block: Block) -> impl Iterator<Item = Insts> + use<'a, F> {
        let function = self.function;
        let mut insts = function.insts(block).peekable();
        std::iter::from_fn(move || {
            let first = insts.next()?;
            let rest = std::iter::from_fn(|| insts.next_if(|&inst| function.is_bundled(inst)));
            Some(Insts(first.0..rest.last().unwrap_or(first).0 + 1))
        })
    }

    /// The operands that bear on liveness, which those of a debug instruction do not.
    fn live_operands(
        &self,
        inst: Inst,
    ) -> impl Iterator<Item = (Place, &'a Operand)> + Clone + use<'a, F> {
        let is_debug = self.pseudo(inst) == Some(Pseudo::Debug);
        let operands = if is_debug { &[] } else { self.function.operands(inst) };
        operands.iter().enumerate().map(move |(position, it)| (Place::Operand(inst, position), it))
    }

    fn pseudo(&self, inst: Inst) -> Option<Pseudo> {
        self.pseudos.get(self.function.opcode(inst))
    }

    fn name(&self, reg: impl Into<Reg>) -> String {
        match reg.into() {
            Reg::Phys(reg) => self.info.reg_name(reg).into(),
            Reg::Virt(reg) => self.function.describe_reg(reg),
        }
    }

    fn reachable_blocks(&self) -> Vec<bool> {
        let mut reached = vec![false; self.function.block_count()];
        let mut pending: Vec<_> = Block::all(self.function).take(1).collect();
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut reached[block.index()], true) {
                pending.extend(self.function.successors(block));
            }
        }
        reached
    }
}

impl<'a> Site<'a> {
    fn at(&self, position: usize) -> Place {
        Place::Operand(self.inst, position)
    }

    /// The register operands, with their positions.
    fn registers(&self) -> impl Iterator<Item = (usize, &'a RegOperand)> + Clone + use<'a> {
        let operands = self.operands.iter().enumerate();
        operands.filter_map(|(position, operand)| Some((position, operand.as_reg()?)))
    }
}
