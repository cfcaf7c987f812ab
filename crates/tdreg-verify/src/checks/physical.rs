//! Whether each physical register holds a value where it is read.
//!
//! Each block is followed from its live-ins. A register is readable while any of its units is live,
//! which is while the leaf register that owns the unit is. Whole registers have a state too, since
//! LLVM lets one be read after its parts were killed one by one.

use tdreg_runtime::{RegId, RegInfo, Set, Word};

use super::Check;
use super::reserved::Reservation;
use crate::{
    Block, Flags, Function, Inst, Insts, Kind, LiveIn, Operand, Place, Problem, Reg, RegMask,
};

/// The state of every register at one point of a block.
struct Liveness<'a> {
    info: &'a RegInfo<'a>,
    states: Vec<State>,
    /// The registers whose state is not [`State::Untouched`].
    touched: Vec<RegId>,
    pristine: Set<RegId, Vec<Word>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Untouched,
    Live,
    /// A part of a live-in that its lane mask leaves out.
    Masked(Place),
    Killed(Place),
    Dead(Place),
    Clobbered(Place),
}

impl<'a, F: Function> Check<'a, F> {
    pub(super) fn check_physical_registers(&mut self) {
        let mut liveness = Liveness::new(self.info, &self.assumptions.pristine);
        for block in Block::all(self.function) {
            liveness.enter(block, self.function.live_ins(block));
            for bundle in self.bundles(block) {
                self.step(&mut liveness, bundle);
            }
            self.check_live_outs(&liveness, block);
        }
    }

    /// Checks a bundle's reads, then applies its kills and clobbers, and last its live results.
    fn step(&mut self, liveness: &mut Liveness, bundle: Insts) {
        let physical = |(place, operand): (Place, &'a Operand)| {
            let operand = operand.as_reg()?;
            let Reg::Phys(reg) = operand.reg else { return None };
            Some((place, reg, operand))
        };
        for inst in bundle.clone() {
            for (place, reg, operand) in self.live_operands(inst).filter_map(physical) {
                if operand.reads() && !liveness.has_live_unit(reg) {
                    self.report_read(liveness, inst, place, reg);
                }
            }
        }
        let operands = bundle.flat_map(|inst| self.live_operands(inst));
        for (place, operand) in operands.clone() {
            match (operand, physical((place, operand))) {
                (&Operand::Mask(mask), _) => self.clobber(liveness, mask, place),
                (_, Some((_, reg, it))) if it.is_def() && it.flags.has(Flags::DEAD) => {
                    liveness.set(reg, State::Dead(place));
                }
                (_, Some((_, reg, it))) if it.reads() && it.flags.has(Flags::KILL) => {
                    liveness.set(reg, State::Killed(place));
                }
                _ => {}
            }
        }
        for (_, reg, operand) in operands.filter_map(physical) {
            if operand.is_def() && !operand.flags.has(Flags::DEAD) {
                liveness.set(reg, State::Live);
            }
        }
    }

    fn clobber(&self, liveness: &mut Liveness, mask: RegMask, place: Place) {
        let is_preserved = |reg: RegId| match mask {
            RegMask::CalleeSaved(set) => self.info.preserved(set).contains(reg),
            RegMask::Custom(mask) => self.function.custom_mask(mask).contains(&reg),
        };
        for &reg in &liveness.touched {
            let state = &mut liveness.states[reg.position()];
            if matches!(state, State::Live | State::Masked(_)) && !is_preserved(reg) {
                *state = State::Clobbered(place);
            }
        }
    }

    /// Explains a read of a register that has no live unit, unless something excuses it.
    fn report_read(&mut self, liveness: &Liveness, inst: Inst, place: Place, reg: RegId) {
        let reservation = self.reservation(reg);
        if matches!(reservation, Reservation::Certain) || self.has_implicit_super_reg(inst, reg) {
            return;
        }
        let states = with_parts(self.info, reg).map(|part| liveness.state(part));
        let ending = states.clone().find(|state| !matches!(state, State::Untouched | State::Live));
        let problem = self.explain(reg, place, ending.unwrap_or(State::Untouched));
        let is_overlooked =
            states.into_iter().any(|it| matches!(it, State::Live | State::Masked(_)));
        let mut problem = self.graded(problem, is_overlooked);
        if let Some(excuse) = self.excuse(reservation) {
            (problem.is_error, problem.help) = (false, Some(excuse));
        }
        self.report(problem);
    }

    fn explain(&self, reg: RegId, place: Place, state: State) -> Problem {
        let name = self.name(reg);
        let error = |kind, what| Problem::error(kind, place, format!("{name} is read {what}"));
        match state {
            State::Killed(kill) => error(Kind::KilledRegister, "after it was killed")
                .because(kill, "it is killed here")
                .help("keep `killed` for the last read".to_owned()),
            State::Dead(def) => error(Kind::UndefinedRegister, "after a write that is marked dead")
                .because(def, "it is marked dead here"),
            State::Clobbered(call) => error(Kind::UndefinedRegister, "after a call destroyed it")
                .because(call, "this mask does not preserve it"),
            State::Masked(live_in) => {
                error(Kind::UndefinedRegister, "but its lanes are not live-in")
                    .because(live_in, "this lane mask leaves it out")
            }
            State::Untouched | State::Live => error(Kind::UndefinedRegister, "but holds no value")
                .help(
                    "write it first, list it among the block's live-ins, or mark the read `undef`"
                        .to_owned(),
                ),
        }
    }

    /// An implicit operand that spans `reg` answers for it, and is checked in its own right.
    fn has_implicit_super_reg(&self, inst: Inst, reg: RegId) -> bool {
        let spans =
            |outer| self.info.units(reg).all(|unit| self.info.units(outer).any(|it| it == unit));
        self.function.operands(inst).iter().filter_map(Operand::as_reg).any(|operand| {
            operand.flags.has(Flags::IMPLICIT)
                && matches!(operand.reg, Reg::Phys(outer) if outer != reg && spans(outer))
        })
    }

    /// A live-in is often left undefined on some path, so only flags registers, which are neither
    /// allocated nor part of another, must be live at the end of each predecessor.
    fn check_live_outs(&mut self, liveness: &Liveness, block: Block) {
        for &successor in self.function.successors(block) {
            for (position, &LiveIn { reg, .. }) in
                self.function.live_ins(successor).iter().enumerate()
            {
                if !liveness.is_live(reg)
                    && !self.info.is_in_allocatable_class(reg)
                    && self.info.aliases(reg).nth(1).is_none()
                    && matches!(self.reservation(reg), Reservation::None)
                {
                    let (name, block) = (self.name(reg), self.function.describe_block(block));
                    let message =
                        format!("{name} is live-in, but holds no value at the end of {block}");
                    let place = Place::LiveIn(successor, position);
                    let cause = self.explain(reg, place, liveness.state(reg)).cause;
                    self.report(Problem {
                        cause,
                        ..Problem::error(Kind::UndefinedRegister, place, message)
                    });
                }
            }
        }
    }
}

impl<'a> Liveness<'a> {
    fn new(info: &'a RegInfo<'a>, untouched_by_prologue: &[RegId]) -> Self {
        let mut pristine = Set::with_capacity(info.reg_count());
        pristine.extend(untouched_by_prologue.iter().flat_map(|&reg| with_parts(info, reg)));
        Self {
            info,
            states: vec![State::Untouched; info.reg_count()],
            touched: Vec::new(),
            pristine,
        }
    }

    fn enter(&mut self, block: Block, live_ins: &[LiveIn]) {
        for reg in self.touched.drain(..) {
            self.states[reg.position()] = State::Untouched;
        }
        for (position, &LiveIn { reg, lanes }) in live_ins.iter().enumerate() {
            self.set_one(reg, State::Live);
            for (index, part) in self.info.sub_regs(reg) {
                if self.info.index_lanes(index).intersects(lanes) {
                    self.set_one(part, State::Live);
                } else if !self.is_live(part) {
                    self.set_one(part, State::Masked(Place::LiveIn(block, position)));
                }
            }
        }
    }

    fn set(&mut self, reg: RegId, state: State) {
        with_parts(self.info, reg).for_each(|part| self.set_one(part, state));
    }

    #[inline]
    fn set_one(&mut self, reg: RegId, state: State) {
        if matches!(std::mem::replace(&mut self.states[reg.position()], state), State::Untouched) {
            self.touched.push(reg);
        }
    }

    #[inline]
    fn state(&self, reg: RegId) -> State {
        match self.states[reg.position()] {
            State::Untouched if self.pristine.contains(reg) => State::Live,
            state => state,
        }
    }

    #[inline]
    fn is_live(&self, reg: RegId) -> bool {
        matches!(self.state(reg), State::Live)
    }

    fn has_live_unit(&self, reg: RegId) -> bool {
        self.info.units(reg).any(|unit| self.info.unit_roots(unit).any(|leaf| self.is_live(leaf)))
    }
}

/// The register and its sub-registers.
pub(super) fn with_parts<'a>(
    info: &RegInfo<'a>,
    reg: RegId,
) -> impl Iterator<Item = RegId> + Clone + use<'a> {
    std::iter::once(reg).chain(info.sub_regs(reg).map(|(_, part)| part))
}
