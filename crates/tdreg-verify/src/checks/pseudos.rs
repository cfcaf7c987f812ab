//! The operands of target-independent instructions.

use tdreg_runtime::IndexId;

use super::{Check, Site};
use crate::{Block, Function, Kind, Operand, Place, Problem, Pseudo, Reg, RegOperand};

impl<F: Function> Check<'_, F> {
    pub(super) fn check_pseudo(&mut self, site: &Site, block: Block, is_reachable: bool) {
        match site.pseudo {
            Some(Pseudo::Copy) => self.check_copy(site),
            Some(Pseudo::Phi) => self.check_phi(site, block, is_reachable),
            Some(Pseudo::RegSequence) => self.check_reg_sequence(site),
            Some(Pseudo::InsertSubReg) => self.check_insert(site),
            _ => {}
        }
    }

    fn check_phi(&mut self, site: &Site, block: Block, is_reachable: bool) {
        let predecessors = &self.predecessors[block.index()];
        let mut has_input = vec![!is_reachable; predecessors.len()];
        let mut report =
            |place, message| self.problems.push(Problem::error(Kind::InvalidPhi, place, message));
        for (position, pair) in pairs(site) {
            match *pair {
                [Operand::Reg(_), Operand::Block(from)] => {
                    match predecessors.binary_search(&from) {
                        Ok(found) => has_input[found] = true,
                        Err(_) => {
                            let [from, block] =
                                [from, block].map(|it| self.function.describe_block(it));
                            report(
                                site.at(position + 1),
                                format!("{from} is not a predecessor of {block}"),
                            );
                        }
                    }
                }
                _ => report(site.at(position), "expected a register and then a block".into()),
            }
        }
        for (&from, _) in predecessors.iter().zip(has_input).filter(|(_, has_input)| !has_input) {
            let from = self.function.describe_block(from);
            report(
                Place::Inst(site.inst),
                format!("this PHI has no input from its predecessor {from}"),
            );
        }
    }

    fn check_reg_sequence(&mut self, site: &Site) {
        if let Some(Operand::Reg(result)) = site.operands.first()
            && (result.sub_reg.is_some() || matches!(result.reg, Reg::Phys(_)))
        {
            let message = "the result of REG_SEQUENCE must be a whole virtual register".into();
            self.report(Problem::error(Kind::WrongOperand, site.at(0), message));
        }
        for (position, pair) in pairs(site) {
            let (kind, position, message) = match pair {
                [_] => {
                    (Kind::TooFewOperands, position, "a sub-register index must follow this part")
                }
                [Operand::Reg(_) | Operand::NoReg(_), index] => match self.index_in(index) {
                    Some(_) => continue,
                    None => (Kind::InvalidSubReg, position + 1, "expected a sub-register index"),
                },
                _ => (Kind::WrongOperand, position, "expected a register"),
            };
            self.report(Problem::error(kind, site.at(position), message.into()));
        }
    }

    fn check_insert(&mut self, site: &Site) {
        let [_, _, Operand::Reg(value), index, ..] = site.operands else { return };
        let Some(index) = self.index_in(index) else { return };
        let overflows = |mode| {
            let size = match *value {
                RegOperand { sub_reg: Some(part), .. } => self.info.index_size(part, mode)?.into(),
                _ => self.info.layout(self.class_of(value)?, mode).size,
            };
            Some(size > u32::from(self.info.index_size(index, mode)?))
        };
        if self.modes().all(|mode| overflows(mode) == Some(true)) {
            let message = format!(
                "{} is wider than the part {}",
                self.name(value.reg),
                self.info.index_name(index)
            );
            self.report(Problem::error(Kind::InvalidSubReg, site.at(2), message));
        }
    }

    /// The index that an operand gives by name or by number.
    fn index_in(&self, operand: &Operand) -> Option<IndexId> {
        match *operand {
            Operand::SubRegIndex(index) => Some(index),
            Operand::Imm(number) => self.info.indices().find(|index| i64::from(index.0) == number),
            _ => None,
        }
    }
}

/// The operands after the result, two at a time, each pair with its position.
fn pairs<'a>(site: &Site<'a>) -> impl Iterator<Item = (usize, &'a [Operand])> + use<'a> {
    (1..).step_by(2).zip(site.operands.get(1..).unwrap_or_default().chunks(2))
}
