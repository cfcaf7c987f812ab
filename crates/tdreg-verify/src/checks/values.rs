//! Whether each virtual register holds a value where it is read.
//!
//! One pass over each block settles the reads that the block itself provides for, and notes what it
//! leaves behind. Each other read is then traced backwards until every path has met a definition.

use super::Check;
use super::trace::{Effects, Need, Source, Trace, Verdict};
use crate::{
    Block, Flags, Function, Insts, Kind, Operand, Place, Problem, Pseudo, Reg, RegOperand, VirtReg,
};

/// What the pass over the blocks has found so far.
struct Flow {
    effects: Effects,
    needs: Vec<Need>,
}

impl<F: Function> Check<'_, F> {
    pub(super) fn check_values(&mut self) {
        let definitions = self.find_definitions();
        let mut flow = Flow { effects: Effects::new(definitions.len()), needs: Vec::new() };
        for block in Block::all(self.function) {
            for bundle in self.bundles(block) {
                self.check_reads(&mut flow, &definitions, block, bundle.clone());
                self.apply_bundle(&mut flow, block, bundle);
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
                let effect = flow.effects.of(block, reg);
                if definitions[reg.index()].is_none() {
                    let message = format!("{} is read but never defined", self.name(reg));
                    let problem = Problem::error(Kind::MissingDef, place, message);
                    self.report(self.graded(problem, !tracks_liveness));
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
    fn apply_bundle(&self, flow: &mut Flow, block: Block, bundle: Insts) {
        let operands =
            bundle.flat_map(|inst| self.live_operands(inst)).filter_map(virtual_register);
        for (place, reg, operand) in operands.clone() {
            if operand.flags.has(Flags::KILL) && operand.reads() {
                let effect = flow.effects.of(block, reg);
                (effect.is_live, effect.killed_at) = (false, Some(place));
            } else if operand.flags.has(Flags::DEAD) && operand.is_def() {
                flow.effects.of(block, reg).is_live = false;
            }
        }
        for (_, reg, operand) in operands {
            if operand.is_def() && !operand.flags.has(Flags::DEAD) {
                flow.effects.of(block, reg).is_live = true;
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

    fn trace_needs(&mut self, flow: Flow, definitions: &[Option<Place>]) {
        let trace = Trace::new(&self.predecessors, &flow.effects);
        for (Need { reg, place, .. }, verdict) in trace.faults(flow.needs) {
            let problem = match verdict {
                Verdict::Killed(kill) => self.read_after_kill(reg, place, kill),
                Verdict::Unreached | Verdict::EarlyInEntry => {
                    let problem = self.unreached(reg, place, definitions[reg.index()]);
                    self.graded(problem, verdict == Verdict::EarlyInEntry)
                }
            };
            self.report(problem);
        }
    }

    fn unreached(&self, reg: VirtReg, place: Place, definition: Option<Place>) -> Problem {
        let message = format!("{} has no value here on some path from the entry", self.name(reg));
        let problem = Problem::error(Kind::UnreachedUse, place, message);
        match definition.filter(|&it| it != place) {
            Some(definition) => problem.because(definition, "it is defined here"),
            None => problem.help("mark the first write to a part `undef`".to_owned()),
        }
    }

    fn read_after_kill(&self, reg: VirtReg, place: Place, kill: Place) -> Problem {
        let message = format!("{} is read after it was killed", self.name(reg));
        Problem::error(Kind::KilledRegister, place, message)
            .because(kill, "it is killed here")
            .help("keep `killed` for the last read".to_owned())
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
