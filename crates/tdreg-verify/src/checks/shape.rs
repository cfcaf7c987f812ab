//! The number and sort of an instruction's operands.

use tdreg_runtime::{Operand as Declared, OperandClass, RegId};

use super::{Check, Site};
use crate::{Flags, Function, Kind, Operand, Place, Problem, Pseudo, Reg};

impl<F: Function> Check<'_, F> {
    pub(super) fn check_shape(&mut self, site: &Site) {
        if self.check_count(site) {
            self.check_directions(site);
        }
        // Calls and variadic instructions choose their implicit operands freely.
        if !site.facts.variadic && !site.facts.call {
            self.check_implicit(site, Flags::DEF);
            self.check_implicit(site, Flags::NONE);
        }
        self.check_repeats(site);
        self.check_flags(site);
    }

    /// Says whether every declared operand is there.
    fn check_count(&mut self, site: &Site) -> bool {
        let declared = self.info.operands(site.opcode, self.mode()).len();
        let explicit =
            site.operands.iter().take_while(|it| !it.flags().has(Flags::IMPLICIT)).count();
        let takes = |given: usize| {
            let name = self.info.instr_name(site.opcode);
            let bound = if site.facts.variadic { "at least " } else { "" };
            let plural = if declared == 1 { "" } else { "s" };
            format!("{name} takes {bound}{declared} explicit operand{plural}, but has {given}")
        };
        // The last declared operand of a variadic instruction is only the first of any number.
        if site.operands.len() < declared || explicit + usize::from(site.facts.variadic) < declared
        {
            self.report(Problem::error(
                Kind::TooFewOperands,
                Place::Inst(site.inst),
                takes(explicit),
            ));
            return false;
        }
        if !site.facts.variadic {
            let is_surplus = |&position: &usize| match site.operands[position] {
                Operand::Mask(_) | Operand::Metadata => false,
                operand => !operand.flags().has(Flags::IMPLICIT),
            };
            let mut surplus = (declared..site.operands.len()).filter(is_surplus);
            if let Some(first) = surplus.next() {
                let message = takes(declared + 1 + surplus.count());
                self.report(Problem::error(Kind::TooManyOperands, site.at(first), message));
            }
        }
        true
    }

    /// Results come first, and are the only explicit operands that are written.
    fn check_directions(&mut self, site: &Site) {
        let declared = self.info.operands(site.opcode, self.mode());
        let fixed = declared.len().saturating_sub(usize::from(site.facts.variadic));
        let results = match site.operands.first() {
            Some(Operand::Imm(_)) if site.pseudo == Some(Pseudo::PatchPoint) => 0,
            _ => usize::from(site.facts.defs),
        };
        for (position, (operand, declared)) in site.operands.iter().zip(declared).enumerate() {
            let is_written = operand.flags().has(Flags::DEF);
            let is_wrong = if position < results {
                !is_written
            } else {
                is_written && position < fixed && !site.facts.variadic_defs
            };
            if is_wrong && !self.is_optional_result(operand, declared) {
                let name = self.info.instr_name(site.opcode);
                let message = match is_written {
                    true => format!("operand {position} of {name} is an input, not a result"),
                    false => {
                        format!("operand {position} of {name} must be a register that is written")
                    }
                };
                self.report(Problem::error(Kind::WrongOperand, site.at(position), message));
            }
        }
    }

    /// Whether this is a flags register that the instruction may or may not set, as on ARM.
    fn is_optional_result(&self, operand: &Operand, declared: Declared) -> bool {
        matches!(operand, Operand::Reg(_) | Operand::NoReg(_))
            && matches!(declared.class, OperandClass::Class(class) if !self.info.is_allocatable(class))
    }

    fn check_implicit(&mut self, site: &Site, direction: Flags) {
        let (required, verb, word) = match direction {
            Flags::DEF => (self.info.implicit_defs(site.opcode), "writes", "implicit-def"),
            _ => (self.info.implicit_uses(site.opcode), "reads", "implicit"),
        };
        for reg in required.clone() {
            // A subtarget may narrow the register, as a 32-lane wave narrows VCC to VCC_LO.
            let narrows = |part: RegId, flags: Flags| {
                flags.has(Flags::IMPLICIT)
                    && self.info.has_sub_reg(reg, part)
                    && !required.clone().any(|other| other == part)
            };
            let is_given = site.registers().any(|(_, operand)| {
                operand.is_def() == direction.has(Flags::DEF)
                    && matches!(operand.reg, Reg::Phys(it) if it == reg || narrows(it, operand.flags))
            });
            if !is_given {
                let (name, reg) = (self.info.instr_name(site.opcode), self.info.reg_name(reg));
                let message = format!("{name} {verb} {reg}, but no operand says so");
                let problem =
                    Problem::error(Kind::MissingImplicit, Place::Inst(site.inst), message);
                self.report(problem.help(format!("add `{word} ${}`", reg.to_lowercase())));
            }
        }
    }

    fn check_repeats(&mut self, site: &Site) {
        let implicit = site.registers().filter(|(_, operand)| operand.flags.has(Flags::IMPLICIT));
        if site.pseudo == Some(Pseudo::InlineAsm) || implicit.clone().nth(1).is_none() {
            return;
        }
        let keyed = implicit.map(|(position, it)| ((it.reg, it.sub_reg, it.is_def()), position));
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_unstable();
        for &[(key, earlier), (next, position)] in keyed.array_windows() {
            if key == next {
                let message = format!("{} is an implicit operand twice", self.name(key.0));
                let problem = Problem::warning(Kind::RepeatedImplicit, site.at(position), message);
                self.report(problem.because(site.at(earlier), "it is also listed here"));
            }
        }
    }

    fn check_flags(&mut self, site: &Site) {
        let flagged =
            site.registers().filter(|(_, it)| it.flags.has(Flags::UNDEF | Flags::RENAMABLE));
        for (position, operand) in flagged {
            let is_undef = operand.flags.has(Flags::UNDEF);
            let fault = match operand.reg {
                Reg::Virt(_) if is_undef && operand.is_def() && operand.sub_reg.is_none() => {
                    "is written whole, so no part of it is left `undef`"
                }
                Reg::Virt(reg) if is_undef && self.function.class(reg).is_none() => {
                    "has no class yet, and so cannot be `undef`"
                }
                Reg::Phys(reg)
                    if operand.flags.has(Flags::RENAMABLE)
                        && self.info.reserved().contains(reg) =>
                {
                    "is reserved, and so cannot be `renamable`"
                }
                _ => continue,
            };
            let message = format!("{} {fault}", self.name(operand.reg));
            self.report(Problem::error(Kind::InvalidFlag, site.at(position), message));
        }
    }
}
