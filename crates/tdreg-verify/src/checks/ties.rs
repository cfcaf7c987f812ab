//! Operands that must be the same register, and operands that must not overlap.

use tdreg_runtime::LaneMask;

use super::{Check, Site};
use crate::{Flags, Function, Kind, Operand, Problem, Pseudo, Reg, RegOperand};

impl<F: Function> Check<'_, F> {
    pub(super) fn check_ties(&mut self, site: &Site) {
        let mut declared = self.info.operands(site.opcode, self.mode());
        self.check_tied_results(site);
        for (position, operand) in site.operands.iter().enumerate() {
            let declared = declared.next().filter(|_| !operand.flags().has(Flags::IMPLICIT));
            let written_tie = operand.as_reg().and_then(|operand| operand.tied_to);
            match (declared.map(|declared| declared.tied_to), written_tie) {
                (Some(declared), Some(written)) if declared != Some(written) => {
                    let name = self.info.instr_name(site.opcode);
                    let message =
                        format!("{name} does not tie operand {position} to operand {written}");
                    self.report(Problem::error(Kind::BrokenTie, site.at(position), message));
                }
                (Some(Some(result)), _) | (_, Some(result)) => {
                    self.check_tie(site, position, result.into(), declared.is_some());
                }
                _ => {}
            }
            if let Operand::Reg(result) = operand
                && result.is_def()
                && (result.flags.has(Flags::EARLY_CLOBBER)
                    || declared.is_some_and(|it| it.early_clobber))
            {
                self.check_early_clobber(site, position, result);
            }
        }
    }

    /// A result is tied to at most one input, and that of a `STATEPOINT` to exactly one.
    fn check_tied_results(&mut self, site: &Site) {
        let ties = site
            .registers()
            .filter_map(|(position, it)| Some((usize::from(it.tied_to?), position)));
        let mut ties: Vec<_> = ties.collect();
        ties.sort_unstable();
        for &[(result, earlier), (next, position)] in ties.array_windows() {
            if result == next {
                let message = format!("operand {result} is tied to two inputs");
                let problem = Problem::error(Kind::BrokenTie, site.at(position), message);
                self.report(problem.because(site.at(earlier), "the other is here"));
            }
        }
        if site.pseudo == Some(Pseudo::StatePoint) {
            for (position, result) in
                site.registers().take_while(|(_, it)| it.is_def() && !it.flags.has(Flags::IMPLICIT))
            {
                if ties.binary_search_by_key(&position, |tie| tie.0).is_err() {
                    let message = format!(
                        "{} is tied to no pointer for STATEPOINT to relocate",
                        self.name(result.reg)
                    );
                    self.report(Problem::error(Kind::BrokenTie, site.at(position), message));
                }
            }
        }
    }

    fn check_tie(
        &mut self,
        site: &Site,
        position: usize,
        result_position: usize,
        is_declared: bool,
    ) {
        let problem = |message| Problem::error(Kind::BrokenTie, site.at(position), message);
        let problem = match (&site.operands[position], site.operands.get(result_position)) {
            (Operand::Reg(input), Some(Operand::Reg(result))) if result.is_def() => {
                let are_physical = matches!((input.reg, result.reg), (Reg::Phys(_), Reg::Phys(_)));
                if input.reg == result.reg
                    || !(are_physical || self.function.properties().ties_rewritten)
                {
                    return;
                }
                let (input, result) = (self.name(input.reg), self.name(result.reg));
                let message =
                    format!("{input} is tied to the result {result}, so they must be one register");
                let problem = problem(message)
                    .because(site.at(result_position), "the result is here")
                    .help(format!("copy {input} to {result} first, and read {result} here"));
                self.graded(problem, !is_declared)
            }
            (Operand::NoReg(_), _) | (Operand::Reg(_), Some(Operand::NoReg(_))) => return,
            (Operand::Reg(_), _) => {
                problem(format!("operand {result_position} is not a result to be tied to"))
            }
            _ => problem(format!(
                "this operand is tied to operand {result_position}, so it must be a register"
            )),
        };
        self.report(problem);
    }

    fn check_early_clobber(&mut self, site: &Site, result_position: usize, result: &RegOperand) {
        let declared = self.info.operands(site.opcode, self.mode());
        for (position, input) in site.registers() {
            let tie = input.tied_to.or_else(|| declared.get(position)?.tied_to);
            let is_tied = tie.is_some_and(|tie| usize::from(tie) == result_position);
            // An implicit read only keeps a register alive, or repeats an explicit one.
            let is_input = !input.flags.has(Flags::DEF | Flags::UNDEF | Flags::IMPLICIT);
            if is_input && !is_tied && self.overlap(result, input) {
                let (input, result) = (self.name(input.reg), self.name(result.reg));
                let message =
                    format!("{input} is read after the early-clobber result {result} is written");
                let problem = Problem::error(Kind::EarlyClobber, site.at(position), message)
                    .because(site.at(result_position), "the result is here")
                    .help("give the result a register that overlaps no input".to_owned());
                self.report(self.graded(problem, true));
            }
        }
    }

    fn overlap(&self, a: &RegOperand, b: &RegOperand) -> bool {
        let lanes = |it: &RegOperand| {
            it.sub_reg.map_or(LaneMask::ALL, |index| self.info.index_lanes(index))
        };
        match (a.reg, b.reg) {
            (Reg::Phys(a), Reg::Phys(b)) => self.info.overlaps(a, b),
            _ => a.reg == b.reg && lanes(a).intersects(lanes(b)),
        }
    }
}
