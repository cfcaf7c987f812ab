//! Whether each virtual register holds a value where it is read.
//!
//! One pass over each block settles the reads that the block itself provides for, and notes what it
//! leaves behind. Each other read is then traced backwards until every path has met a definition.

use super::Check;
use crate::{
    Block, Flags, Function, Insts, Kind, Operand, Place, Problem, Pseudo, Reg, RegOperand, VirtReg,
};

/// What one block has done to one register so far.
#[derive(Clone, Copy, Default)]
struct Effect {
    is_live: bool,
    /// Whether a read already needs the register from the predecessors.
    is_needed: bool,
    killed_at: Option<Place>,
}

/// A read whose value must come from another block.
#[derive(Clone, Copy)]
struct Need {
    reg: VirtReg,
    place: Place,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// The value must be there when this block begins.
    StartOf(Block),
    /// A `PHI` needs it when this block ends.
    EndOf(Block),
}

/// The pass over the blocks.
#[derive(Default)]
struct Flow {
    /// The effects of the block at hand, by register.
    current: Vec<Option<Effect>>,
    touched: Vec<VirtReg>,
    effects: Vec<(VirtReg, Block, Effect)>,
    needs: Vec<Need>,
}

/// What the trace of one register knows about a block.
#[derive(Clone, Copy, Default)]
struct Mark {
    effect: Effect,
    is_visited: bool,
}

impl<F: Function> Check<'_, F> {
    pub(super) fn check_values(&mut self) {
        let definitions = self.find_definitions();
        let mut flow = Flow { current: vec![None; definitions.len()], ..Flow::default() };
        for block in Block::all(self.function) {
            for bundle in self.bundles(block) {
                self.check_reads(&mut flow, &definitions, block, bundle.clone());
                self.apply_bundle(&mut flow, bundle);
            }
            for reg in flow.touched.drain(..) {
                flow.effects.extend(flow.current[reg.index()].take().map(|it| (reg, block, it)));
            }
        }
        if self.function.properties().tracks_liveness {
            self.trace_needs(flow, &definitions);
        }
    }

    /// Where each register is first written.
    fn find_definitions(&mut self) -> Vec<Option<Place>> {
        let mut definitions = vec![None; self.function.virt_reg_count()];
        let ssa = self.function.properties().ssa;
        for inst in Block::all(self.function).flat_map(|block| self.function.insts(block)) {
            let operands = self.live_operands(inst).filter_map(virtual_register);
            for (place, reg, operand) in operands.filter(|(_, _, operand)| operand.is_def()) {
                let first = *definitions[reg.index()].get_or_insert(place);
                if ssa && first != place {
                    let message = format!("{} is defined twice in SSA form", self.name(reg));
                    self.report(
                        Problem::error(Kind::NotSsa, place, message)
                            .because(first, "it is first defined here"),
                    );
                } else if ssa && operand.sub_reg.is_some() {
                    let message =
                        format!("only a part of {} is defined, in SSA form", self.name(reg));
                    let help = "build it with INSERT_SUBREG or REG_SEQUENCE".to_owned();
                    self.report(Problem::error(Kind::NotSsa, place, message).help(help));
                }
            }
        }
        definitions
    }

    fn check_reads(
        &mut self,
        flow: &mut Flow,
        definitions: &[Option<Place>],
        block: Block,
        bundle: Insts,
    ) {
        let tracks_liveness = self.function.properties().tracks_liveness;
        for inst in bundle {
            let operands = self.live_operands(inst).filter_map(virtual_register);
            for (place, reg, _) in operands.filter(|(_, _, operand)| operand.reads()) {
                let effect = flow.effect(reg);
                if definitions[reg.index()].is_none() {
                    let message = format!("{} is read but never defined", self.name(reg));
                    let problem = Problem::error(Kind::MissingDef, place, message);
                    self.report(Problem { is_error: tracks_liveness, ..problem });
                } else if let (false, Some(kill), true) =
                    (effect.is_live, effect.killed_at, tracks_liveness)
                {
                    self.report(self.read_after_kill(reg, place, kill));
                } else if let Some(from) = self.phi_predecessor(place) {
                    flow.needs.push(Need { reg, place, source: Source::EndOf(from) });
                } else if !effect.is_live && !std::mem::replace(&mut effect.is_needed, true) {
                    flow.needs.push(Need { reg, place, source: Source::StartOf(block) });
                }
            }
        }
    }

    /// Kills and dead results end a value before the bundle's live results begin one.
    fn apply_bundle(&self, flow: &mut Flow, bundle: Insts) {
        let operands =
            bundle.flat_map(|inst| self.live_operands(inst)).filter_map(virtual_register);
        for (place, reg, operand) in operands.clone() {
            if operand.flags.has(Flags::KILL) && operand.reads() {
                let effect = flow.effect(reg);
                (effect.is_live, effect.killed_at) = (false, Some(place));
            } else if operand.flags.has(Flags::DEAD) && operand.is_def() {
                flow.effect(reg).is_live = false;
            }
        }
        for (_, reg, operand) in operands {
            if operand.is_def() && !operand.flags.has(Flags::DEAD) {
                flow.effect(reg).is_live = true;
            }
        }
    }

    /// The block that the operand at `place` comes from, if it is an input of a `PHI`.
    fn phi_predecessor(&self, place: Place) -> Option<Block> {
        let Place::Operand(inst, position) = place else { return None };
        match self.function.operands(inst).get(position + 1) {
            Some(&Operand::Block(from)) if self.pseudo(inst) == Some(Pseudo::Phi) => Some(from),
            _ => None,
        }
    }

    fn trace_needs(
        &mut self,
        Flow { mut effects, mut needs, .. }: Flow,
        definitions: &[Option<Place>],
    ) {
        let mut is_needed = vec![false; definitions.len()];
        needs.iter().for_each(|need| is_needed[need.reg.index()] = true);
        effects.retain(|(reg, ..)| is_needed[reg.index()]);
        effects.sort_by_key(|&(reg, ..)| reg);
        needs.sort_by_key(|need| need.reg);

        let mut marks = vec![Mark::default(); self.function.block_count()];
        let mut marked = Vec::new();
        // Reading a register touches it, so both lists have the same registers.
        let effects = effects.chunk_by(|a, b| a.0 == b.0);
        for (needs, effects) in needs.chunk_by(|a, b| a.reg == b.reg).zip(effects) {
            for &(_, block, effect) in effects {
                marks[block.index()].effect = effect;
                marked.push(block);
            }
            for &need in needs {
                let problem =
                    self.trace(need, definitions[need.reg.index()], &mut marks, &mut marked);
                self.problems.extend(problem);
            }
            marked.drain(..).for_each(|block| marks[block.index()] = Mark::default());
        }
    }

    /// Walks back from a read through the blocks that do not provide its value.
    fn trace(
        &self,
        need: Need,
        definition: Option<Place>,
        marks: &mut [Mark],
        marked: &mut Vec<Block>,
    ) -> Option<Problem> {
        let mut next = marked.len();
        let mut visit = |block: &Block, marked: &mut Vec<Block>| {
            let mark = &mut marks[block.index()];
            if !mark.effect.is_live && !std::mem::replace(&mut mark.is_visited, true) {
                marked.push(*block);
            }
        };
        match need.source {
            Source::StartOf(block) => {
                self.predecessors[block.index()].iter().for_each(|it| visit(it, marked))
            }
            Source::EndOf(block) => visit(&block, marked),
        }
        let first = next;
        while let Some(&block) = marked.get(next) {
            self.predecessors[block.index()].iter().for_each(|it| visit(it, marked));
            next += 1;
        }
        let passed = &marked[first..];
        if let Some(kill) = passed.iter().find_map(|block| marks[block.index()].effect.killed_at) {
            return Some(self.read_after_kill(need.reg, need.place, kill));
        }
        let is_error = passed.contains(&Block::ENTRY);
        // LLVM does not look for a read that comes too early within the entry block.
        (is_error || matches!(need.source, Source::StartOf(Block::ENTRY))).then(|| {
            let message =
                format!("{} has no value here on some path from the entry", self.name(need.reg));
            let cause =
                definition.filter(|&it| it != need.place).map(|it| (it, "it is defined here"));
            let help = cause.is_none().then(|| "mark the first write to a part `undef`".to_owned());
            Problem {
                is_error,
                cause,
                help,
                ..Problem::error(Kind::UnreachedUse, need.place, message)
            }
        })
    }

    fn read_after_kill(&self, reg: VirtReg, place: Place, kill: Place) -> Problem {
        let message = format!("{} is read after it was killed", self.name(reg));
        Problem::error(Kind::KilledRegister, place, message)
            .because(kill, "it is killed here")
            .help("keep `killed` for the last read".to_owned())
    }
}

impl Flow {
    #[inline]
    fn effect(&mut self, reg: VirtReg) -> &mut Effect {
        self.current[reg.index()].get_or_insert_with(|| {
            self.touched.push(reg);
            Effect::default()
        })
    }
}

#[inline]
fn virtual_register((place, operand): (Place, &Operand)) -> Option<(Place, VirtReg, &RegOperand)> {
    match operand {
        Operand::Reg(operand @ RegOperand { reg: Reg::Virt(reg), .. }) => {
            Some((place, *reg, operand))
        }
        _ => None,
    }
}
